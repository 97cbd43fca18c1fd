"""`focus`, `label` and `like`."""

import pytest

from evenhand.errors import InputError
from evenhand.study.reader import read_study
from evenhand.workflow.planning import read_studies
from tests.driving import write

THREE = "variants: {a: {}, b: {rules: {hand_limit: 5}}, c: {rules: {hand_limit: 6}}}"


def read(folder, text, games=None):
    return read_study(write(folder / "s.yaml", f"game: london\n{text}"), games)


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("", (4, "equals", "baseline", "")),
        ("lineups: {r: [random], m: [novice, standard], s: [standard]}", (4, "s", "baseline", "")),
        ("variants: {a: {}, b: {players: [2, 3]}}", (3, "equals", "b", "a")),
        (THREE, (4, "equals", "", "")),
        (f"{THREE}\nfocus: {{variant: c, players: 2}}", (2, "equals", "c", "a")),
        (f"{THREE}\nfocus: {{variant: a, against: c}}", (4, "equals", "a", "c")),
    ],
)
def test_the_focus_is_the_fullest_table_of_equals_unless_the_study_says(tmp_path, text, case):
    found = read(tmp_path, text).case
    assert (found.players, found.lineup, found.variant, found.against) == case


def test_a_variant_like_another_starts_from_it_and_is_not_swept(tmp_path):
    text = "variants: {new: {like: hand_limit=6, rules: {turn_draw: 2}}}"
    record = read(tmp_path, f"sweep: {{hand_limit: [5, 6]}}\n{text}")
    assert [one.name for one in record.variants] == ["hand_limit=5", "hand_limit=6", "new"]
    assert record.variant("new").rules == {"hand_limit": 6, "turn_draw": 2}
    assert record.rival("new") == "hand_limit=6"


def test_a_line_up_may_keep_to_some_variants_and_to_its_own_few_games(tmp_path):
    text = f"players: 2\n{THREE}\n"
    text += "lineups: {e: [standard], x: {bots: expert, variants: b, games: 4}}"
    slow = [cell for cell in read(tmp_path, text, 50).cells if cell.lineup == "x"]
    assert [(cell.variant, cell.games) for cell in slow] == [("b", 4)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("focus: {players: 5}", "line 2: .*write one of 2, 3, 4"),
        ("focus: {variant: basline}", "line 2: .*'baseline'"),
        ("focus: {variant: baseline, against: baseline}", "line 2: .*against itself"),
        ("focus: {measures: [scor]}", "line 2: unknown metric 'scor'.*'score'"),
        ("variants: {a: {}, b: {like: c}}", "line 2: unknown variant 'c'"),
        ("variants: {a: {label: x}, b: {label: x}}", "line 2: two variants have the label"),
        ("lineups: {e: {bots: standard, variants: [z]}}", "line 2: unknown variant 'z'"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, fault):
    path = write(tmp_path / "s.yaml", f"game: london\n{text}")
    with pytest.raises(InputError, match=fault):
        read_studies([path], None, tmp_path / "results")
