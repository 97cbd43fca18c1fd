// Draws a scene. Every word goes in as text, and never as markup.
const SEAT_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#b8509a", "#a67c00", "#5b4bb7", "#56707d", "#8c2d1e"];
const byId = (id) => document.getElementById(id);
const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];
const HEADING = -1;
const unfolded = new Map();

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function coloured(node, { seat, colour }) {
  if (seat != null) node.style.setProperty("--seat", seatColour(seat));
  else node.style.setProperty("--seat", "initial");
  node.style.setProperty("--tint", colour && CSS.supports("color", colour) ? colour : "initial");
  return node;
}

const drawToken = (token) =>
  Object.assign(coloured(element("span", "token", token.label), token), { title: token.meaning ?? "" });

const drawCounter = ({ label, value }) => element("span", "counter", `${label} `, element("b", "", value));

// All that can be read on a piece.
function wordsOn({ name, key, corner = "", text = [], tokens = [], seat, spot, placeholder }) {
  const held = tokens.map(({ meaning, label }) => meaning ?? label);
  const owner = spot && seat != null && `held by seat ${seat + 1}`;
  const title = spot && corner !== "" ? `Space ${corner}` : corner !== "" && name ? `${name} (${corner})` : name;
  return [title, spot && corner !== "" && name, ...text, owner, ...held, placeholder && "Its values are placeholders."].filter(Boolean);
}

// `use` says what a click does, if some move concerns the piece. Otherwise a click reads it.
function drawPiece(piece, use) {
  const { name = "", text = [], corner = "", tokens = [], count = 1 } = piece;
  const node = element(use ? "button" : "div", "piece");
  if (corner !== "") node.append(element("span", "corner", corner));
  if (name) node.append(element("span", "name", name));
  node.append(...text.map((line) => element("span", "text", line)));
  if (piece.spot && piece.seat != null) node.append(element("span", "owner", piece.seat + 1));
  if (tokens.length) node.append(element("span", "tokens", ...tokens.map(drawToken)));
  if (count !== 1 || piece.face_down) node.append(element("span", "count", piece.face_down ? count : `× ${count}`));
  const looks = {
    down: piece.face_down, spent: piece.spent, stacked: count > 1, placeholder: piece.placeholder,
    seated: piece.seat != null, usable: use?.fits, doubtful: use?.isDoubtful, picked: use?.isPicked,
  };
  node.classList.add(...Object.keys(looks).filter((look) => looks[look]));
  if (piece.at) node.style.gridArea = `${piece.at[0] + 1} / ${piece.at[1] + 1}`;
  if (piece.spot) ["--x", "--y"].forEach((axis, n) => node.style.setProperty(axis, piece.spot[n]));
  node.title = wordsOn(piece).join("\n");
  node.onclick = use?.click ?? (() => {
    byId("detail").firstElementChild.textContent = node.title;
    if (node.title) byId("detail").showModal();
  });
  return coloured(node, piece);
}

// A declared board is measured in widths of a space, and is as large as the screen allows.
function layOut(body, spots, links = []) {
  const [across, down] = [0, 1].map((axis) => Math.max(...spots.map((spot) => spot[axis])) + 1.2);
  body.style.setProperty("--across", across);
  body.style.setProperty("--down", down);
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", `-0.6 -0.6 ${across} ${down}`);
  const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
  path.setAttribute("d", links.map(([one, other]) => `M${spots[one]}L${spots[other]}`).join(""));
  body.prepend(svg);
}

// A title may go on to give figures, which change.
const heading = (area) => area.title.split(/[:,]/)[0];

// `old` is the same area in the scene before, or nothing if changes are not to be marked.
function drawArea(parts, area, old, path, address, options) {
  const left = old ? [...old.parts] : [];
  const body = element("div", "parts");
  const counters = element("div", "counters");
  area.parts.forEach((number, place) => {
    const part = parts[number];
    const isSame = (other) => other.type === "Area" && other.seat === part.seat && heading(other) === heading(part);
    if (part.type === "Area") {
      const others = old?.parts.map((other) => parts[other]) ?? [];
      const twin = [others[place], ...others].find((other) => other && isSame(other))
        ?? others.find((other) => other.type === "Area" && part.seat != null && other.seat === part.seat);
      const before = old && (twin ?? (others[place]?.type === "Area" && others.length === area.parts.length ? others[place] : { parts: [] }));
      return body.append(drawArea(parts, part, before, `${path}/${part.seat}/${part.title}`, `${address}/${place}`, options));
    }
    const node = part.type === "Piece" ? drawPiece(part, options.onPiece?.(`${address}/${place}`, part))
      : part.type === "Token" ? drawToken(part)
      : drawCounter(part);
    const had = left.indexOf(number);
    if (had >= 0) left.splice(had, 1);
    node.classList.toggle("changed", Boolean(old) && had < 0);
    body.classList.toggle("grid", body.classList.contains("grid") || Boolean(part.at));
    (part.type === "Counter" ? counters : body).append(node);
  });
  if (counters.hasChildNodes()) body.prepend(counters);
  if (area.shape) layOut(body, area.parts.map((number) => parts[number].spot), area.links);
  const node = element(area.folded ? "details" : "div", `area ${area.shape ? `map of-${area.shape}` : area.layout ?? "cards"}`, body);
  if (area.folded) {
    const count = area.parts.reduce((sum, number) => sum + (parts[number].count ?? 1), 0);
    node.prepend(element("summary", "", `${area.title} (${count})`));
    node.open = unfolded.get(path) || Boolean(body.querySelector("button"));
    node.firstChild.onclick = () => unfolded.set(path, !node.open);
  } else if (area.title) node.prepend(element("h3", "", area.title));
  const hasLost = Boolean(old) && old.parts.length > area.parts.length;
  node.classList.toggle("lessened", hasLost || Boolean(area.folded && body.querySelector(".changed")));
  node.classList.toggle("wide", Boolean(area.wide));
  node.classList.toggle("own", area.seat != null && area.seat === options.viewer);
  if (area.seat == null) return node;
  node.classList.add("seated");
  return coloured(node, area);
}

function drawScene(parts, scene, before, options = {}) {
  const table = byId("table");
  const scrolled = [table, ...table.querySelectorAll(".map")].map((node) => [node.scrollLeft, node.scrollTop]);
  table.replaceChildren(drawArea(parts, parts[scene], parts[before], "", "", options));
  const notes = [table.querySelector("button") && "Green marks what you can use.", table.querySelector(".doubtful") && "A dashed edge means that its moves carry a warning.", "Yellow marks what changed.", table.querySelector(".placeholder") && "† marks a component whose values are placeholders."];
  table.prepend(element("p", "key", notes.filter(Boolean).join(" ")));
  [table, ...table.querySelectorAll(".map")].forEach((node, n) => node.scrollTo(...(scrolled[n] ?? [0, 0])));
}

// Scrolls to the first of these, unless one is in sight already.
function reveal(selector) {
  const frame = byId("table").getBoundingClientRect();
  const found = [...byId("table").querySelectorAll(selector)].filter((node) => !node.parentElement.closest("details:not([open])"));
  const isInSight = (node) => node.getBoundingClientRect().top >= frame.top && node.getBoundingClientRect().bottom <= frame.bottom;
  if (!found.some(isInSight)) found[0]?.scrollIntoView({ block: "nearest" });
}

function drawMove({ seat, words, results }, isLatest) {
  const lines = results.map(([whose, text]) => whose === HEADING ? element("li", "phase", text) : coloured(element("li", "", text), { seat: whose }));
  return coloured(element("div", isLatest ? "told latest" : "told", element("p", "", words), element("ul", "", ...lines)), { seat });
}

// Partners stand together, under the sum of their scores.
function drawScores(names, scores, decider, sides = [], chances) {
  const own = scores.map((score, seat) => {
    const chance = chances ? ` · ${Math.round(100 * chances[seat])}%` : "";
    const node = element("span", seat === decider ? "deciding" : "", drawToken({ label: seat + 1, seat }), " ", element("b", "", score ?? "?"), chance);
    return Object.assign(coloured(node, { seat }), { title: names[seat] });
  });
  const teams = [...new Set(sides)].map((side) => [...scores.keys()].filter((seat) => sides[seat] === side));
  const total = (seats) => (seats.some((seat) => scores[seat] == null) ? "?" : seats.reduce((sum, seat) => sum + scores[seat], 0));
  const team = (seats) => element("span", "team", ...seats.map((seat) => own[seat]), seats.length > 1 ? `together ${total(seats)}` : "");
  byId("scores").replaceChildren(...(teams.length && own.length ? teams.map(team) : own));
}

function drawOutcome(outcome) {
  byId("outcome").hidden = !outcome;
  if (!outcome) return;
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  const seats = (outcome.sources[0]?.[1] ?? []).map((_, seat) => drawToken({ label: seat + 1, seat }));
  const rows = outcome.sources.map(([source, points]) => row("td", [source, ...points]));
  byId("outcome").replaceChildren(
    element("h2", "", outcome.headline),
    ...outcome.reasons.map((reason) => element("p", "", reason)),
    ...(rows.length > 1 ? [element("table", "", row("th", ["Score from", ...seats]), ...rows)] : []),
  );
}
