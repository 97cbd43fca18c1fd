"""A fingerprint changes with whatever code may do, and with nothing else."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.loading.essence import _form, essences

CAUGHT = """
def bonus():
    try:
        raise Bust({})
    except Bust as bust:
        return bust.args[0]
"""


def essence(*texts):
    return essences(dict(enumerate(texts)))[0]


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        (CAUGHT, "3", "4"),
        (CAUGHT, "'red'", "'blue'"),
        (CAUGHT, "points=3", "points=4"),
        ("raise Bust({})", "3", "4"),
        ("raise Bust(1) from {}", "a", "b"),
        ("def a():\n '{}'\nN = len(a.__doc__)", "x", "xx"),
        ("N = {}", "1", "1.0"),
        ("N = {}", "1", "True"),
        ("N = {}", "0", "None"),
        ("N = {}", "''", "b''"),
        ("N = {}", "'1'", "1"),
        ("N = f'{{x{}}}'", "!r", "!s"),
        ("N = f'{{x:{}}}'", "3", "4"),
        ("N = x[{}]", "1:", ":1"),
        ("from {} import x", ".", ".."),
    ],
)
def test_an_edit_that_play_can_see_counts(code, old, new):
    assert essence(code.format(old)) != essence(code.format(new))


def test_an_errors_words_count_only_if_some_file_may_catch_it():
    old, new = "raise ValueError('no cards')", "raise ValueError(f'no cards in {deck}')"
    assert essence(old) == essence(new)
    assert essence(old, CAUGHT.format(1)) != essence(new, CAUGHT.format(1))


def test_the_form_that_is_hashed_is_the_same_on_every_python():
    """Versions differ in how they quote an f-string, cut its text, and list a class's fields."""
    name = ["Name", {"id": "b"}]
    item = ["Subscript", {"slice": "'c'", "value": name}]
    spec = ["'>'", ["FormattedValue", {"conversion": -1, "value": name}]]
    value = ["FormattedValue", {"conversion": -1, "format_spec": spec, "value": item}]
    body = [["Expr", {"value": ["JoinedStr", ["'a\\u0870'", value]]}]]
    tree = ast.parse("""class A: f"a" "\u0870" f"{b['c']:>{b}}" "" """)
    assert _form(tree) == ["Module", {"body": [["ClassDef", {"body": body, "name": "A"}]]}]


@given(values=st.lists(st.integers() | st.text() | st.booleans() | st.none(), max_size=3))
def test_layout_and_comments_never_count_and_a_further_value_always_does(values):
    spread = "N = [  # Values.\n" + "".join(f"    ({value!a}),\n" for value in values) + "]"
    assert essence(f"N = {values!r}") == essence(spread) != essence(f"N = {[*values, None]!r}")
