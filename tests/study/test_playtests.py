import pytest

from evenhand.sim.core.errors import InputError
from evenhand.study.reader import read_study
from tests.driving import write


@pytest.fixture
def read(tmp_path):
    study = "game: london\nplayers: [2, 3]\nvariants: {a: {}, b: {}}\nplaytests: plays.csv"

    def plays(text):
        write(tmp_path / "plays.csv", text)
        return read_study(write(tmp_path / "study.yaml", study)).playtests

    return plays


def test_seats_count_from_0_or_1_in_any_order_and_a_tie_shares_the_win(read):
    first, second = read("game,seat,score,variant\nx,2,-3,\nx,1,7,\ny,0,5,b\ny,2,5,b\ny,1,4,b")
    assert (first.variant, first.scores, first.wins) == ("a", [7, -3], [1, 0])
    assert (second.variant, second.scores, second.wins) == ("b", [5, 4, 5], [0.5, 0, 0.5])


def test_a_marked_winner_settles_a_tie(read):
    assert read("seat,score,won\n1,5,\n2,5,x")[0].wins == [0, 1]


def test_with_no_names_a_game_ends_when_a_seat_comes_round(read):
    assert [play.scores for play in read("seat,score\n1,1\n2,2\n3,3\n1,4\n2,5")] == [
        [1, 2, 3],
        [4, 5],
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("x,1,5,\nx,3,5,", r"has the seats \[1, 3\]"),
        ("x,1,5,", "has 1 players"),
        ("x,1,5,a\nx,2,5,b", "several variants"),
        ("x,1,5,c\nx,2,5,c", "unknown variant"),
        ("x,1,five,\nx,2,5,", "not a number"),
    ],
)
def test_a_bad_file_is_refused_by_row(read, rows, expected):
    with pytest.raises(InputError, match=rf"plays\.csv, row 2.*{expected}"):
        read(f"game,seat,score,variant\n{rows}")
