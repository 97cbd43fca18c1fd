"""Studies that start from a position, and played games that become examples."""

from collections import Counter

import pytest

from evenhand.bots.uniform import RandomBot
from evenhand.engine.conformance import check_game
from evenhand.engine.log import Log
from evenhand.engine.streams import Stream
from evenhand.engine.transcript import events
from evenhand.errors import InputError
from evenhand.play.server import application
from evenhand.play.venue import Venue
from evenhand.results import Folder
from evenhand.study.reader import read_study
from evenhand.workflow.networks import tables_of
from evenhand.workflow.planning import placed
from evenhand.workflow.seating import Seating
from tests.driving import evenhand, query, write
from tests.rulebook.market import PLAIN, market

STUDY = f"game: market.py\nplayers: 2\n{PLAIN}"
CROWN = "{traders: {1st: {hand: [Crown, Apple]}}, coins: {1st: 20}}"


def seating(folder, study):
    record = placed(read_study(write(folder / "study.yaml", study)), str(folder))
    return Seating(record, record.cells[0], folder)


def hand(state, seat):
    return tuple(sorted(card.name for card in state.position.traders[seat].hand))


def test_every_deal_starts_there_and_a_rival_cannot_tell(tmp_path):
    market(tmp_path)
    seated = seating(tmp_path, f"{STUDY}start: {CROWN}")
    states = [seated.ruleset.start(seed) for seed in range(300)]
    assert {hand(state, 0) for state in states} == {("Apple", "Crown")}
    # Seven of the other thirteen cards are Apples.
    assert sum(hand(state, 1).count("Apple") for state in states) / 600 == pytest.approx(
        7 / 13, abs=0.06
    )
    guesses = [hand(state.sample(1, Stream(n, "")), 0) for n, state in enumerate(states)]
    assert sum("Crown" in own for own in guesses) / 300 == pytest.approx(2 / 13, abs=0.06)
    (table,) = tables_of(seated.record, [("baseline", 2)], Folder(tmp_path))
    assert "Crown" not in str(table.rules)
    check_game(seated.ruleset, [RandomBot(), RandomBot()], 1)


def test_a_shipped_game_starts_with_the_hand_and_logs_no_other_as_dealt(tmp_path):
    cards = ["Hospital", "Huguenot Weavers"]
    seated = seating(tmp_path, f"game: london\nplayers: 2\nstart: {{hand: {{1st: {cards}}}}}")
    for seed in range(20):
        state = seated.ruleset.start(seed, log := Log())
        held = [Counter(state.view(seat)["hand"]) for seat in (0, 1)]
        assert (held[0], held[1].total()) == (Counter(cards), 6)
        dealt = [row for row in events(seated.ruleset, log) if row.kind == "dealt"]
        assert all(row.item in held[row.seat] for row in dealt)
        assert state.census() == seated.ruleset.deal(seed, None, True).census()


def test_a_start_that_does_not_fit_names_its_line(tmp_path):
    market(tmp_path)
    with pytest.raises(InputError, match=r"study.yaml, line 4: .*Did you mean 'coins'"):
        seating(tmp_path, f"{STUDY}start: {{coin: [1, 1]}}")


def test_a_study_tells_what_an_opening_is_worth(tmp_path):
    market(tmp_path)
    bot = "from evenhand import Bot\nclass B(Bot):\n    def choose(self, view, actions):\n"
    write(tmp_path / "b.py", bot + "        return max(actions, key=lambda a: a.item == 'Crown')")
    variants = f"variants: {{usual: {{}}, crown: {{start: {CROWN}}}}}"
    write(tmp_path / "study.yaml", f"{STUDY}games: 60\nlineups: {{b: [b.py]}}\n{variants}")
    evenhand(tmp_path, "run")
    wins = "SELECT avg(win) FROM seats JOIN games USING (game_id) WHERE seat = 0 AND variant = "
    assert query(tmp_path, f"{wins} 'crown'") == [(1.0,)]  # Four turns cannot match the Crown.
    assert query(tmp_path, f"{wins} 'usual'")[0][0] < 0.8
    evenhand(tmp_path, "replay", query(tmp_path, "SELECT max(game_id) FROM games")[0][0])


@pytest.mark.parametrize("game", ["market.py", "london"])
@pytest.mark.parametrize(
    "had",
    [None, "examples: {}\n", "examples: # Mine\n    a: {expect: {game_over: no}}\nplayers: 2\n"],
)
def test_one_click_makes_an_example_that_fails_until_it_is_corrected(tmp_path, game, had):
    market(tmp_path)
    file = tmp_path / f"{game.removesuffix('.py')}.examples.yaml"
    study = write(tmp_path / "study.yaml", f"game: {game}\nplayers: 2\n")
    if had:
        write(file, had)
    client = application(Venue(study, tmp_path / "results")).test_client()
    client.post("/games", json={"variant": "baseline", "seats": ["", "random"], "deal": 5})
    view = client.get("/games/1/view").json
    for _ in range(3):
        view = client.post("/games/1/move", json={"revision": view["revision"], "choice": 0}).json
    assert (
        file.name in client.post("/games/1/wrong", json={"revision": view["revision"]}).json["news"]
    )
    assert "was marked as wrong" in evenhand(tmp_path, "check", status=2).stderr
    lines = file.read_text("utf-8").splitlines()
    write(file, "\n".join(line for line in lines if "wrong:" not in line))
    write(tmp_path / "cards.csv", "name,count,cost,points\nPear,40,1,1\n")
    assert "It passed" in evenhand(tmp_path, "check").stdout


def test_a_study_goes_on_from_an_example_with_new_luck(tmp_path):
    market(tmp_path, "examples: {late: {deal: 7, moves: [rob, rob, rob]}}")
    ruleset = seating(tmp_path, f"{STUDY}start: late").ruleset
    states = [ruleset.start(seed) for seed in range(30)]
    assert {(state.seat, state.total(0, 1), state.total(1, 1)) for state in states} == {(1, 2, 1)}
    assert len({hand(state, 1) for state in states}) == 1
    assert len({hand(state, 0) for state in states}) > 1


def test_a_start_whose_games_would_all_have_the_same_luck_is_refused(tmp_path):
    write(
        tmp_path / "london.examples.yaml",
        "examples: {x: {deal: 1, position: {money: [1, 1]}, expect: {round: 1}}}",
    )
    with pytest.raises(InputError, match="both a deal and a position"):
        seating(tmp_path, "game: london\nplayers: 2\nstart: x")
