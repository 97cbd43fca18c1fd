"""Results that an earlier release wrote must keep opening, whole. Never rewrite these archives."""

import shutil

import pytest

from evenhand.results import FORMAT
from tests.driving import ROOT, all_rows, evenhand, query, write

ARCHIVES = sorted((ROOT / "tests/stored").glob("format-*.tar.gz"))


def test_every_format_has_an_archive():
    assert len(ARCHIVES) == FORMAT


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name)
def test_a_stored_folder_opens_and_is_rebuilt_from_its_logs(archive, tmp_path):
    shutil.unpack_archive(archive, tmp_path)
    stored = all_rows(tmp_path)
    assert all(stored.values())
    assert "stored" in evenhand(tmp_path, "sql", "SELECT DISTINCT study FROM games").stdout
    assert "Round 1" in evenhand(tmp_path, "replay", stored["games"][0][0]).stdout

    for lost in ("evenhand.duckdb", "reports/stored.html"):
        (tmp_path / "results" / lost).unlink()
    write(tmp_path / "new.yaml", "game: london\nplayers: 2\ngames: 2")
    evenhand(tmp_path, "run", "new.yaml")
    now = all_rows(tmp_path)
    assert all(set(rows) < set(now[table]) for table, rows in stored.items())
    assert query(tmp_path, "SELECT count(*) > 0 FROM london_poverty WHERE study = 'stored'") == [
        (True,)
    ]
    assert 'id="packed-' in (tmp_path / "results/reports/stored.html").read_text("utf-8")
