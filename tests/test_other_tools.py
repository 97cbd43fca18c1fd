"""Other machines, and the programs that designers open our files with."""

import codecs
import os
import shutil
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

from evenhand import builds
from evenhand.compile import toolchain
from evenhand.database.load import MEMORY_PER_THREAD_MB
from evenhand.lab import game_names
from tests.driving import ROOT, evenhand, write

OLDER_DUCKDB = ROOT / ".venv/duckdb-1"
COUNT_ALL = """
import duckdb, sys
assert duckdb.__version__.startswith("1.") == (sys.argv[1] == "older")
db = duckdb.connect("results/evenhand.duckdb", read_only=True)
for (name,) in db.sql("SELECT table_name FROM information_schema.tables "
                      "WHERE table_schema = 'main' ORDER BY ALL").fetchall():
    print(name, len(db.sql(f"FROM {name}").fetchall()))
"""


@pytest.mark.skipif(
    not OLDER_DUCKDB.exists() and not os.environ.get("CI"), reason="make test installs DuckDB 1"
)
def test_a_duckdb_1_client_opens_every_table_and_view_of_an_upgraded_folder(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/format-1.tar.gz", tmp_path)
    for game in game_names():
        write(tmp_path / f"{game}.yaml", f"game: {game}\nplayers: 3\ngames: 1")
    write(tmp_path / "wards.sql", "-- view: mine\nSELECT if(rounds > 3, 1, 0) AS long FROM games")
    evenhand(tmp_path, "run", *(f"{game}.yaml" for game in game_names()))
    older, ours = (
        subprocess.check_output(
            [sys.executable, "-c", COUNT_ALL, which],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": path},
            text=True,
        )
        for which, path in (("older", str(OLDER_DUCKDB)), ("ours", ""))
    )
    assert older == ours
    assert all(f"\n{name} " in older for name in ("mine", "ledgers_by_round", "london_poverty"))


@pytest.mark.parametrize(("text", "start"), [("£3", codecs.BOM_UTF8), ("3", b"")])
def test_a_csv_file_has_the_mark_that_excel_needs_for_signs(shipped, tmp_path, text, start):
    folder, query = shipped("london_poverty"), f"SELECT '{text}' AS cost"
    evenhand(folder, "sql", query, "--output", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == start + f"cost\n{text}\n".encode()


def test_a_compiler_that_cannot_build_is_tried_once_until_it_changes(tmp_path, monkeypatch):
    script = f"#!/bin/sh\necho >> '{tmp_path}/calls'\necho 'error: no developer tools' >&2\nexit 1"
    write(tmp_path / "cc", script).chmod(0o755)
    monkeypatch.setenv("CC", str(tmp_path / "cc"))
    monkeypatch.setattr(builds, "build_roots", lambda: [tmp_path / "builds"])
    for _ in range(3):
        with pytest.raises(toolchain.CompileError, match=r"no developer tools.*\n.*mend it with"):
            toolchain.require_compiler()
    assert (tmp_path / "calls").read_text() == "\n"
    write(tmp_path / "cc", '#!/bin/sh\nexec cc "$@"')
    toolchain.require_compiler()


def test_the_slurm_profile_asks_for_what_analysis_may_take():
    profile = YAML().load(ROOT / "config/profiles/slurm/config.yaml")
    # Each thread may hold a database of its own, with the limit of one thread and one to spare.
    most = profile["set-threads"]["analyse"] * 2 * MEMORY_PER_THREAD_MB
    assert profile["set-resources"]["analyse"]["mem_mb"] > most
