"""`evenhand sql --chart` and `evenhand.chart`."""

import os
import re

import numpy as np
import pytest
from matplotlib.image import imread

import evenhand as library
from evenhand.errors import InputError
from evenhand.findings.rows import with_intervals
from tests.driving import evenhand

SEATS = (
    "SELECT game_id, seat, win AS value FROM seats JOIN games USING (game_id) WHERE lineup = "
    "'equals'"
)


@pytest.fixture
def db(shipped):
    with library.connect(shipped("london_poverty") / "results") as connection:
        yield connection


def test_rows_of_games_get_the_intervals_of_the_findings(db):
    frame, is_share = with_intervals(db.sql(SEATS))
    expected = db.sql(
        "SELECT subject::INT, variant, players, estimate, low, high, n FROM findings "
        "WHERE metric = 'seat_win_share' AND lineup = 'equals' ORDER BY ALL"
    ).fetchall()
    assert is_share
    assert frame.rows() == [pytest.approx(row) for row in expected]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (SEATS, ["1st seat, 2 players", "95% interval"]),
        ("SELECT variant, avg(rounds) AS rounds FROM games GROUP BY ALL", ["Rounds, by variant"]),
        ("SELECT score FROM seats", ["The spread of score"]),
        ("SELECT rounds, decisions FROM games", ["Decisions, by rounds"]),
        (
            "SELECT game_id, round, total AS value FROM ledgers_by_round WHERE ledger = "
            "'money' AND game_id IN (SELECT game_id FROM games WHERE lineup = 'equals')",
            ["Round"],
        ),
        ("FROM findings WHERE metric = 'seat_win_share' AND lineup = 'equals'", ["4th seat"]),
        (
            "SELECT 'a' AS x, unnest(['_<b>', '$1 $2']) AS variant, 1.5 AS n, unnest([1, 2]) "
            "|| 'x' AS y",
            ["_&lt;b&gt;", "$1 $2"],
        ),
    ],
)
@pytest.mark.parametrize("ending", ["svg", "html"])
def test_a_fitting_chart_names_the_game_and_its_placeholders(db, tmp_path, query, words, ending):
    library.chart(db.sql(query), file := tmp_path / f"chart.{ending}")
    text = " ".join(re.sub("<[^>]*>", " ", file.read_text("utf-8")).split())
    assert [word for word in [*words, "london", "placeholders"] if word not in text] == []


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ("SELECT variant FROM games", "no column of numbers"),
        ("SELECT 1 WHERE false", "no rows"),
        ("SELECT 7 AS game_id, 1 AS value", "not in the table games"),
        ("SELECT 'n' || range, range AS x FROM range(99)", "too many"),
    ],
)
def test_rows_that_make_no_chart_are_refused(db, tmp_path, query, fault):
    with pytest.raises(InputError, match=fault):
        library.chart(db.sql(query), tmp_path / "chart.png")
    assert not list(tmp_path.iterdir())


def test_the_command_writes_a_picture_but_never_over_a_file(shipped, tmp_path):
    asked = ("sql", SEATS, "--results", shipped("london_poverty") / "results", "--chart", "a.png")
    evenhand(tmp_path, *asked)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "--force" in evenhand(tmp_path, *asked, status=2).stderr


def picture(db, folder, label):
    library.chart(
        db.sql(f"SELECT '{label}' AS card, 1.5 AS worth"), file := folder / f"{label}.png"
    )
    return imread(file)


@pytest.mark.parametrize("labels", [("城堡", "磨坊"), ("กข", "คง"), ("🐉", "🏰")])
def test_a_picture_takes_each_letter_from_a_font_that_has_it(db, tmp_path, labels):
    """Boxes would make the two alike."""
    try:
        one, other = (picture(db, tmp_path, label) for label in labels)
    except InputError as lack:
        if os.environ.get("CI") or "No font" not in str(lack):
            raise
        pytest.skip(str(lack))
    assert not np.array_equal(one, other)


def test_a_letter_that_no_font_has_is_named(db, tmp_path):
    with pytest.raises(InputError, match="No font on this machine has"):
        picture(db, tmp_path, "\U0010fffd")


@pytest.mark.parametrize("numbers", ["[1e308, -1e308]", "[1e308, 1]", "[5e-324, 0]"])
@pytest.mark.parametrize("rest", ["", ", 'a' || x AS card", ", 2 AS y"])
def test_numbers_too_large_or_small_to_draw_are_named(db, tmp_path, numbers, rest):
    rows = db.sql(f"SELECT x{rest} FROM unnest({numbers}::DOUBLE[]) AS own(x)")
    with pytest.raises(InputError, match=r"The column 'x' reaches.*Scale it"):
        library.chart(rows, tmp_path / "a.png")
