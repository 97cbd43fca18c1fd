"""Logs of plays as apps export them, and as they come off a score pad."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.errors import InputError
from evenhand.study.reader import read_study
from evenhand.tables.sums import sum_of
from tests.driving import write

PAD = "play,player,gold,fame,loans,\n1,P,4,2,1,5\n1,Q,3,,0,3\n2,P,1,1,1,1\n2,Q,7,2,3,6"


@pytest.fixture
def read(tmp_path):
    def plays(text, more=""):
        write(tmp_path / "plays", text)
        study = f"game: london\nplayers: [2, 3]\nplaytests: {{file: plays, {more}}}"
        record = read_study(write(tmp_path / "study.yaml", study))
        return record.playtests, " ".join(record.readings)

    return plays


def export(*plays):
    games = [{"id": 1, "name": "London"}, {"id": 2, "name": "Chess"}]
    players = [{"id": n, "name": name} for n, name in enumerate("PQR", 1)]
    return json.dumps({"games": games, "players": players, "plays": plays})


def play(*scores, game=1, **more):
    own = [{"playerRefId": n, "winner": False, **score} for n, score in enumerate(scores, 1)]
    return {"gameRefId": game, "playerScores": own, **more}


def test_bg_stats_json_is_read_from_whoever_began(read):
    plays, said = read(
        export(
            play({"score": "4+2*3", "winner": True}, {"score": "5", "startPlayer": True}),
            play({"score": "1"}, {"score": "0"}, game=2),
            play({"score": "1"}, {"score": "2"}, ignored=True),
            play(
                {"score": 1, "seatOrder": 1},
                {"score": 2, "seatOrder": 3, "startPlayer": True},
                {"score": 3, "seatOrder": 2, "winner": True},
            ),
            play({"score": ""}, {"winner": True}),
        )
    )
    assert [(own.scores, own.wins, own.seated) for own in plays] == [
        ([5, 10], [0, 1], True),
        ([2, 1, 3], [0, 0, 1], True),
        ([None, None], [0, 1], False),
    ]
    assert "Left out 1 play of other games" in said


@pytest.mark.parametrize("text", ['{"plays": 3}', export(play({}, {}))[:-9]])
def test_other_json_is_named(read, text):
    with pytest.raises(InputError, match="is not an export of BG Stats, or is damaged"):
        read(text)


def test_bg_stats_csv_is_read_though_its_seats_are_all_nought(read):
    plays, _ = read("""
        uuid,playerRefId,score,winner,startPlayer,seatOrder,rank,startPosition
        x9,4,3,false,false,0,0,
        x9,5,6,true,true,0,0,
        y8,4,,false,true,0,2,
        y8,5,,true,false,0,1,
    """)
    assert [(own.scores, own.wins) for own in plays] == [([6, 3], [1, 0]), ([None, None], [0, 1])]


@pytest.mark.parametrize(
    ("score", "scores"),
    [
        ("F", [[5, 3], [1, 6]]),
        ("gold + fame - loans", [[5, 3], [1, 6]]),
        ("[gold, fame]", [[6, 3], [2, 9]]),
        ("C + D", [[6, 3], [2, 9]]),
    ],
)
def test_a_score_may_be_a_column_with_no_heading_or_a_sum(read, score, scores):
    assert [own.scores for own in read(PAD, f"columns: {{score: {score}}}")[0]] == scores


def test_a_pad_with_no_score_is_told_both_ways_out(read):
    with pytest.raises(InputError, match=r"\{score: F\}.*\{score: gold \+ fame \+ loans\}"):
        read(PAD)


@given(st.lists(st.integers(-999, 999), min_size=1, max_size=6))
def test_a_score_that_is_written_in_parts_is_their_sum(parts):
    assert int(sum_of(" ".join(f"{part:+}" for part in parts))) == sum(parts)


@pytest.mark.parametrize("cell", ["8ish", "eight", "8 or 9", "#REF!"])
def test_one_bad_score_costs_only_that_plays_scores(read, cell):
    rows = f"a,1,9,x\na,2,5,\nb,1,{cell},x\nb,2,6,\nc,1,4,\nc,2,11,x"
    plays, said = read(f"game,seat,score,won\n{rows}")
    assert [own.wins for own in plays] == [[1, 0], [1, 0], [0, 1]]
    assert [own.scores for own in plays] == [[9, 5], [None, 6], [4, 11]]
    assert "Could not read 'score' in row 4" in said
    assert "left out of the scores: game 'b'" in said


def test_a_column_that_is_mostly_unreadable_is_refused(read):
    with pytest.raises(InputError, match=r"row 2.*not a number"):
        read("game,seat,score\na,1,good\na,2,bad\nb,1,fair\nb,2,3")


@pytest.mark.parametrize("total", ["Total,,,6,20", "Average,,,1.5,5", ",,Sum,6,20"])
def test_a_total_is_left_out_and_named(read, total):
    rows = "1 May,a,P,1,3\n1 May,a,Q,2,4\n2 May,b,Q,1,5\n2 May,b,P,2,8"
    plays, said = read(f"date,game,player,seat,score\n{rows}\n{total}")
    assert [own.scores for own in plays] == [[3, 4], [5, 8]]
    assert "Left out row 6 as a comment or a total" in said


def test_a_column_that_looks_like_the_seats_is_pointed_out(read):
    log = "play,player,Chair,score\n1,P,2,7\n1,Q,1,4\n2,P,1,5\n2,Q,2,6"
    assert "write {file: plays, columns: {seat: Chair}}" in read(log)[1]
    plays, said = read(log, "columns: {seat: Chair}")
    assert [own.scores for own in plays] == [[4, 7], [5, 6]]
    assert "looks like" not in said


@pytest.mark.parametrize("nought", ["0", "0.0"])
def test_seats_that_nobody_noted_do_not_part_a_play(read, nought):
    rows = f"a,P,3,no,{nought}\na,Q,6,yes,{nought}\nb,P,1,no,2\nb,Q,2,no,1"
    plays, _ = read(f"uuid,player,score,startPlayer,seatOrder\n{rows}")
    assert [own.scores for own in plays] == [[6, 3], [2, 1]]


@pytest.mark.parametrize("last", ["2\nMore next week", ""])
def test_a_note_or_a_missing_seat_does_not_make_titles_of_the_plays_names(read, last):
    rows = f"1 May,one,3,1\n1 May,one,4,2\n2 May,two,5,1\n3 May,two,8,{last}"
    assert [own.scores for own in read(f"date,game,score,seat\n{rows}")[0]] == [[3, 4], [5, 8]]


@pytest.mark.parametrize(
    ("cell", "score"),
    [("1\u202f200", 1200), ("-12 000,5", -12000.5), ("\uff14\uff0e\uff15", 4.5), ("1 1/2", 1.5)],
)
def test_a_score_is_read_however_its_digits_are_set(read, cell, score):
    assert read(f"seat;score\n1;{cell}\n2;0")[0][0].scores == [score, 0]


@pytest.mark.parametrize(
    "log",
    [
        "game,player,seat,score\n1,P,1,3\n1,Q,2,4\n1,Total,,7\n2,P,1,5\n2,Q,2,9\n2,Total,,14",
        "game,player,score\n1,P,3\n1,Q,4\n1,Average,3.5\n2,Suma,5\n2,Q,9\n2,Average,7",
        "game,P1 score,P2 score\n1,3,4\n2,5,9\n,8,13\n,4,6.5",
        "game,P1 score,P2 score\n1,3,4\n2,5,9\nWins,0,2\nBest,5,9\nMedian,4,6.5",
        'date,player,score\n1 May,P,3\n",Q,4\n2 May,P,5\n",Q,9',
    ],
)
def test_no_summary_becomes_a_play_and_no_typed_ditto_swallows_one(read, log):
    assert [own.scores for own in read(log)[0]] == [[3, 4], [5, 9]]


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ("c,P,1,1\nc,Q,2,2\nc,R,2,9", "'c' has the seats [1, 2, 2]"),
        ("c,P,1,1\nc,Q,3,2", "'c' has the seats [1, 3]"),
        ("c,P,1,1,dearr\nc,Q,2,2,dearr", "unknown variant 'dearr'"),
        (",boats felt too strong,,", "Left out row 6"),
    ],
)
def test_a_play_that_makes_no_sense_is_named_and_the_rest_are_read(read, rows, named):
    sound = "a,P,1,3\na,Q,2,4\nb,P,1,5\nb,Q,2,9"
    plays, said = read(f"game,player,seat,score,variant\n{sound}\n{rows}")
    assert [own.scores for own in plays] == [[3, 4], [5, 9]]
    assert named in said


def test_a_mistyped_date_does_not_part_a_play(read):
    rows = "1 May,7,1,3,\n1 Mya,7,2,4,won on tiebreak\n1 May,7,3,4,\n2 May,7,1,1,\n2 May,7,2,2,"
    plays, _ = read(f"date,game,seat,score,won\n{rows}")
    assert [(own.scores, own.wins) for own in plays] == [([3, 4, 4], [0, 1, 0]), ([1, 2], [0, 1])]
