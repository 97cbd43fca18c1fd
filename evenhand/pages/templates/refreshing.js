// Under `evenhand run --watch`, the page shows how the run stands, and reloads when it has ended.
if (/\/reports\/[^/]*$/.test(location.pathname)) {
  const notice = Object.assign(document.createElement("div"), { id: "watch", role: "status", hidden: true });
  document.body.append(notice);
  let known, shown;
  const holding = (tag, ...children) => {
    const node = document.createElement(tag);
    node.append(...children);
    return node;
  };
  const drawTable = (rows) => holding("table", ...rows.map((row, n) => holding("tr", ...row.map((cell) => holding(n ? "td" : "th", cell)))));
  const look = () => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `../.work/evenhand-watch.css?${Date.now()}` });
    link.onload = link.onerror = () => {
      const note = getComputedStyle(document.documentElement).getPropertyValue("--watch").trim().slice(1, -1);
      link.remove();
      const { pages = "", isRunning, fault, first = {}, heading } = note ? JSON.parse(decodeURIComponent(note)) : {};
      known ??= pages;
      if (pages && pages !== known) return location.reload();
      const words = isRunning ? "Running again…" : fault ? `${fault}\n\nThis is the last report that worked.` : "";
      const tables = first[decodeURIComponent(location.pathname.split("/").pop())];
      if (shown !== note) notice.replaceChildren(...(tables ? [holding("b", heading), ...tables.map(drawTable)] : [words]));
      shown = note;
      notice.hidden = !words;
      setTimeout(look, note ? 200 : 2000);
    };
    document.head.append(link);
  };
  addEventListener("load", () => setTimeout(look));
}
