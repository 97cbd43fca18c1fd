"""Laws, misspelt names, and rules that never come up."""

import json

import pytest

from evenhand.bots.uniform import RandomBot
from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.positions.laws import breach_in_game
from evenhand.study.examples import laws_in, read_examples
from evenhand.study.reader import read_study
from evenhand.workflow.misspelling import misspellings
from tests.driving import evenhand, write
from tests.rulebook.market import CARDS, MARKET, market

LAWS = """
laws:
  coins: {at_least: 0}
  cards: {lie_in: [deck, traders.hand, traders.stall]}
  traders.hand: {at_most: 2}
  traders.place: {at_most: rounds}
"""


def breaches(folder, code=MARKET, laws=LAWS):
    game = open_game(market(folder, laws, code))
    own, ruleset = (
        laws_in([read_examples(folder / "market.examples.yaml")]),
        game.ruleset(game.setup(2)),
    )
    return [x for n in range(40) if (x := breach_in_game(own, ruleset, [RandomBot()] * 2, n))]


def test_a_bound_on_a_number_for_each_seat_is_no_bound_on_how_many_there_are(tmp_path):
    code = MARKET.replace("self.shuffle(self.deck)", "self.shuffle(self.deck); self.debts = [0, 9]")
    breach = breaches(tmp_path, code, "laws: {debts: {at_most: 7}}")[0]
    assert "debts, 2nd is 9, and should be at most 7" in breach.message


def test_a_sound_game_breaks_no_law(tmp_path):
    assert breaches(tmp_path) == []


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        (' if self.price(card) <= self.total("coins")', "", 2, "should be at least 0"),
        ("own.stall.append(action[1])", "pass", 3, "the cards do not add up"),
        ("own.hand.remove(action[1])", "pass", 3, "the cards do not add up"),
        ("+= [self.draw()] if", "+= [self.draw(), self.draw()] if", 4, "is 3, and should be"),
        ("own.place += 1", "own.place += 5", 5, "is 5, and should be at most 4"),
    ],
)
def test_a_breach_names_its_law_and_shows_the_moves(tmp_path, right, wrong, line, words):
    breach = breaches(tmp_path, MARKET.replace(right, wrong))[0]
    assert (breach.place.line, words in breach.message) == (line, True)
    assert "seat chooses" in breach.message


@pytest.mark.parametrize(
    ("law", "words"),
    [
        ("coin: {at_least: 0}", "Did you mean 'coins'?"),
        ("coins: {at_most: round}", "Did you mean 'rounds'?"),
        ("coins: {}", "this law says nothing"),
        ("weather: {at_least: 0}", "is no number or list"),
        ("cards: {lie_in: [dek]}", "Did you mean 'deck'?"),
    ],
)
def test_a_law_that_could_test_nothing_is_refused(tmp_path, law, words):
    with pytest.raises(InputError) as refusal:
        breaches(tmp_path, laws=f"laws:\n  {law}")
    assert ("line 2" in str(refusal.value), words in str(refusal.value)) == (True, True)


def test_a_run_finds_a_breach_that_only_its_own_bots_reach(tmp_path):
    code = MARKET.replace('"rounds", 4', '"rounds", 30')
    market(tmp_path, "laws: {traders.place: {at_most: 29}}", code)
    bot = 'from evenhand import Bot\nclass B(Bot):\n    def choose(self, view, actions): return "work"'
    write(tmp_path / "busy.py", bot)
    write(tmp_path / "study.yaml", "game: market.py\nplayers: 2\ngames: 8\nlineups: {b: [busy.py]}")
    evenhand(tmp_path, "check")
    told = evenhand(tmp_path, "run", status=1).stderr
    assert ("is 30, and should be at most 29" in told, "evenhand replay" in told) == (True, True)


@pytest.mark.parametrize(
    ("test", "fault", "warning"),
    [
        ('self.faction_of() == "Artsit"', "'Artsit' is no faction in this game. Did you mean 'Artist'?", ""),
        ('self.faction_of() == "artist"', "Did you mean 'Artist'?", ""),
        ('card.name in ("Apple", "Gold ring")', "Did you mean 'Gold Ring'?", ""),
        ('{"Cook": 1, "Bankar": 2}.get(self.faction_of(), 0)', "Did you mean 'Banker'?", ""),
        ('card.name == "Zebra"', "", "'Zebra' is no name in this game. Choose from: Apple"),
        ('self.faction_of().lower() == "artist"', "", ""),
        ('card.name == "apple" and "apple"', "Did you mean 'Apple'?", ""),
        ('"Ring" in card.name', "", ""),
        ('card.name in ("Apple", "Crown")', "", ""),
    ],
)  # fmt: skip
def test_a_name_that_is_none_is_told_with_the_nearest(tmp_path, test, fault, warning):
    file = market(tmp_path, code=MARKET.replace('self.faction_of() == "Artist"', test))
    for found, wanted in zip(
        misspellings(open_game(file), read_study(file), ()), (fault, warning), strict=True
    ):
        assert [wanted in one.message for one in found] == [True] * bool(wanted)


IDLE = (
    MARKET.replace("switches = [", 'switches = [Switch("tax", 1, "Never read."), ')
    .replace('Column("cost",', 'Column("text", "effects", "Text."), Column("size", "number", "Idle.", default=0, optional=True), Column("cost",')
    .replace("own.stall.append(action[1])", "own.stall.append(action[1]); self.play_text(action[1])")
    .replace("        self.next_seat()", "        if self.round > 99:\n            own.place = 0\n        if self.round:\n            self.next_seat()")
)  # fmt: skip


def test_coverage_lists_each_kind_of_rule_that_never_comes_up(tmp_path):
    market(tmp_path, code=IDLE)
    texts = ["text", "gain 1 coin", "", "", "if you have 900 or more coins, gain 2 points"]
    rows = (f'{row},"{text}"' for row, text in zip(CARDS.split("\n"), texts, strict=False))
    write(tmp_path / "cards.csv", "\n".join(rows))
    done = evenhand(tmp_path, "check", "market.py", "--coverage", "--format", "json")
    found = json.loads(done.stdout)["studies"][0]["coverage"]["unreached"]
    assert [(one["kind"], one["what"].partition(":")[0], one["verdict"]) for one in found] == [
        ("switch", "tax", "changed nothing"),
        ("column", "cards", "was never read"),
        ("text", "Crown", "never fired"),
        ("line", "own.place = 0", "never ran"),
        ("branch", "if self.round", "was never false"),
    ]
    write(tmp_path / "study.yaml", "game: market.py\nplayers: 2\ngames: 50\nlineups: {r: [random]}")
    evenhand(tmp_path, "run")
    assert "<code>own.place = 0</code>" in (tmp_path / "results/reports/study.html").read_text(
        "utf-8"
    )
