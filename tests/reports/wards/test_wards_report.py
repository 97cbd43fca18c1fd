import pytest

from reports.wards.diagrams import squares
from tests.driving import answers, evenhand, write

BOOK = "Is Wards play fairer than Standard Play, with 5 players?"
LAYOUTS = "variants: {grid: {rules: {layout: standard}}, ring: {}}"


@pytest.mark.parametrize(
    ("study", "judges_the_book"),
    [
        ("players: 2\ngames: 1\nrules: {layout: base}", False),
        (f"players: 5\ngames: 2\nkeep_events: 0\n{LAYOUTS}", True),
        (
            "players: 3\ngames: 3\nsweep: {ward_pawns: [1, 0, 2]}\nlineups: {a: [raider, novice]}",
            False,
        ),
    ],
)
@pytest.mark.slow
def test_any_study_gets_a_report(tmp_path, study, judges_the_book):
    write(tmp_path / "s.yaml", f"game: wards\n{study}")
    evenhand(tmp_path, "run")
    page = (tmp_path / "results/reports/s.html").read_text("utf-8")
    opening = list(answers(tmp_path, "s"))
    assert len(opening) >= 2
    assert (opening[0] == BOOK) == judges_the_book
    assert "reconstruction" in page


def test_a_diagram_is_drawn_as_it_is_typed():
    drawn = [(x / side, y / side, mark) for x, y, side, mark in squares(".x. / XWX")]
    assert drawn == [(0, -0.5, "X"), (-1, 0.5, "X"), (0, 0.5, "W"), (1, 0.5, "X")]
