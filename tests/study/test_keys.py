"""A cell's key covers what decides its games, and nothing else."""

import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import asdict

from evenhand.lab import PACKAGE
from evenhand.record import Cell
from evenhand.study import library
from evenhand.study.keys import HARMLESS, table_key
from evenhand.study.library import LEARNING, SEARCHING, deciding_files
from evenhand.study.reader import read_study
from evenhand.workflow.runs import Run
from tests.driving import environment, write
from tests.onefile.sources import play

PIG = """
from evenhand import Game
{imports}

class Pig(Game):
    actions = ["roll"]

    def legal_actions(self):
        return ["roll"]

    def apply(self, action):
        self.change("score", {points})
        self.finish()
"""
PRINT_KEYS = """
from pathlib import Path
from evenhand.study.reader import read_study
print(*[cell.key for cell in read_study(Path("study.yaml")).cells])
"""
PRINT_FILES_RUN = """
import sys
from pathlib import Path
from evenhand.engine.play import Batch
from evenhand.study.reader import read_study
from evenhand.workflow.planning import placed
from evenhand.workflow.seating import Seating
record, files = placed(read_study(Path("study.yaml")), str(Path.cwd())), set()
seating = Seating(record, record.cells[0], Path())
sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
Batch(seating.ruleset).play(seating.seed(0), seating.bots(0))
sys.setprofile(None)
print(*files, sep="\\n")
"""


def keys(folder, game="pig.py"):
    study = write(folder / "study.yaml", f"game: {game}")
    return [cell.key for cell in read_study(study).cells]


@pytest.mark.parametrize(
    ("imports", "points", "file"),
    [
        ("import helper", "helper.POINTS", "helper.py"),
        ("from helper import POINTS", "POINTS", "helper.py"),
        ("from . import helper", "helper.POINTS", "helper.py"),
        ("import parts.deep.helper", "parts.deep.helper.POINTS", "parts/deep/helper.py"),
        ("import parts.helper as h", "h.POINTS", "parts/helper.py"),
        ("from middle import POINTS", "POINTS", "helper.py"),
    ],
)
def test_any_imported_file_counts_but_not_its_comments(tmp_path, imports, points, file):
    write(tmp_path / "pig.py", PIG.format(imports=imports, points=points))
    write(tmp_path / "middle.py", "from helper import POINTS")
    write(tmp_path / file, "POINTS = 1")
    before = keys(tmp_path)
    write(tmp_path / file, '''"""Said otherwise."""\nPOINTS = (1)  # One.''')
    write(tmp_path / "unused.py", "POINTS = 3")
    assert keys(tmp_path) == before
    write(tmp_path / file, "POINTS = 2")
    assert keys(tmp_path) != before


def test_a_data_file_and_a_file_on_sys_path_count(tmp_path):
    imports = (
        "import sys; from pathlib import Path; here = Path(__file__).parent\n"
        "sys.path.insert(0, str(here / 'lib')); import far\n"
        "POINTS = int((here / 'points.txt').read_text())"
    )
    write(tmp_path / "pig.py", PIG.format(imports=imports, points="POINTS + far.MORE"))
    write(tmp_path / "study.yaml", "game: pig.py")
    found = set()
    for points, more in ((1, 1), (2, 1), (2, 2)):
        write(tmp_path / "points.txt", str(points))
        write(tmp_path / "lib/far.py", f"MORE = {more}")
        found.add(keys_afresh(tmp_path)[0])
    assert len(found) == 3


def test_two_folders_keep_their_own_helpers_and_neither_shadows_a_library(tmp_path):
    for name, points in (("a", 1), ("b", 2)):
        rules = PIG.format(imports="import json, helper", points="json.loads(helper.POINTS)")
        write(tmp_path / name / "rules.py", rules)
        write(tmp_path / name / "helper.py", f"POINTS = '{points}'")
        write(tmp_path / name / "json.py", "raise SystemExit")
    record = read_study(write(tmp_path / "s.yaml", "game: a\nvariants: {a: {}, b: {game: b}}"))
    assert record.variants[1].difference[2:] == ["-POINTS = '1'", "+POINTS = '2'"]
    for name, points in (("a", 1), ("b", 2)):
        assert play(tmp_path / name, "random", "random")[0].total(0, 0) == points


def keys_afresh(folder, **where):
    settings = environment(**where, EVENHAND_INTERPRET="1")
    command = [sys.executable, "-P", "-c", PRINT_KEYS]
    return subprocess.check_output(command, cwd=folder, env=settings, text=True).split()


@pytest.mark.parametrize(
    ("file", "old", "new", "replayed"),
    [
        ("evenhand/errors.py", "Did you mean", "Perhaps", []),
        ("evenhand/engine/matching.py", "stops short", "ends too soon", []),
        ("sim/london/components.py", "no borough is a starter", "nothing starts", []),
        ("evenhand/bots/search.py", "DEEPEST: Final = 200", "DEEPEST: Final = 100", [1]),
        ("evenhand/workflow/seating.py", "number // self.rotations", "number", [0, 1]),
        ("evenhand/engine/streams.py", '"deal", deal', '"dealt", deal', [0, 1]),
    ],
)
def test_an_edit_to_the_product_replays_only_what_it_bears_on(
    source,
    file,
    old,
    new,
    replayed,
):
    study = write(
        source / "study.yaml", "game: london\nplayers: 2\nlineups: {a: standard, b: expert}"
    )
    before = [cell.key for cell in read_study(study.rename(source.parent / "study.yaml")).cells]
    text = (source / file).read_text("utf-8")
    assert old in text
    (source / file).write_text(text.replace(old, new), "utf-8")
    after = keys_afresh(source.parent, source=source)
    assert [cell for cell in (0, 1) if before[cell] != after[cell]] == replayed


def test_a_file_of_the_library_counts_unless_it_is_declared_harmless():
    counted = {file.relative_to(PACKAGE).as_posix() for file in deciding_files(*LEARNING)}
    assert {"engine/factions.py", "engine/switches.py", "games.py", "learning/train.py"} < counted
    assert all(
        any(PACKAGE.glob(f"{name}*")) for name in library.HARMLESS - {"shipped", "_compiled"}
    )


def test_a_new_module_counts(source):
    write(source.parent / "study.yaml", "game: london\nplayers: 2\nlineups: {a: random}")
    before = keys_afresh(source.parent, source=source)
    write(source / "evenhand/unheard_of.py", "LUCK = 1")
    assert keys_afresh(source.parent, source=source) != before


def test_no_code_that_is_declared_harmless_runs_during_a_game(tmp_path):
    write(tmp_path / "pig.py", PIG.format(imports="", points="self.roll()"))
    for game in ("pig.py", "london"):
        write(tmp_path / "study.yaml", f"game: {game}\nplayers: 2\nlineups: {{a: standard}}")
        settings = environment(EVENHAND_INTERPRET="1")
        command = [sys.executable, "-P", "-c", PRINT_FILES_RUN]
        said = subprocess.check_output(command, cwd=tmp_path, env=settings, text=True)
        ran = {file for file in map(Path, said.splitlines()) if file.is_relative_to(PACKAGE)}
        assert PACKAGE / "engine/play.py" in ran
        assert ran <= set(deciding_files(*SEARCHING))


def test_a_new_field_of_the_record_counts(tmp_path, monkeypatch):
    class Later(Cell, frozen=True, kw_only=True):
        handicap: int

    monkeypatch.setitem(HARMLESS, Later, HARMLESS[Cell])
    record = read_study(write(tmp_path / "study.yaml", "game: london\nplayers: 2"))
    one, other = (Later(**asdict(record.cells[0]), handicap=n) for n in (1, 2))
    assert table_key(record, one) != table_key(record, other)


def test_every_field_that_is_declared_harmless_exists():
    assert all(names <= set(kind.__struct_fields__) for kind, names in HARMLESS.items())


@pytest.mark.parametrize(
    "edit", ["rules: {hand_limit: 8}", "seed: 99", "edit: {city_cards: {Brickworks: {cost: 6}}}"]
)
def test_other_games_never_get_the_ids_of_earlier_ones(tmp_path, edit):
    def ids(more):
        study = write(tmp_path / "study.yaml", f"game: london\nplayers: 2\n{more}")
        plan = Run.survey(tmp_path / "results", [str(study)], None, False).plan
        return {cell.first_id for cell in plan.records["study"].cells}

    assert ids("") == ids("title: Another\ngames: 7")
    assert ids("").isdisjoint(ids(edit))
