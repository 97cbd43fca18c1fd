// Sorts and searches the card sheet. Each kind of piece stays in its own part of the table.
(() => {
  const piecesOf = (part) => [...part.rows].slice(1);
  for (const table of document.querySelectorAll("table.sheet")) {
    const headings = [...table.tHead.rows[0].cells];
    headings.forEach((heading, column) => heading.addEventListener("click", () => {
      const isNumeric = [...table.rows].some((row) => row.cells[column]?.dataset.order);
      const was = heading.ariaSort, isFalling = was ? was === "ascending" : isNumeric;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isFalling ? "descending" : "ascending";
      const compare = (a, b) => isNumeric ? a.dataset.order - b.dataset.order : a.textContent.localeCompare(b.textContent);
      for (const part of table.tBodies) {
        part.append(...piecesOf(part).sort((one, other) => {
          const [a, b] = [one.cells[column], other.cells[column]];
          return !a.textContent - !b.textContent || (isFalling ? compare(b, a) : compare(a, b)) || 0;
        }));
      }
    }));
  }
  document.getElementById("card-search").addEventListener("input", ({ target }) => {
    const wanted = target.value.trim().toLowerCase();
    for (const part of document.querySelectorAll("table.sheet tbody")) {
      for (const row of piecesOf(part)) row.hidden = !row.textContent.toLowerCase().includes(wanted);
      part.hidden = piecesOf(part).every((row) => row.hidden);
    }
  });
})();
