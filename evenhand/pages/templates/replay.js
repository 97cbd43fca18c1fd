const story = JSON.parse(byId("story").textContent);
const { moves, fitted_to: games } = story;
const [chances, turns] = games ? [story.chances, story.turning_points] : [[], []];
const slider = document.querySelector(".controls input");
const chart = document.querySelector("#chances svg");
const last = moves.length - 1;
const EARLIER_MOVES = 6;
const percent = (chance) => `${Math.round(100 * chance)}%`;
let at = 0;

const endsTurn = (n) =>
  n <= 0 || n >= last || moves[n].seat !== moves[n + 1].seat || moves[n].round !== moves[n + 1].round;
const turnFrom = (n, way) => (endsTurn(n + way) ? n + way : turnFrom(n + way, way));
const places = {
  start: () => 0, back: () => at - 1, lastTurn: () => turnFrom(at, -1),
  end: () => last, next: () => at + 1, nextTurn: () => turnFrom(at, 1),
};

function shape(tag, attributes) {
  const node = chart.appendChild(document.createElementNS(chart.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function swingOf(turn) {
  const [first, end, seat] = turn;
  const whose = story.is_cooperative ? "The players'" : `The ${names[seat].split(":")[0]}'s`;
  const way = `from ${percent(chances[first][seat])} to ${percent(chances[end][seat])}`;
  const when = end > first + 1 ? `over moves ${first + 1} to ${end}` : `at move ${end}`;
  return `${whose} chance goes ${way}, ${when}. ${story.turns_on[turns.indexOf(turn)]}`;
}

function drawLine() {
  const series = chances.length ? chances : moves.map((move) => move.scores);
  // Chances seldom come near 100% before the end, so the scale stops short of it.
  const scaled = chances.length ? chances.slice(0, -1) : series;
  const [low, most] = scaled.flat().reduce(([a, b], value) => [Math.min(a, value), Math.max(b, value)], [0, 0.5]);
  const high = Math.ceil(most * 10) / 10;
  byId("line-title").append(`. The top is ${chances.length ? percent(high) : Math.ceil(high)}.`);
  const x = (move) => move / Math.max(last, 1);
  const y = (value) => 0.95 - (0.9 * (Math.min(value, high) - low)) / (high - low);
  for (const seat of series[0].slice(0, chances.length && story.is_cooperative ? 1 : undefined).keys()) {
    const stroke = chances.length && story.is_cooperative ? "#1f2430" : seatColour(seat);
    shape("polyline", { stroke, points: series.map((values, move) => `${x(move)},${y(values[seat])}`).join(" ") });
  }
  turns.forEach((point, number) => {
    const [first, end, seat] = point;
    shape("rect", { x: x(first), width: x(end - first), y: 0, height: 1, fill: "#f2b70540" });
    const mark = coloured(element("button", "", number + 1), { seat: story.is_cooperative ? null : seat });
    Object.assign(mark, { title: `Turning point: ${swingOf(point)}`, onclick: () => show(end) });
    Object.assign(mark.style, { left: `${100 * x((first + end) / 2)}%`, top: `${100 * y(chances[end][seat])}%` });
    byId("chances").append(mark);
  });
  byId("chances").hidden = !series[0].length;
  return shape("line", { y1: 0, y2: 1, stroke: "#1f2430" });
}

function show(place) {
  const from = at;
  at = Math.max(0, Math.min(last, place || 0));
  // After a step of several moves, all that they changed is marked.
  const since = at > from && at - from <= 30 ? from : at - 1;
  const move = moves[at];
  drawScene(story.parts, move.scene, moves[since]?.scene);
  reveal(".piece.changed, .token.changed");
  const told = moves.slice(Math.max(Math.min(since + 1, at - EARLIER_MOVES), 0), at + 1).reverse();
  byId("moves").replaceChildren(...told.map((one, n) => drawMove(one, n === 0)));
  drawScores(names, move.scores, move.seat, story.sides, story.is_cooperative ? null : chances[at]);
  drawOutcome(at === last ? story.outcome : null);
  const turning = turns.find(([first, end]) => first < at && at <= end);
  Object.assign(byId("turning"), { hidden: !turning, textContent: turning ? `Turning point. ${swingOf(turning)}` : "" });
  const together = story.is_cooperative && chances.length ? ` · ${percent(chances[at][0])} to win` : "";
  byId("place").textContent = `Round ${move.round} · move ${at} of ${last}${together}`;
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, at / Math.max(last, 1));
  slider.value = at;
  clearTimeout(show.timer); // A browser limits how often the address may change.
  show.timer = setTimeout(keepPlace, 150);
}

// Inside a report, the address is the report's.
function keepPlace() {
  if (parent === window) history.replaceState(null, "", `#move-${at}`);
  else parent.postMessage({ move: at }, "*");
}

const addressed = () => Number(/move-(\d+)/.exec(parent === window ? location.hash : window.name)?.[1] ?? 0);
const cursor = drawLine();
for (const button of document.querySelectorAll("[data-go]")) {
  button.onclick = () => show(places[button.dataset.go]());
}
slider.oninput = () => show(Number(slider.value));
chart.onpointerdown = chart.onpointermove = (event) => {
  const { left, width } = chart.getBoundingClientRect();
  if (event.buttons) show(Math.round((last * (event.clientX - left)) / width));
};
document.onkeydown = (event) => {
  const [back, next] = event.shiftKey ? ["lastTurn", "nextTurn"] : ["back", "next"];
  const go = { ArrowLeft: back, ArrowRight: next, Home: "start", End: "end" }[event.key];
  if (go && !event.altKey && !event.metaKey && !event.ctrlKey) {
    event.preventDefault();
    show(places[go]());
  }
};
window.onhashchange = () => show(addressed());
show((at = addressed()));
