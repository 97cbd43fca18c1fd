import json
import random
import re
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from evenhand.cli.init import start_folder
from evenhand.lab import game_names
from evenhand.play.session import Session, _action
from evenhand.play.venue import Venue
from evenhand.workflow.replaying import stepwise
from tests.driving import command, environment, evenhand, query, write

NAME = '</script><img src=x onerror=alert(1)>Tom & "Jerry\'s"'
# The round in which each game is about half over.
HALF_WAY = {"guild_party": 3, "london": 9, "oranges_and_lemons": 6, "treasure": 3, "wards": 6}
AS_IN_2022 = """
delete Map.groupBy; delete Object.groupBy; delete Promise.withResolvers; delete Array.fromAsync;
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
for (const name of ["union", "intersection", "difference"]) delete Set.prototype[name];
delete HTMLElement.prototype.showPopover;
"""


@contextmanager
def served(folder, study, port=0):
    play = command("play", study, "--no-browser", "--port", port)
    options = {"cwd": folder, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(play, env=environment(), **options) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
        finally:
            server.kill()


def opened(browser, address, faults, **device):
    page = browser.new_page(**device)
    page.add_init_script(AS_IN_2022)
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(address) or faults.append(request))
    page.goto(address)
    return page


def settle(page):
    page.wait_for_function("() => document.body.ariaBusy === 'false'", polling=5)


# Finds what to click next: more often a piece than a line of the list, whose group it may open.
AIM = """async ([wantsPiece, luck, across]) => {
  while (document.body.ariaBusy !== "false") await new Promise((go) => setTimeout(go));
  const pieces = wantsPiece ? document.querySelectorAll(".usable:not(.picked)") : [];
  const found = pieces.length ? pieces : document.querySelectorAll(".offer");
  let target = found[Math.floor(luck * found.length)];
  if (!target) return null;
  if (!target.checkVisibility()) target = target.closest("details").firstChild;
  target.scrollIntoView({ block: "center" });
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x + width * (0.2 + 0.6 * across), y + height / 2, view.round, pieces.length > 0];
}"""


def never_seen(venue, viewer):
    """After each move: the hidden pieces of which the viewer has so far seen no copy."""
    session = Session(venue, 1)
    game = stepwise(session.seating, session.saved.seed, session.heading)
    names = {row.key for rows in game.ruleset.setup.tables.values() for row in rows}
    names = {name for name in names if ", " not in name}
    for move in session.saved.moves:
        seen = repr((game.state.view(viewer), game.state.zones_seen_by(viewer)))
        names = {name for name in names if name not in seen}
        yield names
        game.apply(_action(game, move))
        names -= {event.item for event in game.events[-50:] if event.total is not None}


def play_a_game(browser, folder, study):
    faults, replies, luck = [], [], random.Random(1)
    with served(folder, study) as address:
        page = opened(browser, address, faults)
        page.on(
            "requestfinished",
            lambda r: r.url.endswith("/games") or replies.append(r.response().text()),
        )
        page.get_by_label("Deal").fill("7")
        page.get_by_role("button", name="Start").click()
        settle(page)
        by_piece, is_reloaded = [], False
        while aim := page.evaluate(AIM, [luck.random() < 0.5, luck.random(), luck.random()]):
            x, y, round_, is_piece = aim
            by_piece.append(is_piece)
            if round_ >= HALF_WAY[study.removesuffix(".yaml")] and not is_reloaded:
                is_reloaded = True
                shown = page.locator("#desk").inner_text()
                page.reload()
                settle(page)
                assert page.locator("#desk").inner_text() == shown
            else:
                page.mouse.click(x, y)
        scores = list(map(int, page.locator("#scores b").all_inner_texts()))
        page.wait_for_timeout(50)
        told = list(replies)
        page.get_by_role("link", name="Watch the replay").click()
        page.get_by_role("button", name="End").click()
        assert list(map(int, page.locator("#scores b").all_inner_texts())) == scores
        page.close()
    assert not faults
    assert is_reloaded
    assert any(by_piece) or "treasure" in study
    unseen = list(never_seen(Venue(folder / study, folder / "results"), 0))
    assert unseen[0]
    for reply in told:
        reply = re.sub(r"(?s)<style>.*</style>", "", reply)  # It names a font called Charter.
        move = json.loads(reply)["revision"] if reply.startswith("{") else 0
        for name in unseen[move] if move < len(unseen) else ():
            assert not re.search(rf'[" (]{re.escape(name)}[".,)]', reply), (study, move, name)
    return scores


def test_whole_games_are_played_by_clicking_and_become_playtests(browser, tmp_path):
    start_folder(tmp_path, None, "treasure")
    (tmp_path / "study.yaml").unlink()
    scores = {}
    for game in (*game_names(), "treasure.py"):
        name = game.removesuffix(".py")
        study = f"game: {game}\nplayers: 2\ngames: 2\nlineups: {{a: [random]}}"
        write(tmp_path / f"{name}.yaml", study)
        scores[name] = play_a_game(browser, tmp_path, f"{name}.yaml")
    said = evenhand(tmp_path, "run").stdout
    assert said.count("Where do people and bots part ways?") == len(scores)
    rows = (
        "SELECT study, list(score ORDER BY seat), list(bot ORDER BY seat) FROM playtests GROUP BY 1"
    )
    assert sorted(query(tmp_path, rows)) == [
        (n, scores[n], [None, "standard"]) for n in sorted(scores)
    ]


def test_names_stay_text_and_a_game_survives_a_restart(browser, tmp_path):
    edit = json.dumps({NAME: {"edit": {"boroughs": {"City": {"name": NAME}}}}})
    write(
        tmp_path / "a.yaml",
        f"game: london\nplayers: 2\ntitle: {json.dumps(NAME)}\nvariants: {edit}",
    )
    faults = []
    with served(tmp_path, "a.yaml") as address:
        page = opened(browser, address, faults)
        assert page.locator(".byline").inner_text() == NAME
        page.get_by_label("Seat 2").select_option("")
        page.get_by_role("button", name="Start").click()
        expect(page.locator("#cover h2")).to_have_text("Pass the screen to the 1st seat.")
        page.get_by_role("button", name="Show the table").click()
        page.get_by_role("button", name="City deck").click()
        page.get_by_role("button", name="Draw from the deck").click()
        settle(page)
        shown = page.locator("#table").inner_text()
    assert NAME in shown
    with served(tmp_path, "a.yaml", address.rstrip("/").rpartition(":")[2]):
        page.reload()
        page.get_by_role("button", name="Show the table").click()
        settle(page)
        assert page.locator("#table").inner_text() == shown
        page.get_by_role("button", name="What would the bot do?").click()
        page.get_by_role("button", name="Go ahead").click()
        expect(page.locator(".hinted").first).to_be_visible()
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()
        expect(page.locator("#cover")).to_be_visible()
        for leave in (page.reload, lambda: (page.goto(f"{address}?away"), page.go_back())):
            page.get_by_role("button", name="Show the table").press("Enter")
            expect(page.locator("#desk")).to_be_visible()
            leave()
            expect(page.locator("#cover")).to_be_visible()
            assert not page.locator("#table").text_content()
    assert not faults
    assert not page.locator("img").count()
