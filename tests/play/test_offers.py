"""What a move is said to do, where it is clicked, and when it can be called off."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.engine import Actions
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.transcript import events
from evenhand.lab import game_names
from evenhand.play.venue import Venue
from evenhand.tabletop.offers import offers
from evenhand.tabletop.pointing import rows_in
from evenhand.tabletop.preview import Preview
from evenhand.tabletop.story import Heading
from evenhand.workflow.replaying import stepwise
from tests.driving import write
from tests.play.games import PITS, SHOP
from tests.play.test_sessions import TAKING, Table


def by_words(view):
    return {offer["words"]: offer for offer in view["offers"]}


def test_a_pit_is_matched_by_its_place_and_a_wager_to_nothing(tmp_path):
    found = by_words(Table(tmp_path, PITS).view)
    places = {
        words: [x[0].rpartition("/")[2] for x in own["pieces"]] for words, own in found.items()
    }
    assert places == {"Sow 0": ["0"], "Sow 1": ["1"], "Sow 3": ["3"], "Wager 1": [], "Wager 2": []}


def test_only_what_is_certain_is_promised_however_rare_the_exception(tmp_path):
    found = {words: x["effects"] for words, x in by_words(Table(tmp_path, SHOP).view).items()}
    unsure = "\N{MINUS SIGN}2 coins, and then what luck or a secret brings"
    assert found == {"Buy": "\N{MINUS SIGN}2 coins, +3 points", "Draw": unsure, "Roll": unsure}


@pytest.mark.parametrize(("choice", "is_a_step"), [(0, True), (1, False), (2, False)])
def test_a_step_that_showed_nothing_is_called_off_at_no_cost(tmp_path, choice, is_a_step):
    table = Table(tmp_path, SHOP)
    assert bool(table.send("move", choice)["can_call_off"]) == is_a_step
    reply = table.post("back")
    assert reply.status_code == (200 if is_a_step else 409)
    if is_a_step:
        table.view = reply.json
        assert (table.view["scores"], list(by_words(table.view))) == (
            [0, 0],
            ["Buy", "Draw", "Roll"],
        )
        table.finish()
        assert len(table.record().playtests) == 1


def test_a_move_that_passed_the_turn_cannot_be_called_off(tmp_path):
    table = Table(tmp_path, TAKING, seats=("", ""))
    assert not table.send("move")["can_call_off"]
    assert table.post("back").status_code == 409


def test_the_rules_come_from_the_games_own_words(tmp_path):
    chapters = Table(tmp_path, PITS).client.get("/games/1/rules").json
    assert chapters == [["How to play", ["Empty a pit, and sow its seeds to the right."]]]


def opened(folder, game, deal, players=3, rules="{}"):
    study = write(folder / "a.yaml", f"game: {game}\nplayers: {players}\nrules: {rules}")
    seating = Venue(study, folder / "results").seating("baseline", ["standard"] * players)
    return stepwise(seating, deal, Heading(1, "", "", ["a"] * players)), seating


def moves_of(game, seating, luck):
    """Mostly the standard bot's, so that the game gets somewhere."""
    seat_bots(bots := seating.bots(0), 1)
    while not game.state.over:
        legal = game.state.legal_actions()
        is_random = luck.random() < 0.2
        yield (
            legal,
            luck.choice(legal)
            if is_random
            else decide(game.state, bots[game.state.seat], Actions()),
        )


@pytest.mark.parametrize("name", game_names())
@settings(max_examples=2)
@given(deal=st.integers(0, 1000))
def test_what_a_move_promises_comes_true(tmp_path_factory, name, deal):
    game, seating = opened(tmp_path_factory.mktemp("offers"), name, deal)
    promised = 0
    for legal, action in moves_of(game, seating, luck := random.Random(deal)):
        if luck.random() < 0.3:
            seat = game.state.seat
            assert len(offers(game, legal, game.draw(seat))) == len(legal)
            assert game.board.question(game.seen(seat))[0]
        certain = Preview(game.state).certain(action)
        rows = [row for row in game.apply(action) if row.total is not None]
        real = [row._replace(total=0) for row in rows]
        assert real[: len(certain.rows)] == certain.rows
        assert game.state.over or not certain.ends_the_game
        promised += len(certain.rows)
    assert promised
    assert not game.fault
    assert game.board.rulebook()


@pytest.mark.parametrize("rules", ["{}", "{strict_totals: true}"])
def test_a_guild_party_is_called_short_exactly_when_it_is_not_sent(tmp_path, rules):
    verdicts = set()
    for deal in range(3):
        game, seating = opened(tmp_path, "guild_party", deal, 2, rules)
        for _, action in moves_of(game, seating, random.Random(deal)):
            state = game.state
            was_forming, post = state.phase.name == "FORMING_PARTY", state.post
            quest = state.quest_at(post).name if was_forming else ""
            assert quest in game.board.question(game.seen(state.seat))[0]
            rows = game.apply(action)
            if was_forming and state.phase.name != "FORMING_PARTY":
                is_done = any((row.kind, row.item) == ("completed", quest) for row in rows)
                is_sent = is_done or bool(state.assigned >> post & 1)
                assert any("is not sent" in line for _, line in game.tell(rows)) != is_sent
                verdicts.add(is_sent)
    assert verdicts == {True, False}


def test_a_worker_that_could_not_carry_its_goods_is_warned_of(tmp_path):
    game, _ = opened(tmp_path, "oranges_and_lemons", 1, 2)
    found = offers(game, game.state.legal_actions(), game.draw(0))
    warnings = {offer.words.partition("(")[2]: offer.warning for offer in found}
    assert not warnings["buy 1 lemon for 1 gold)"]
    assert "carries only 1" in warnings["buy 2 lemons for 2 gold)"]
    assert "lack the goods" in warnings["sell lemons at 3 gold each)"]
    game.apply(game.state.legal_actions()[0])  # It will buy a lemon, which it can then sell.
    while game.state.seat:
        game.apply(game.state.legal_actions()[-1])
    found = offers(game, game.state.legal_actions(), game.draw(0))
    assert [offer.warning for offer in found if "lemons at 3" in offer.words] == [""]


def test_the_card_that_is_being_built_in_london_stays_on_the_table(tmp_path):
    game, seating = opened(tmp_path, "london", 1)
    for _, action in moves_of(game, seating, random.Random(1)):
        game.apply(action)
        if building := game.state.facts(0)["building"]:
            break
    rows = rows_in(game.draw(game.state.seat))
    assert [x.piece.name for at, row in rows.items() if "Being built" in at for x in row] == [
        building
    ]


ROLES = """
from evenhand import Factions, Game, Hidden

class Roles(Game):
    player_counts, actions, ledgers = [12], ["accuse", "audit", "peek", "boast"], ["coins"]
    factions = Factions("Spy", *["Guard"] * 11, secret=True)
    hidden = [Hidden(ledgers=["coins"])]

    def legal_actions(self):
        return list(self.actions)

    def apply(self, action):
        if action == "peek":
            return self.show_faction(self.seat, 1)
        is_right = {
            "accuse": lambda: self.faction_of(1) == "Guard",
            "audit": lambda: self.total("coins", seat=1) < 10**6,
            "boast": lambda: self.faction_of() and self.total("coins") == 0,
        }
        self.change("score", 1 if is_right[action]() else -1, action)
        self.finish()
"""


def test_what_turns_on_a_rivals_role_or_secret_ledger_is_not_promised(tmp_path):
    write(tmp_path / "g.py", ROLES)
    state = opened(tmp_path, "g.py", 1, 12)[0].state
    preview, legal = Preview(state), state.legal_actions()
    assert [len(preview.certain(action).rows) for action in legal] == [0, 0, 0, 1]
    assert not preview.shows_nothing_new(legal[2])


def test_guild_partys_quests_left_are_those_of_its_ledger(tmp_path):
    rewards = 0
    for deal in range(10):
        game, seating = opened(tmp_path, "guild_party", deal, 3)
        state, bots = game.state, seating.bots(0)
        seat_bots(bots, deal)
        while not state.over:
            rewards += state.phase.name in ("GIVING_EXP", "GIVING_LOOT")
            totals = [x.total for x in events(game.ruleset, state.log) if x.kind == "quests"]
            assert f"with {totals[-1]} quest" in game.board.stage(game.seen(state.seat))
            state.apply(decide(state, bots[state.seat], Actions()))
    assert rewards
