const steps = JSON.parse(document.getElementById("steps").textContent);
const slider = document.querySelector(".controls input");
const last = steps.length - 1;
let at = 0;

const element = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });
const endsTurn = (n) =>
  n <= 0 || n >= last || steps[n].seat !== steps[n + 1].seat || steps[n].round !== steps[n + 1].round;
const turnFrom = (n, way) => (endsTurn(n + way) ? n + way : turnFrom(n + way, way));
const places = {
  start: () => 0, back: () => at - 1, lastTurn: () => turnFrom(at, -1),
  end: () => last, next: () => at + 1, nextTurn: () => turnFrom(at, 1),
};

function show(place) {
  at = Math.max(0, Math.min(last, place));
  const step = steps[at];
  const position = {};
  for (const { changes } of steps.slice(0, at + 1)) Object.assign(position, changes);
  for (const line of document.querySelectorAll("[data-line]")) {
    const value = position[line.dataset.line] ?? "";
    line.replaceChildren(...(Array.isArray(value) ? value.map((name) => element("span", name, "piece")) : [value]));
    line.classList.toggle("changed", at > 0 && line.dataset.line in step.changes);
  }
  for (const seat of document.querySelectorAll(".position")) {
    seat.classList.toggle("acting", seat.dataset.seat === String(step.seat));
  }
  document.getElementById("words").textContent = step.words;
  document.getElementById("consequences").replaceChildren(...step.consequences.map((text) => element("li", text)));
  document.getElementById("ending").hidden = at < last;
  document.getElementById("place").textContent = `Round ${step.round} · move ${at} of ${last}`;
  slider.value = at;
}

for (const button of document.querySelectorAll("[data-go]")) {
  button.onclick = () => show(places[button.dataset.go]());
}
slider.oninput = () => show(Number(slider.value));
document.onkeydown = (event) => {
  const [back, next] = event.shiftKey ? ["lastTurn", "nextTurn"] : ["back", "next"];
  const go = { ArrowLeft: back, ArrowRight: next, Home: "start", End: "end" }[event.key];
  if (go && !event.altKey && !event.metaKey && !event.ctrlKey) {
    event.preventDefault();
    show(places[go]());
  }
};
show(0);
