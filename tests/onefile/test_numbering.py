from hypothesis import given
from hypothesis import strategies as st

from evenhand.onefile.numbering import UNKNOWN, Numbering

WORDS = st.text("ab", max_size=3)
ACTIONS = WORDS | st.tuples(WORDS, st.integers(-2, 130) | st.booleans() | WORDS)


@given(st.lists(ACTIONS, max_size=60))
def test_a_numbering_answers_as_a_dict_would(actions):
    numbering, plain = Numbering(), {}
    for action in actions * 2:
        assert numbering.look_up(action) == plain.get(action, UNKNOWN)
        numbering.numbers[action] = plain.setdefault(action, len(plain))
