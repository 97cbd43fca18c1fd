"""An edit to any file that a game or a bot may read has its games played again."""

import os
import sqlite3
import threading
from contextlib import closing

import pytest

from evenhand.errors import AuthorError
from evenhand.loading import importer
from evenhand.loading.sources import Sources
from evenhand.study.reader import read_study
from evenhand.workflow.diagnosis import Diagnosis
from tests.driving import evenhand, query, write
from tests.onefile.sources import play, write_game

TOP = "import json, os\nfrom pathlib import Path\nHERE = Path(__file__).parent\n"
NAMED_IN_PARTS = 'import polars; N, END = "n", "csv"'
BY_POLARS = 'polars.read_csv("vsc.n"[::-1], has_header=False).item()'
BOT = """
from evenhand import Bot

class Mine(Bot):
    def choose(self, view, actions):
        return actions[int(open("pick.txt").read()) % 2]
"""


def keys(folder, more=""):
    importer.forget_loaded_files()
    study = write(folder / "study.yaml", f"game: g.py\n{more}")
    return [cell.key for cell in read_study(study).cells]


def scoring(folder, points, top=""):
    """Each seat scores `points` three times."""
    return write_game(folder, top=TOP + top, apply=f'self.change("score", int({points}))')


def score(game):
    importer.forget_loaded_files()
    return play(game, "random", "random")[0].total(0, 0)


@pytest.mark.parametrize(
    ("points", "top", "file"),
    [
        ('(HERE / "n.txt").read_text()', "", "n.txt"),
        ('open("n.txt").read()', "", "n.txt"),
        ("N", 'N = open("n.txt").read()', "n.txt"),
        ('open("points").read()', "", "points"),
        ('open(f"level_{self.players}.txt").read()', "", "level_2.txt"),
        ('open(os.path.join("data", str(self.players))).read()', "", "data/2"),
        ('next(HERE.glob("*.dat")).read_text()', "", "any.dat"),
        ('(HERE.parent / "common/n.txt").read_text()', "", "../common/n.txt"),
        ("N", 'import polars\nN = polars.read_csv("n.csv", has_header=False).item()', "n.csv"),
        ("duckdb.sql(\"FROM read_csv('n.csv')\").fetchall()[0][0]", "import duckdb", "n.csv"),
        ("fetch()", 'def fetch(): return inner()\ninner = lambda: open("n").read()', "n"),
        ("Deck().n", 'class Deck:\n def __init__(self): self.n = open("n").read()', "n"),
        ("grab(FILE)", 'from numpy import loadtxt as grab\nFILE = "n"', "n"),
        ('polars.read_csv(f"{N}.{END}", has_header=False).item()', NAMED_IN_PARTS, "n.csv"),
        ("N", f"import polars\nN = {BY_POLARS}", "n.csv"),
        ('open("n.log").read()', "", "n.log"),
        ('os.popen("cat n.txt").read()', "", "n.txt"),
        ('numpy.loadtxt(HERE / "n.txt")', "import numpy", "n.txt"),
    ],
)
def test_a_file_counts_however_and_whenever_it_is_read(tmp_path, points, top, file):
    game = scoring(desk := tmp_path / "desk", points, top)
    write(desk / file, "1\n")
    before = keys(desk)
    assert score(game) == 3
    write(desk / "notes.md", "Nothing reads this.")
    assert keys(desk) == before
    write(desk / file, "2\n")
    assert keys(desk) != before
    assert score(game) == 6


def test_a_method_that_reads_nothing_is_not_slowed_by_being_followed(tmp_path):
    top = 'import numpy\nDATA = json.load(open("n.json"))'
    write(tmp_path / "n.json", "1")
    game = write_game(tmp_path, top=TOP + top, set_up='open("n.json")', apply="numpy.sqrt(DATA)")
    methods = vars(importer.load(Sources(game)).G)
    assert [name for name in methods if hasattr(methods[name], "__wrapped__")] == ["set_up"]


def test_reading_a_file_is_not_taken_for_state_that_games_share(tmp_path):
    write(tmp_path / "n.txt", "1")
    diagnosis = Diagnosis([Sources(game := scoring(tmp_path, 'open("n.txt").read()'))], [])
    play(game, "random", "random")
    assert not diagnosis.shared_state()


def test_a_file_that_only_a_rare_position_reads_counts(tmp_path):
    scoring(tmp_path, 'open("rare.txt").read() if self.turns > 99 else 1')
    write(tmp_path / "rare.txt", "1")
    before = keys(tmp_path)
    write(tmp_path / "rare.txt", "2")
    assert keys(tmp_path) != before


@pytest.mark.parametrize(
    ("listing", "file"),
    [("os.listdir(HERE)", "deck2"), ('[*(HERE / "art").iterdir()]', "art/b.png")],
)
def test_a_new_file_counts_in_a_folder_that_is_listed(tmp_path, listing, file):
    scoring(tmp_path, f"len({listing})", 'OTHER = "n.txt"')
    for name in ("n.txt", "art/a.png"):
        write(tmp_path / name, "1")
    before = keys(tmp_path)
    write(tmp_path / file, "")
    assert keys(tmp_path) != before


def test_a_method_called_walk_lists_nothing(tmp_path):
    scoring(tmp_path, "Pawn().walk()", "class Pawn:\n def walk(self): return 1")
    before = keys(tmp_path)
    write(tmp_path / "to do.txt", "More cards")
    assert keys(tmp_path) == before


def test_a_database_counts(tmp_path):
    scoring(tmp_path, 'sqlite3.connect("n.db").execute("SELECT 1").fetchone()[0]', "import sqlite3")
    found = set()
    for table in "ab":
        with closing(sqlite3.connect(tmp_path / "n.db")) as db:
            db.execute(f"CREATE TABLE {table} (n)")
        found.add(keys(tmp_path)[0])
    assert len(found) == 2


def test_a_variable_of_the_environment_counts(tmp_path, monkeypatch):
    scoring(tmp_path, 'os.environ.get("BONUS", 1)')
    before = keys(tmp_path)
    monkeypatch.setenv("BONUS", "2")
    assert keys(tmp_path) != before


def test_a_bots_file_counts_only_for_that_bots_games(tmp_path):
    write_game(tmp_path)
    write(tmp_path / "mine.py", BOT)
    lineups = "lineups: {a: [random], b: [mine.py]}"
    write(tmp_path / "pick.txt", "0")
    before = keys(tmp_path, lineups)
    write(tmp_path / "pick.txt", "1")
    assert [new == old for new, old in zip(keys(tmp_path, lineups), before, strict=True)] == [
        True,
        False,
    ]


def test_a_trace_that_the_code_only_writes_does_not_count(tmp_path):
    game = scoring(tmp_path, 'open("data/trace.txt", "a").write("x")', 'DATA = "data"')
    write(tmp_path / "data/n.txt", "1")
    before = keys(tmp_path)
    score(game)
    assert (tmp_path / "data/trace.txt").read_text() == "x" * 6
    assert keys(tmp_path) == before


def test_a_file_that_is_read_in_play_but_never_named_is_refused(tmp_path):
    write(tmp_path / "n.txt", "1")
    game = scoring(tmp_path, 'open("txt.n"[::-1]).read()')
    with pytest.raises(AuthorError, match=r"reads .*n\.txt during play.*DATA = 'n\.txt'"):
        score(game)
    assert score(scoring(tmp_path, 'open("txt.n"[::-1]).read()', "DATA = 'n.txt'")) == 3


@pytest.mark.parametrize(
    ("points", "top"),
    [
        (BY_POLARS, "import polars"),
        ('polars.read_csv(source=[HERE / "vsc.*"[::-1]]).width', "import polars"),
        ("duckdb.sql(\"'vsc.n' MORF\"[::-1]).fetchall()[0][0]", "import duckdb"),
        ('linecache.getline(str(HERE / "vsc.n"[::-1]), 1)', "import linecache"),
        ('odd(str(HERE / "vsc.n"[::-1]), 1)', "import linecache as x\nodd = x.getline"),
    ],
)
def test_a_file_that_is_never_named_is_refused_whichever_library_reads_it(tmp_path, points, top):
    write(tmp_path / "n.csv", "1\n")
    with pytest.raises(AuthorError, match=r"reads .*n\.csv during play"):
        played_and_checked(scoring(tmp_path, points, top))
    assert played_and_checked(scoring(tmp_path, points, f"{top}\nDATA = 'n.csv'")) == 3


def played_and_checked(game):
    points = score(game)
    importer.require_named_files()
    return points


def test_code_that_writes_may_keep_a_log_but_not_read_one(tmp_path):
    top = 'def note(file): return open(file, "a").write("x")'
    game = scoring(tmp_path, 'note("trace.log")', top)
    before = keys(tmp_path)
    assert played_and_checked(game) == 3
    assert keys(tmp_path) == before
    with pytest.raises(AuthorError, match=r"trace\.log during play.*another ending"):
        score(scoring(tmp_path, 'len(open("trace.log").read())', top))


def test_a_module_that_play_imports_is_not_taken_for_state_that_games_share(tmp_path):
    write(tmp_path / "late.py", "N = 1")
    game = scoring(tmp_path, "fetch()", "def fetch():\n import late\n return late.N")
    diagnosis = Diagnosis([Sources(game)], [])
    play(game, "random", "random")
    assert not diagnosis.shared_state()


def test_what_another_thread_opens_meanwhile_is_not_the_games(tmp_path):
    """The import waits until the other thread has read its file."""
    other = write(tmp_path / "elsewhere/status.json", "{}")
    os.mkfifo(gate := tmp_path / "gate")
    game = scoring(tmp_path, "1", 'open("gate").read()')

    def meanwhile():
        with gate.open("w"):
            other.read_text()

    (thread := threading.Thread(target=meanwhile)).start()
    assert importer.data_of(Sources(game)) == set()
    thread.join()


@pytest.mark.slow
def test_a_run_never_mixes_two_versions_of_a_file(tmp_path):
    """The run is begun in another folder, and at first the import is slow too."""
    slow = 'import time; time.sleep(1.1 if open("n.json").read() == "1" else 0)'
    scoring(desk := tmp_path / "desk", 'json.load(open("n.json"))', slow)
    write(desk / "study.yaml", "game: g.py\ngames: 4\nlineups: {a: [random]}")
    for points, games in ((1, 4), (2, 8)):
        write(desk / "n.json", str(points))
        evenhand(tmp_path, "run", "desk/study.yaml", "--games", games)
        scores = query(tmp_path, "SELECT score, count(*) FROM seats GROUP BY ALL")
        assert scores == [(3 * points, 2 * games)]
