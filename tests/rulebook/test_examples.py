import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.cli.init import GENRES
from evenhand.games import open_game
from evenhand.lab import game_names
from evenhand.study.examples import as_yaml, examples_files
from evenhand.tables.document import parse_document
from evenhand.workflow.examples import Examiner
from tests.driving import ROOT, evenhand, write
from tests.rulebook.market import COPIES, MARKET, PLAIN, faults, market

GOLD = "position: {traders: {1st: {hand: [Gold, Gold Ring]}}}"


@pytest.mark.parametrize(
    "example",
    [
        f"{GOLD}, moves: [buy gold], expect: {{coins: [0, 3], score: {{1st seat: 4}}}}",
        f"{GOLD}, expect: {{only_allowed: [buy Gold, work, rob 2nd], not_allowed: buy Gold Ring}}",
        f"{GOLD}, moves: [buy], expect: {{traders: {{1st: {{stall: [Gold], hand: {{count: 2}}}}}}}}",
        "position: {next_rolls: [3, 1]}, moves: [work, 2nd: work], expect: {coins: [6, 4], round: 2}",
        "position: {weather: foul}, moves: [work], expect: {coins: {all: 3}, weather: FOUL}",
        "position: {whose_turn: 2nd, round: 4}, moves: [rob 1st], expect: {winner: 2nd, ending: dusk}",
        "moves: [{repeat: [rob, work], until: {round: 3}}], expect: {coins: [1, 1], game_over: no}",
        "moves: [work, set: {coins: {all: 0}}], expect: {only_allowed: work}",
        "position: {traders: {all: {place: 7}}}, moves: [work], expect: {traders: [{place: 8}, {place: 7}]}",
        "position: {deck: [Gold, Apple]}, expect: {deck: [Gold, Apple]}",
        "position: {deck: []}, expect: {deck: [], traders: {all: {hand: {count: 2}}}}",
        "position: {round: 4, coins: [2, 2]}, moves: [rob, rob], expect: {winner: all, rank: [1, 1]}",
        f"edit: {{cards: {{Gold: {{cost: 4}}}}}}, {GOLD}, expect: {{not_allowed: buy}}",
        f"rules: {{faction: {{by_seat: [Artist, Cook]}}}}, {GOLD}, expect: {{allowed: buy Gold Ring}}",
    ],
)  # fmt: skip
def test_what_the_rules_say_passes(tmp_path, example):
    assert faults(tmp_path, f"{{{example}}}") == ""


@pytest.mark.parametrize("draw", ["pop()", "pop(0)"])
def test_the_top_of_a_deck_is_the_end_that_the_game_draws_from(tmp_path, draw):
    example = """{
    position: {traders: {1st: {hand: [Apple, Apple]}}, deck: {top: [Crown, Gold]}},
    moves: [buy Apple], expect: {traders: {1st: {hand: [Crown, Apple]}}, deck: {top: Gold}}}"""
    assert faults(tmp_path, example, MARKET.replace("pop()", draw)) == ""


@pytest.mark.parametrize(
    ("example", "words"),
    [
        ("expect: {coins: [3, 4]}", "the 2nd seat's coins should be 4, but is 3."),
        ("expect: {coins: {1st: {at_most: 2}}}", "should be at most 2, but is 3"),
        ("moves: [2nd: work]", "it should be the 2nd seat's turn"),
        (f"{GOLD}, moves: [buy Gold Ring]", "not allowed here. The 1st seat may choose: buy Gold;"),
        (f"{GOLD}, expect: {{not_allowed: buy}}", "should not be allowed, but is"),
        (f"{GOLD}, expect: {{only_allowed: [work, rob]}}", "these are allowed too: buy Gold."),
        (f"{GOLD}, expect: {{traders: {{1st: {{hand: [Gold]}}}}}}", "holds Gold; Gold Ring"),
        ("position: {deck: [Gold, Apple]}, expect: {deck: [Apple, Gold]}", "holds Gold; Apple"),
        ("expect: {winner: 1st}", "the game should be over"),
        ("position: {next_rolls: [1, 1]}, moves: [work]", "never rolled the last 1"),
        ("position: {next_rolls: 4}, moves: [work]", "this die has 3 sides"),
        ("expect: {traders: {1st: {hand: [Apple, Apple]}}}", "should be Apple; Apple"),
        ("wrong: Hm, expect: {round: 1}", "was marked as wrong"),
        # Mistakes in the writing, none of which may pass for a test of nothing.
        ("expect: {coin: [3, 3]}", "Did you mean 'coins'?"),
        ("expect: {not_allowed: rob 2}", "'2' is no seat of this game. Write one of: 1st, 2nd."),
        ("expect: {coins: 3}", "say whose coins it is"),
        ("expect: {coins: {1: 3}}", "Write one of: 1st, 2nd."),
        ("expect: {coins: {1st: +3}}", "give the total itself"),
        ("expect: {not_allowed: buy Glod}", "Did you mean 'Gold'?"),
        ("expect: {not_allowed: Gold}", "there is no kind of move called 'Gold'"),
        ("expect: {deck: {lacks: Pear}}", "no such word as 'pear'"),
        ("expect: {}", "nothing is expected here"),
        ("position: {round: 2}", "tests nothing"),
        ("expekt: {round: 1}", "Did you mean 'expect'?"),
        ("position: {deck: {top: [Crown, Crown]}}, moves: work", "only 1 of 'Crown'"),
        ("position: {deck: {top: [Aple]}}, moves: work", "Did you mean 'Apple'?"),
        ("position: {traders: {0: {place: 1}}}, moves: work", "Write a place or a seat as 1st"),
        ("position: {weather: fine}, moves: work", "there is no weather 'fine'"),
        ("position: {traders: {1st: {hand: [Apple, Gold]}}}, moves: buy", "could mean several"),
        ("players: 7, moves: work", "Write a number from 2 to 3"),
    ],
)
def test_a_fault_names_its_line_and_what_is_wrong(tmp_path, example, words):
    found = faults(tmp_path, f"{{{example}}}")
    assert "market.examples.yaml, line 3: " in found
    assert words.lower() in found.lower()


def test_a_list_of_numbers_that_begins_empty_can_be_set(tmp_path):
    code = MARKET.replace(
        "self.shuffle(self.deck)", "self.shuffle(self.deck); self.tools = [[], []]"
    )
    example = "{position: {tools: {1st: [2, 1]}}, expect: {tools: [[2, 1], []]}}"
    assert faults(tmp_path, example, code) == ""


def test_a_failure_shows_the_moves_and_says_if_luck_may_be_the_cause(tmp_path):
    found = faults(tmp_path, "{moves: [rob, rob], expect: {coins: [3, 2]}}")
    assert "2nd seat chooses rob 0\n          1st seat loses 1 coins, now 2 (rob)" in found
    assert "luck" not in found
    rolls = (faults(tmp_path, f"{{moves: work, expect: {{coins: [{n}, 3]}}}}") for n in (4, 5, 6))
    assert any("leaves to luck" in one for one in rolls)


NAMES = st.lists(st.sampled_from([*Counter(COPIES).elements()]), max_size=6)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(NAMES, NAMES, st.integers(0, 99))
def test_laying_out_pieces_makes_and_loses_none(tmp_path_factory, hand, top, seed):
    fitting = Counter(hand + top) <= Counter(COPIES)
    hand, top = (hand, top) if fitting else (["Crown"], ["Apple"])
    game = open_game(market(tmp_path_factory.getbasetemp() / "laying"))
    position = {"traders": {"2nd": {"hand": hand}}} | ({"deck": {"top": top}} if top else {})
    stage, entry = game.stage(game.ruleset(game.setup(3))), parse_document(as_yaml(position), "")
    at = stage.deal(seed, None, entry, True).position
    hands = [[card.name for card in trader.hand] for trader in at.traders]
    deck = [card.name for card in reversed(at.deck)]
    assert (hands[1], deck[: len(top)]) == (hand, top)
    assert Counter(deck + [name for own in hands for name in own]) == COPIES
    assert len(hands[0]) == len(hands[2]) == 2 or len(hand + top) > sum(COPIES.values()) - 4


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text(st.characters(categories=("L", "N", "P", "S"), max_codepoint=0x24F), min_size=1))
def test_any_name_is_read_back_as_it_was_written(name):
    assert parse_document(as_yaml({"a": [name]}), "").as_typed() == {"a": [name]}


@pytest.mark.parametrize("name", game_names())
def test_the_worked_examples_of_the_shipped_rulebooks_hold(name):
    game = open_game(name)
    examiner = Examiner(game, examples_files(game, ROOT / "sim" / name), {})
    assert (examiner.faults(), examiner.count > 0) == ([], True)


@pytest.mark.parametrize("kind", sorted(path.parent.name for path in GENRES.glob("*/game.py")))
def test_each_kind_of_new_game_passes_its_examples(tmp_path, kind):
    evenhand(tmp_path, "init", ".", "--new-game", "mine", "--like", kind)
    assert "It passed" in evenhand(tmp_path, "check").stdout


def test_a_new_game_comes_with_one_page_that_needs_no_other(tmp_path):
    evenhand(tmp_path, "init", ".", "--new-game", "mine")
    page = (tmp_path / "WRITING_THE_RULES.md").read_text("utf-8")
    assert all(word in page for word in ("legal_actions", "Hidden(", "not_allowed", "rulings"))
    assert ".md)" not in page and ".md#" not in page  # noqa: PT018
    refusal = evenhand(tmp_path, "init", "b", "--new-game", "b", "--like", "trick", status=2)
    assert "Did you mean 'tricks'?" in refusal.stderr


def test_check_gives_its_faults_as_data(tmp_path):
    market(tmp_path, f"{PLAIN}examples:\n  x:\n    expect: {{round: 2}}\n")
    write(tmp_path / "crash.py", MARKET.replace("own.place += 1", "own.plaice += 1"))
    write(tmp_path / "loud.py", MARKET.replace("own.place += 1", "print('{')") + "print('}')")
    done = evenhand(
        tmp_path, "check", "market.py", "crash.py", "loud.py", "--format=json", status=2
    )
    wrong, crash, loud = json.loads(done.stdout)["studies"]
    assert [(x["file"], x["line"]) for x in wrong["faults"]] == [("market.examples.yaml", 4)]
    assert (
        crash["faults"][0]["line"]
        == MARKET.lstrip().split("\n").index(" " * 12 + "own.place += 1") + 1
    )
    assert (wrong["ok"], crash["ok"], loud["ok"]) == (False, False, True)


def test_a_run_plays_new_examples_though_it_has_all_its_games(tmp_path):
    market(tmp_path)
    write(tmp_path / "study.yaml", "game: market.py\nplayers: 2\ngames: 4\nlineups: {r: [random]}")
    evenhand(tmp_path, "run")
    market(tmp_path, "examples: {x: {expect: {round: 2}}}")
    assert "the round should be 2, but is 1" in evenhand(tmp_path, "run", status=1).stderr
