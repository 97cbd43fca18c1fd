// Saves a chart as a picture, or its figures as CSV.
(() => {
  const PANEL = 320, GAP = 24, MARGIN = 16, ACROSS = 3, PNG_SCALE = 3;
  const FONT = "Helvetica, Arial, sans-serif", INK = "#1f2430", GREY = "#5b6270";
  const ruler = document.createElement("canvas").getContext("2d");

  function add(parent, tag, attributes) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    parent?.append(node);
    return node;
  }

  function widthOf(text, size, weight = 400) {
    ruler.font = `${weight} ${size}px ${FONT}`;
    return ruler.measureText(text).width;
  }

  // Writes wrapped text below y, and returns where it ends.
  function write(svg, text, x, y, width, size, weight = 400, fill = INK) {
    const lines = [];
    for (const word of text.trim().split(/\s+/)) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && widthOf(longer, size, weight) <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    for (const line of lines) {
      y += 1.3 * size;
      add(svg, "text", { x, y, fill, "font-size": size, "font-weight": weight }).textContent = line;
    }
    return y;
  }

  function writeLegend(svg, figure, y, width) {
    let x = 0, bottom = y;
    for (const entry of figure.querySelectorAll(".legend > span")) {
      const glyph = entry.querySelector(".glyph"), name = entry.lastChild.textContent.trim();
      const room = 14 + widthOf(name, 11);
      if (x && x + room > width) [x, y] = [0, bottom];
      write(svg, glyph.textContent, MARGIN + x, y, width, 11, 400, glyph.style.color);
      bottom = Math.max(bottom, write(svg, name, MARGIN + x + 14, y, width - 14, 11));
      x += room + 16;
    }
    return bottom;
  }

  function picture(figure) {
    const panels = [...figure.querySelectorAll(".panel")];
    const across = panels.length === 4 ? 2 : Math.min(panels.length, ACROSS);
    const inner = across * (PANEL + GAP) - GAP;
    const svg = add(null, "svg", { "font-family": FONT, "stroke-linejoin": "round" });
    add(svg, "rect", { width: "100%", height: "100%", fill: "#fff" });
    let y = write(svg, figure.querySelector("h3").textContent, MARGIN, MARGIN / 2, inner, 15, 700);
    let bottom = writeLegend(svg, figure, y + 4, inner);
    panels.forEach((panel, n) => {
      if (n % across === 0) y = bottom + 10;
      const x = MARGIN + (n % across) * (PANEL + GAP), title = panel.querySelector("h4");
      const top = title ? write(svg, title.textContent, x, y, PANEL, 11, 700) + 6 : y;
      const plot = panel.querySelector("svg");
      add(svg, "g", { transform: `translate(${x} ${top})` }).append(...plot.cloneNode(true).childNodes);
      bottom = Math.max(bottom, top + plot.viewBox.baseVal.height);
    });
    y = write(svg, figure.querySelector(".caption").textContent, MARGIN, bottom + 8, inner, 10, 400, GREY);
    y = write(svg, document.querySelector("[data-source]").dataset.source, MARGIN, y + 4, inner, 10, 700, GREY);
    const width = inner + 2 * MARGIN, height = Math.ceil(y + MARGIN);
    for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) {
      svg.setAttribute(name, value);
    }
    return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  }

  async function png(figure) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(picture(figure)) });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), {
      width: PNG_SCALE * image.width, height: PNG_SCALE * image.height,
    });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    return new Promise((done) => canvas.toBlob(done));
  }

  // An apostrophe keeps a spreadsheet from taking text for a formula.
  function cell(value) {
    if (typeof value !== "string") return value ?? "";
    const formula = /^\s*[-+=@]/.test(value) && !/^[-+]?[\d.]+$/.test(value);
    return `"${formula ? "'" : ""}${value.replaceAll('"', '""')}"`;
  }

  function csv(figure) {
    const rows = JSON.parse(figure.querySelector(".figures").textContent);
    return new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });
  }

  document.addEventListener("click", async ({ target }) => {
    const ending = target.dataset?.save;
    if (!ending) return;
    const figure = target.closest("figure");
    const name = figure.querySelector("h3").textContent.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["chart"];
    const href = URL.createObjectURL(await { svg: picture, png, csv }[ending](figure));
    Object.assign(document.createElement("a"), { href, download: `${name.join("-").slice(0, 80)}.${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
  for (const buttons of document.querySelectorAll(".save")) buttons.hidden = false;
})();
