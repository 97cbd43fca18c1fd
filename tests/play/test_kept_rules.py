"""A game keeps the rules that it was played under, unless the person carries it over."""

import shutil

import pytest

from evenhand.loading import importer
from evenhand.play.session import Session
from evenhand.play.venue import Venue
from evenhand.workflow.planning import read_studies
from tests.driving import ROOT, write
from tests.play.test_sessions import TAKING, Table

READING = TAKING.replace("action[1])", 'action[1] * int(open("n.txt").read()))')
EDITS = {
    "code": ("g.py", READING.replace("action[1] *", "(4 - action[1]) *")),
    "data": ("n.txt", "-1"),
    "switch": ("a.yaml", "game: g.py\nrules: {starting_score: 9}"),
    "variant": ("a.yaml", "game: g.py\nvariants: {other: {rules: {starting_score: 1}}}"),
}


@pytest.fixture
def table(tmp_path):
    write(tmp_path / "n.txt", "1")
    return Table(tmp_path, READING)


def edited(table, edit):
    write(table.folder / EDITS[edit][0], EDITS[edit][1])
    table.restart()


@pytest.mark.parametrize("edit", EDITS)
def test_a_finished_game_reopens_as_it_ended(table, edit):
    table.finish()
    stored = table.stored()
    edited(table, edit)
    assert table.view["outcome"]["headline"] == "The 2nd seat wins, 9 to 3."
    assert table.client.get("/games/1/replay").status_code == 200
    assert table.post("retry").status_code == 409
    assert table.stored() == stored
    assert not table.record().playtests


@pytest.mark.parametrize("edit", EDITS)
def test_a_half_played_game_goes_on_under_its_own_rules_and_is_no_playtest_of_the_new(table, edit):
    table.send("move")
    edited(table, edit)
    assert (table.view["scores"], table.view["can_carry_over"]) == ([1, 3], True)
    table.finish()
    assert table.view["scores"] == [3, 9]
    assert not table.record().playtests
    write(table.folder / "n.txt", "1")
    write(table.folder / "g.py", READING)
    write(table.study, "game: g.py")
    table.restart()
    assert [play.scores for play in table.record().playtests] == [[3, 9]]


def test_a_file_that_is_edited_in_the_middle_of_a_game_does_not_reach_it(table):
    table.send("move")
    write(table.folder / "n.txt", "100")
    table.finish()
    assert table.view["scores"] == [3, 9]


@pytest.mark.parametrize(
    "reading", ['open("{}/n.txt").read()', """open(f"{}/{{'n'}}.txt").read()""", "N"]
)
def test_a_file_that_is_named_by_its_full_path_is_kept_too(tmp_path, reading):
    write(file := tmp_path / "elsewhere/n.txt", "1")
    code = READING.replace('open("n.txt").read()', reading.format(file.parent))
    table = Table(tmp_path / "desk", f"N = open({str(file)!r}).read()\n{code}")
    table.send("move")
    write(file, "100")
    table.restart()
    table.finish()
    assert table.view["scores"] == [3, 9]


def test_a_game_that_is_carried_over_takes_the_new_rules_and_is_no_playtest(table):
    table.send("move")
    edited(table, "code")
    assert table.send("retry")["scores"] == [3, 1]
    table.finish()
    assert not table.record().playtests
    assert "was carried over from earlier rules: game 1" in table.record().readings[-1]


def test_a_shipped_game_keeps_its_components(tmp_path):
    study = write(tmp_path / "a.yaml", "game: london\nplayers: 2")
    number = Venue(study, tmp_path).new_game("baseline", ["", ""], 1)
    before = Session(Venue(study, tmp_path), number).game.draw(0)
    write(study, "game: london\nplayers: 2\nedit: {boroughs: {City: {name: Town}}}")
    assert Session(Venue(study, tmp_path), number).game.draw(0) == before


def test_a_renamed_study_takes_its_games_along_and_says_so(table):
    table.finish()
    study = table.study.rename(table.folder / "b.yaml")
    record = read_studies([study], None, table.folder / "results")["b"]
    assert [play.scores for play in record.playtests] == [[3, 9]]
    assert any("Took in 1 saved game" in line for line in record.readings)
    assert Venue(study, table.folder / "results").new_game("baseline", ["", ""], 1) == 2


def test_no_study_takes_the_games_of_one_that_is_still_there_or_of_another_game(table):
    table.finish()
    results, other = table.folder / "results", write(table.folder / "b.yaml", "game: g.py")
    assert not read_studies([other], None, results)["b"].playtests
    table.study.unlink()
    record = read_studies([write(other, "game: london")], None, results)["b"]
    assert not record.playtests
    assert any("Left out 1 saved game" in line for line in record.readings)


@pytest.fixture
def released(tmp_path):
    """A finished game and a half-played one, saved on Python 3.11. Never rewrite the archive."""
    shutil.unpack_archive(ROOT / "tests/stored/saved-games-1.tar.gz", tmp_path)
    return tmp_path


def view_of(folder, number):
    return Session(Venue(folder / "a.yaml", folder / "results"), number).view()


def test_a_releases_games_open_and_count_on_any_python(released):
    record = read_studies([released / "a.yaml"], None, released / "results")["a"]
    assert [play.scores for play in record.playtests] == [[2, 6]]
    assert [view_of(released, number).scores for number in (1, 2)] == [[2, 6], [3, 1]]


def test_a_releases_games_are_not_rewritten_by_an_edit(released):
    stored = [file.read_bytes() for file in sorted(released.glob("results/**/*.json"))]
    write(released / "g.py", (released / "g.py").read_text().replace('"low": 1', '"low": 5'))
    finished = view_of(released, 1)
    assert (finished.scores, finished.outcome.headline) == ([2, 6], "The 2nd seat won.")
    half = view_of(released, 2)
    assert (half.can_carry_over, half.offers) == (True, [])
    assert [file.read_bytes() for file in sorted(released.glob("results/**/*.json"))] == stored


@pytest.mark.parametrize("command", ["run", "play"])
def test_a_releases_games_get_a_copy_of_their_rules_without_being_opened(released, command):
    study, results = released / "a.yaml", released / "results"
    read_studies([study], None, results) if command == "run" else Venue(study, results)
    write(released / "g.py", (released / "g.py").read_text().replace('"low": 1', '"low": 5'))
    importer.forget_loaded_files()
    finished, half = view_of(released, 1), view_of(released, 2)
    assert (finished.outcome.headline, finished.fault) == ("The 2nd seat wins, 6 to 2.", "")
    assert (half.scores, half.can_carry_over, bool(half.offers)) == ([3, 1], True, True)
