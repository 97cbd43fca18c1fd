const FEW = 6, SHORT = 3, ALWAYS_HELD = 3, MOST_HELD = 14, MOST_NEWS = 5;
const TOTAL = /, now -?\d+$/;
let view, picked = [], pieces = {}, isBusy = false;

const button = (words, onclick, id = "") => Object.assign(element("button", "", words), { onclick, id });
const seatName = (seat) => view.names[seat].split(":")[0];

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
    reveal(view.offers.length ? ".piece.usable" : ".piece.changed");
    // The keyboard goes to the question, where a second Enter does nothing and Tab leads to the moves.
    const start = view.pass_to != null ? byId("cover").firstElementChild : byId(view.outcome ? "outcome" : "question");
    start.focus({ preventScroll: true });
  } catch {
    trouble ||= "Evenhand is not answering. Your moves are saved: start evenhand play again, and open this game.";
  }
  Object.assign(byId("warning"), { hidden: !(trouble || view?.warning) }).firstElementChild.textContent = trouble || view?.warning;
  isBusy = false;
  if (!trouble && !view.fault && view.decider != null && !view.offers.length) return send("advance");
  document.body.setAttribute("aria-busy", false);
}

// The places of the offers that concern all of the pieces at these addresses.
const fitting = (addresses) => [...view.offers.keys()].filter((n) => addresses.every((at) => view.offers[n].pieces.some((copies) => copies.includes(at))));

// A click picks a piece, which shows it and its moves. Only a mouse or a key makes a move at once,
// and only on a space or a number, with nothing to read, when nothing else is left to choose.
function onPiece(address, piece) {
  pieces[address] = piece;
  const isPicked = picked.includes(address);
  const together = isPicked ? picked.filter((other) => other !== address) : [...picked, address];
  const fits = fitting(together).length > 0;
  if (!fits && !fitting([address]).length) return null;
  const click = (event) => {
    picked = fits ? together : [address];
    const [first, second] = fitting(picked);
    const offer = view.offers[first];
    const isWhole = second == null && offer.pieces.length === picked.length && !offer.warning;
    const isPlain = piece.spot || ((piece.name ?? "").length <= SHORT && !(piece.text?.length || piece.face_down));
    if (isWhole && isPlain && !isPicked && !isTouched) return send("move", first);
    draw();
    const next = event.detail ? null : byId("offers").querySelector(".offer, summary");
    next?.focus({ preventScroll: true });
  };
  const isDoubtful = fits && fitting(together).every((n) => view.offers[n].warning) && !isPicked;
  return { click, fits, isPicked, isDoubtful };
}

let isTouched = false;
addEventListener("pointerdown", (event) => (isTouched = event.pointerType !== "mouse"), true);
addEventListener("keydown", () => (isTouched = false), true);

function drawOffer(n) {
  const { words, effects, warning } = view.offers[n];
  const lines = [effects && element("small", "", effects), warning && element("small", "caveat", warning)];
  const node = element("button", n === view.hint ? "offer hinted" : "offer", element("b", "", words), ...lines.filter(Boolean));
  return Object.assign(node, { onclick: () => send("move", n) });
}

function drawOffers() {
  const places = fitting(picked);
  const headings = [...new Set(places.map((n) => view.offers[n].heading))];
  const groups = headings.map((heading) => [heading, places.filter((n) => view.offers[n].heading === heading)]);
  const isFolded = (own) => places.length > FEW && own.length > 2 && groups.filter(([, other]) => other.length > 2).length > 1;
  // A game's last move is usually that which ends something. It stays in sight below a long list.
  const isAlone = (own) => own.length === 1 && !view.offers[own[0]].pieces.length;
  const isClosing = (own) => isAlone(own) && own[0] === view.offers.length - 1 && places.length > 1;
  const rank = (own) => (isClosing(own) ? 3 : isAlone(own) ? 0 : isFolded(own) ? 2 : 1);
  // Moves to a piece that is picked come before moves from it, and sound moves before doubtful ones.
  const doubt = (n) => 2 * (picked.length > 0 && !view.offers[n].pieces.at(-1).includes(picked.at(-1))) + (view.offers[n].warning !== "");
  for (const [, own] of groups) own.sort((a, b) => doubt(a) - doubt(b));
  const drawn = groups.sort(([, a], [, b]) => rank(a) - rank(b) || a.length - b.length).flatMap(([heading, own]) =>
    isFolded(own) ? element("details", "", element("summary", "", `${heading} (${own.length} ways)`), ...own.map(drawOffer)) : own.map(drawOffer));
  if (groups.some(([, own]) => isClosing(own))) drawn.at(-1).classList.add("closing");
  const hint = view.hint == null || picked.length ? [] : [element("p", "quiet", "The standard bot would choose:"), drawOffer(view.hint)];
  const back = view.can_call_off && !picked.length ? [button(`‹ Take back: ${view.can_call_off}`, () => send("back"), "back")] : [];
  byId("offers").replaceChildren(...hint, ...back, ...drawn);
  const read = picked.map((at) => element("p", "", wordsOn(pieces[at]).join(" · ")));
  const cancel = button("‹ Cancel, and show all moves", () => ((picked = []), draw(), byId("question").focus()), "cancel");
  byId("chosen").replaceChildren(...(picked.length ? [cancel, ...read] : []));
}

const movesSoFar = () => view.entries.map((entry) => drawMove(entry));

// What has befallen the viewer since they last moved, which the list of moves would bury.
function news() {
  const last = view.entries.findLastIndex((entry) => entry.seat === view.viewer);
  const since = last < 0 ? [] : view.entries.slice(last);
  const isMine = ([seat, text]) => seat === view.viewer || text.includes(seatName(view.viewer));
  const isTold = since.length > 1 || since[0]?.results.some(([seat]) => seat === HEADING);
  const [mine, totals, general] = [[], [], []];
  let count = 0;
  for (const [n, { seat, words, results }] of (isTold ? since : []).entries()) {
    let isUnderHeading = false;
    for (const row of [...(n && seat != null ? [[seat, words.replace(/\.$/, "")]] : []), ...results]) {
      const isTotal = TOTAL.test(row[1]);
      if (row[0] === HEADING) isUnderHeading = true;
      else if (isMine(row)) (isTotal || (!isUnderHeading && row[0] === view.viewer) ? totals : mine).push([++count, row[1].replace(TOTAL, "")]);
      else if (isUnderHeading && !isTotal) general.push([++count, row[1]]);
    }
  }
  const lines = [...mine.slice(0, 2), ...general.slice(0, 2), ...totals, ...mine.slice(2), ...general.slice(2)];
  if (!lines.length) return [];
  const inOrder = (some) => [...some].sort(([a], [b]) => a - b).map(([, text]) => `${text}.`);
  const showAll = () => showSheet(element("h3", "", "Since you last chose"), ...inOrder(lines).map((text) => element("p", "", text)));
  const more = lines.length > MOST_NEWS ? [" ", button(`${lines.length - MOST_NEWS} more`, showAll)] : [];
  return [element("p", "news", element("b", "", "Since you last chose. "), inOrder(lines.slice(0, MOST_NEWS)).join(" "), ...more)];
}

function showSheet(...nodes) {
  byId("sheet").lastElementChild.replaceChildren(...nodes);
  byId("sheet").showModal();
  byId("sheet").scrollTop = 0;
}

function drawQuestion() {
  const [task = "", ...advice] = view.question;
  const who = view.names.filter((name) => name.endsWith(": a person")).length ? `${seatName(view.decider ?? 0)}: ` : "";
  const thinking = view.decider == null ? "" : `The ${seatName(view.decider)} is thinking…`;
  byId("question").textContent = view.offers.length ? who + task : thinking;
  byId("stage").textContent = view.stage;
  // The seat's own counters stay in sight, however far the table is scrolled.
  const inside = (area) => (area?.parts ?? []).map((number) => view.parts[number]);
  const own = inside(inside(view.parts[view.scene]).find((part) => part.type === "Area" && part.seat === view.viewer));
  const held = own.filter((part, n) => part.type === "Counter" && (n < ALWAYS_HELD || ![0, "0", "none"].includes(part.value)));
  byId("holdings").replaceChildren(...(view.outcome ? [] : held.slice(0, MOST_HELD).map(drawCounter)));
  const isHinted = view.hint != null;
  byId("advice").replaceChildren(...(picked.length || isHinted || !view.offers.length ? [] : [...news(), ...advice.map((line) => element("p", "", line))]));
}

function draw() {
  const isCovered = view.pass_to != null;
  Object.assign(byId("fault"), { hidden: !view.fault }).firstElementChild.textContent = view.fault;
  Object.assign(byId("cover"), { hidden: !isCovered }).firstElementChild.textContent = isCovered ? `Pass the screen to the ${seatName(view.pass_to)}.` : "";
  Object.assign(byId("news"), { hidden: !view.news, textContent: view.news });
  byId("goes-round").hidden = !view.goes_round;
  byId("desk").hidden = byId("history").disabled = isCovered;
  byId("hint").disabled = !view.offers.length;
  byId("undo").disabled = !view.can_undo;
  drawQuestion();
  drawScores(view.names, view.scores, view.decider, view.sides);
  drawOutcome(view.outcome);
  byId("afterwards").hidden = !view.outcome;
  byId("verdict").replaceChildren(...view.verdict.split("`").map((words, n) => (n % 2 ? element("code", "", words) : words)));
  byId("deal").textContent = view.deal;
  byId("watch-it").hidden = view.scene == null;
  byId("earlier").hidden = !view.can_carry_over || Boolean(view.fault);
  byId("moves").replaceChildren(...movesSoFar());
  byId("sheet").lastElementChild.replaceChildren();
  if (view.scene == null) byId("table").replaceChildren();
  else drawScene(view.parts, view.scene, view.before, { viewer: view.viewer, onPiece });
  drawOffers();
  byId("panel").scrollTop = 0;
  byId("moves").scrollTop = byId("moves").scrollHeight;
}

// Either one rules out a game that would have been a playtest, so it asks first.
for (const [verb, name] of [["hint", "a hint"], ["undo", "an undo"]]) {
  byId(verb).onclick = () => {
    if (view.left_out) return send(verb);
    const dialog = byId("sure");
    dialog.querySelector("p").textContent = `A game with ${name} does not count as a playtest.`;
    Object.assign(dialog, { returnValue: "", onclose: () => dialog.returnValue === "yes" && send(verb) }).showModal();
  };
}
for (const verb of ["wrong", "sit", "retry", "redraw"]) byId(verb).onclick = () => send(verb);
byId("offers").addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "start" }), true);
byId("carry").onclick = () => send("retry");
byId("history").onclick = () => (showSheet(...movesSoFar()), byId("sheet").scrollTo(0, byId("sheet").scrollHeight));
byId("rules").onclick = async () => {
  const answer = await (await fetch("rules")).json();
  const chapters = answer.refused ? [["The rules cannot be shown", [answer.refused]]] : answer;
  showSheet(...chapters.flatMap(([title, lines]) => [element("h3", "", title), ...lines.map((line) => element("p", "", line))]));
};
// A browser may keep the page as it was, to show again on Back or Forward.
addEventListener("pagehide", () => (byId("sheet").close(), (byId("desk").hidden = true)));
addEventListener("pageshow", () => send("view"));
