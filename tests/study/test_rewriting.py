"""Writing keys into a study's text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.errors import InputError
from evenhand.study.rewriting import as_lines, with_keys_written
from evenhand.tables.document import parse_document

STEP = "variants:\n  new: {like: a, rules: {x: 2}}\nfocus: {variant: new}\ngames: 900\n"


@pytest.mark.parametrize(
    "text",
    [
        "game: g.py # one",
        "# one\ngame: g.py\ngames: 5 # two\nvariants: # three\n    a:\n        rules:\n"
        "            x: 1 # four\n\n# five\nlineups: {e: [random]}\n",
        "{game: g.py, variants: {a: {}}, # one\n games: 5}\n",
        "game: g.py\nvariants: {a: {},} # one\nfocus: {}\n",
        "game: g.py\nvariants: # one\nfocus:\n  variant: a # two\n  players: 2\n",
        "---\ngame: g.py\nvariants:\n  a: # one\n  b:\n    label: >-\n      東京 # text\n",
        "game: g.py\nvariants:\n  a: &same {rules: {x: 1}} # one\n  b: *same\n",
        "  game: g.py # one\n  variants:\n    a:\n      players:\n      - 3 # two\n...\n",
    ],
)
def test_a_step_is_added_and_every_comment_is_kept(text):
    written = with_keys_written(text, STEP, "s.yaml")
    before, after = (parse_document(one, "s.yaml").plain() for one in (text, written))
    assert after["variants"] == (before.get("variants") or {}) | {
        "new": {"like": "a", "rules": {"x": 2}}
    }
    assert (after["games"], after["focus"]["variant"]) == (900, "new")
    assert all(f"#{rest}" in written for line in text.split("\n") for rest in line.split("#")[1:])


def test_a_value_that_others_share_is_not_changed_for_them():
    text = "game: g.py\nlineups:\n  a: &same {bots: [x], games: 5}\n  b: *same\n"
    with pytest.raises(InputError, match="Add these lines"):
        with_keys_written(text, "lineups: {a: {games: 9}}", "s.yaml")


@given(st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), min_size=1))
def test_any_name_stays_the_text_that_it_is(name):
    lines = as_lines({"focus": {"variant": name}})
    typed = parse_document(f"variant: '{name.replace(chr(39), chr(39) * 2)}'", "s.yaml")
    written = with_keys_written("game: g.py\n", lines, "s.yaml")
    assert parse_document(written, "s.yaml").as_typed()["focus"] == typed.as_typed()


@pytest.mark.parametrize("text", ["", "just a word"])
def test_a_study_that_has_lost_its_keys_is_refused(text):
    with pytest.raises(InputError, match="no longer a study"):
        with_keys_written(text, STEP, "s.yaml")
