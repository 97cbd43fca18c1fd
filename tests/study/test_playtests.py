import pytest

from evenhand.errors import InputError
from evenhand.study.reader import read_study
from tests.documents import blocks
from tests.driving import evenhand, query, write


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
        ("x,1,5,", "has 1 player,"),
        ("x,1,5,a\nx,2,5,b", "several variants"),
        ("x,1,5,c\nx,2,5,c", "unknown variant"),
        ("x,1,five,\nx,2,six,\ny,1,two,\ny,2,5,", "not a number"),
    ],
)
def test_a_bad_file_is_refused_by_row(read, rows, expected):
    with pytest.raises(InputError, match=rf"plays\.csv, row 2.*{expected}"):
        read(f"game,seat,score,variant\n{rows}")


BGG = "play ID,game name," + ",".join(
    f"player {n} {part}"
    for n in (1, 2, 3)
    for part in ("username", "name", "startposition", "color", "score", "new", "rating", "win")
)


@pytest.mark.parametrize(
    "text",
    [
        "play,seat,player,score,win\n7,2,P,3,1\n7,1,Q,5,",
        "Game,Turn order,Points,Result\nx,2nd,3,Win\n,1st,5,Loss",
        "game,seat,score,place\nx,1,5,2\nx,2,3,1",
        "game,seat,name,score,winner\nx,1,Q,5,P\nx,2,P,3,P",
        "game,seat,score,winner\nx,1,5,\nx,2,3,TRUE",
        "game,seat,score,won\nx,1,5,\nx,,3,x",
        f"{BGG}\n7,London,p,P,2,red,3,0,0,1,,Q,1,,5,0,0,0,,,,,,0,0,0",
        "Date,P1 score,P2 score,Winner\n1 May,5,3,2",
        "play id,player,score,winner,start player\n1,P,3,1.0,0\n1,Q,5,0.0,1",
        "Player 1,Points,Player 2,Points,Winner\nQ,5,P,3,P\nAverage score,5,,3,",
        "Name,P1 score,P2 score,Winner\nTest A,5,3,2",
        "player,game,seat,score,won,title,play\nSuma,1,1,5,,Cook,a\nAl,1,2,3,x,Thief,b",
        f"{BGG}\n6,Root,,P,Cats,,Dom\n7,London,,P,1,,5,0,0,0,,Q,2,,3,0,0,1",
        "Player 1,Score 1,Player 2,Score 2,First player,Winner\nP,3,Q,5,Q,P",
    ],
)
def test_one_play_as_people_log_it(read, text):
    (play,) = read(text)
    assert (play.scores, play.wins, play.seated) == ([5, 3], [0, 1], True)


def test_a_play_counts_for_what_it_tells(tmp_path):
    write(tmp_path / "plays.csv", """
        game,player,seat,score,won
        no scores,P,1,,x
        no scores,Q,2,,
        no seats,P,,4,
        no seats,Q,,4.5,
        nothing,P,1,,
        nothing,Q,2,,
        alone,P,1,9,
    """)  # fmt: skip
    write(tmp_path / "study.yaml", "game: london\nplayers: 2\ngames: 10\nplaytests: plays.csv")
    said = evenhand(tmp_path, "run").stderr
    assert "7 rows, 3 plays" in said
    assert all(f"'{name}'" in said for name in ("no scores", "no seats", "nothing", "alone"))
    assert query(tmp_path, "SELECT playtest, seat, score, win FROM playtests ORDER BY ALL") == [
        ("no scores", 0, None, 1), ("no scores", 1, None, 0), ("no seats", None, 4, 0),
        ("no seats", None, 4.5, 1), ("nothing", 0, None, None), ("nothing", 1, None, None),
    ]  # fmt: skip
    shares = "SELECT estimate, n FROM findings WHERE metric = 'playtest_seat_win_share'"
    assert query(tmp_path, f"{shares} ORDER BY subject") == [(1, 1), (0, 1)]
    places = "SELECT subject FROM findings WHERE metric = 'playtest_score_place' ORDER BY ALL"
    assert query(tmp_path, places) == [("all games",), ("game no seats",)]


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("game,seat,score,won\na,1,0,x\na,2,0,x\nb,1,0,\nb,2,0,", [True, False]),
        ("game,seat,won\na,1,yes\na,2,\nb,1,no\nb,2,\nc,1,\nc,2,", [True, False, None]),
        ("date,result\n1 May,Win\n1 May,Loss\n1 May,Loss", [True, False, False]),
        ("date,game,players,result\n1,Guild Party,2,Win\n2,Guild Party,2,Loss", [True, False]),
        ("name,players,result\nA,2,Lost (goblins)\nB,2,Win\nC,2,Draw", [False, True, None]),
        ("game,won\n1,x\n2,?\n3,", [True, None, False]),
        ("game,players,won\na,2,\nb,2,x", [False, True]),
        (f"{BGG}\n1,G,,P,,,,0,0,0,,Q,,,,0,0,0\n2,G,,P,,,,0,0,1,,Q,,,,0,0,1", [False, True]),
    ],
)
def test_a_co_operative_log_keeps_its_losses(tmp_path, text, results):
    write(tmp_path / "plays.csv", text)
    study = write(tmp_path / "study.yaml", "game: guild_party\nplayers: 2\nplaytests: plays.csv")
    assert [play.won for play in read_study(study).playtests] == results


@pytest.mark.parametrize(
    "text",
    [
        "date,game,player,score\n1/1,London,A,3\n1/1,London,B,4\n3/1,London,C,3\n3/1,London,D,9",
        "date,game,player,score\n1/1,1,A,3\n1/1,1,B,4\n3/1,1,C,3\n3/1,1,D,9",
        "#,player,score\n1,Alex,3\n1,Alex,4\n2,C,3\n2,D,9",
        "date,game,P1,P2\n1/1,London,3,4\n2/1,Azul,50,60\n3/1,London,3,9",
        "date,P1,P2\n1/1,3,4\n3/1,3,9\n,6,13",
        "player,score\nA,3\nB,4\n\nC,3\nA,9",
    ],
)
def test_rows_fall_into_the_right_plays(read, text):
    assert [play.scores for play in read(text)] == [[3, 4], [3, 9]]


def test_a_log_of_several_games_is_never_pooled(read, tmp_path):
    log = "play id,game name,score 1,score 2\n1,Chess,1,0\n2,Proto,7,8\n3,Chess,0,1"
    with pytest.raises(InputError, match="holds plays of 'Chess' and 'Proto'"):
        read(log)
    study = "game: london\nplayers: 2\nplaytests: {file: plays.csv, game: proto}"
    record = read_study(write(tmp_path / "study.yaml", study))
    assert [play.scores for play in record.playtests] == [[7, 8]]
    assert "Left out 2 rows of other games: 'Chess'" in record.readings[0]


def test_columns_named_for_people_can_be_stated(tmp_path):
    write(tmp_path / "plays.csv", "Ann,Ben\n4,6")
    columns = "{player 1 score: Ann, player 2 score: Ben, seat: none}"
    study = f"game: london\nplayers: 2\nplaytests: {{file: plays.csv, columns: {columns}}}"
    (play,) = read_study(write(tmp_path / "study.yaml", study)).playtests
    assert (play.scores, play.seated) == ([4, 6], False)


@pytest.mark.parametrize("text", blocks("docs/playtests.md", "csv"))
def test_the_documented_logs_tell_the_same_play(read, text):
    assert [(play.scores, play.wins) for play in read(text)] == [([41, 38], [1, 0])]
