"""The edits to mypyc's C. Whole games check the outcome: see test_every_game.py."""

import subprocess
import sys

import pytest

from evenhand import builds
from evenhand.compile import c_edits

SOURCE = """
from librt.vecs import vec
from mypy_extensions import i64

class Card:
    def __init__(self) -> None:
        self.cost: i64 = 0
        self.costs = vec[i64]()
        self.others: list[Card] = []

def only_reads(card: Card, place: i64) -> float:
    total: i64 = 3
    for cost in card.costs:
        total += cost + card.others[place].cost + card.costs[place]
    card.cost = total
    return float(total)

def calls_a_reader(card: Card) -> float:
    other = card.others[card.cost]
    return only_reads(other, 0)

def lets_go(card: Card, others: list[Card]) -> i64:
    other = card.others[card.cost]
    card.others = others
    return other.cost

def calls_one_that_lets_go(card: Card) -> i64:
    other = card.others[card.cost]
    return lets_go(card, other.others) + other.cost

def stores_in_a_vec(cards: vec[Card], card: Card) -> i64:
    other = cards[0]
    cards[0] = card
    return other.cost

def calls_python(card: Card) -> i64:
    other = card.others[card.cost]
    card.others.clear()
    return other.cost

def hands_back(card: Card) -> Card:
    return card.others[card.cost]
"""


@pytest.fixture(scope="module")
def c_text(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c")
    (folder / "sample.py").write_text(SOURCE)
    script = "from mypyc.build import mypycify; mypycify(['sample.py'], separate=True)"
    subprocess.run([sys.executable, "-I", "-c", script], cwd=folder, check=True)
    return next((folder / "build").rglob("__native*.c")).read_text()


def body(text, name):
    return next(b for _, full, _, b in c_edits.FUNCTION.findall(text) if full.endswith(name))


def edited(text):
    return c_edits.borrow_where_safe(c_edits.cast_to_float(text))


@pytest.mark.parametrize(
    ("edit", "before", "after"),
    [
        (c_edits.cast_to_float, "CPyFloat_FromTagged", "(double)cpy_r_total"),
        (c_edits.hint_at_branches, None, "if (likely(cpy_r_r"),
    ],
)
def test_each_edit_finds_what_the_pinned_mypyc_writes(c_text, edit, before, after):
    old, new = body(c_text, "only_reads"), body(edit(c_text), "only_reads")
    assert before is None or (before in old and before not in new)
    assert after is None or new.count(after) > old.count(after)


@pytest.mark.parametrize("name", ["only_reads", "calls_a_reader"])
def test_a_function_that_can_free_nothing_counts_no_references(c_text, name):
    assert "DECREF" in body(c_text, name)
    assert "DECREF" not in body(edited(c_text), name)
    assert "GetItemInt64(" not in body(edited(c_text), name)


@pytest.mark.parametrize(
    "name",
    ["___lets_go", "calls_one_that_lets_go", "stores_in_a_vec", "calls_python", "hands_back"],
)
def test_any_other_function_keeps_counting(c_text, name):
    assert body(c_edits.borrow_where_safe(c_text), name) == body(c_text, name)


def test_the_switch_turns_the_edits_off_and_names_another_build(c_text, monkeypatch):
    name = builds.engine_name.__wrapped__()
    monkeypatch.setenv(builds.C_EDITS, "cast")
    assert c_edits.edit(c_text, c_text) == c_edits.cast_to_float(c_text) != c_text
    monkeypatch.setenv(builds.C_EDITS, "0")
    assert c_edits.edit(c_text, c_text) == c_text
    assert builds.engine_name.__wrapped__() != name


@pytest.mark.parametrize("tool", ["mypy", "librt", "machine"])
def test_an_upgrade_or_another_machine_names_another_build(monkeypatch, tool):
    name, version = builds.engine_name.__wrapped__(), builds.version
    monkeypatch.setattr(builds, "version", lambda one: "99" if one == tool else version(one))
    if tool == "machine":
        monkeypatch.setattr(builds.platform, "machine", lambda: "other")
    assert builds.engine_name.__wrapped__() != name
