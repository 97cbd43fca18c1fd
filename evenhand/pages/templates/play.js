const FEW = 8;
let view, picked = [], isBusy = false;

const capital = (words) => words.slice(0, 1).toUpperCase() + words.slice(1);

async function send(verb, choice) {
  if (isBusy) return;
  document.body.setAttribute("aria-busy", (isBusy = true));
  let trouble = "";
  try {
    const body = JSON.stringify({ revision: view?.revision, choice });
    const reply = await fetch(verb, verb === "view" ? {} : { method: "POST", headers: { "Content-Type": "application/json" }, body });
    const answer = await reply.json();
    trouble = answer.refused;
    view = reply.ok ? answer : await (await fetch("view")).json();
    picked = [];
    draw();
    reveal(view.offers.length ? "button.piece" : ".piece.changed");
  } catch {
    trouble ||= "Evenhand is not answering. Your moves are saved: start evenhand play again, and open this game.";
  }
  Object.assign(byId("warning"), { hidden: !(trouble || view?.warning) }).firstElementChild.textContent = trouble || view?.warning;
  isBusy = false;
  if (!trouble && !view.fault && view.decider != null && !view.offers.length) return send("advance");
  document.body.setAttribute("aria-busy", false);
}

// The places of the offers that concern all of these pieces.
const fitting = (keys) => [...view.offers.keys()].filter((n) => keys.every((key) => view.offers[n].concerns.includes(key)));

function onPiece(key) {
  const keys = picked.includes(key) ? picked.filter((other) => other !== key) : [...picked, key];
  const found = fitting(keys);
  if (key == null || !found.length) return null;
  return () => {
    if (found.length === 1 && keys.length > picked.length) return send("move", found[0]);
    picked = keys;
    draw();
  };
}

function drawOffers() {
  const places = fitting(picked);
  const button = (n) => {
    const node = element("button", n === view.hint ? "offer hinted" : "offer", view.offers[n].words);
    return Object.assign(node, { title: view.meanings[view.offers[n].kind], onclick: () => send("move", n) });
  };
  const kinds = [...new Set(places.map((n) => view.offers[n].kind))];
  const groups = kinds.map((kind) => [kind, places.filter((n) => view.offers[n].kind === kind)]).sort((a, b) => a[1].length - b[1].length);
  const drawn = groups.flatMap(([kind, own]) => {
    if (places.length <= FEW || own.length <= 2 || groups.length === 1) return own.map(button);
    const summary = element("summary", "", `${capital(kind.replaceAll("_", " "))} (${own.length} ways)`);
    return element("details", "", Object.assign(summary, { title: view.meanings[kind] }), ...own.map(button));
  });
  const clear = Object.assign(element("button", "", "‹ All moves"), { onclick: () => ((picked = []), draw()) });
  const hint = view.hint == null ? [] : [element("p", "quiet", "The standard bot would choose:"), button(view.hint)];
  byId("offers").replaceChildren(...hint, ...(picked.length ? [clear] : []), ...drawn);
}

function draw() {
  const seat = (number) => view.names[number].split(":")[0];
  const isCovered = view.pass_to != null;
  Object.assign(byId("fault"), { hidden: !view.fault }).firstElementChild.textContent = view.fault;
  Object.assign(byId("cover"), { hidden: !isCovered }).firstElementChild.textContent = isCovered ? `Pass the screen to the ${seat(view.pass_to)}.` : "";
  Object.assign(byId("news"), { hidden: !view.news, textContent: view.news });
  byId("goes-round").hidden = !view.goes_round;
  byId("desk").hidden = isCovered;
  byId("hint").disabled = !view.offers.length;
  byId("undo").disabled = !view.can_undo;
  const task = view.offers.length ? `choose ${view.deciding || "a move"}` : "thinking…";
  byId("question").textContent = view.decider == null ? "" : `Round ${view.round}, ${seat(view.decider)}: ${task}`;
  drawScores(view.names, view.scores, view.decider);
  drawOutcome(view.outcome);
  byId("afterwards").hidden = !view.outcome;
  byId("joins").hidden = Boolean(view.left_out);
  byId("left-out").textContent = view.left_out && `It ${view.left_out}, so it is no playtest.`;
  byId("deal").textContent = view.deal;
  byId("watch-it").hidden = view.scene == null;
  byId("earlier").hidden = !view.can_carry_over || Boolean(view.fault);
  drawOffers();
  byId("moves").replaceChildren(...view.entries.map((entry) => drawMove(entry)).reverse());
  if (view.scene == null) byId("table").replaceChildren();
  else drawScene(view.parts, view.scene, view.before, { viewer: view.viewer, picked, onPiece });
}

for (const verb of ["hint", "undo", "wrong", "sit", "retry", "redraw"]) byId(verb).onclick = () => send(verb);
byId("carry").onclick = () => send("retry");
// A browser may keep the page as it was, to show again on Back or Forward.
addEventListener("pagehide", () => (byId("desk").hidden = true));
addEventListener("pageshow", () => send("view"));
