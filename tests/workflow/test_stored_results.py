"""Results that an earlier release wrote must keep opening, whole. Never rewrite these archives."""

import shutil

import pytest

from evenhand.results import FORMAT, Folder
from evenhand.workflow.versions import history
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


@pytest.mark.parametrize(
    ("archive", "study"), [("format-1.tar.gz", "stored"), ("impact-1.tar.gz", "measured")]
)
def test_stored_results_are_the_first_version(archive, study, tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored" / archive, tmp_path)
    assert "\n1 " in evenhand(tmp_path, "versions").stdout
    write(tmp_path / f"{study}.yaml", "game: london\nplayers: 2\ngames: 20\nrules: {hand_limit: 7}")
    evenhand(tmp_path, "run", f"{study}.yaml")
    lines = evenhand(tmp_path, "versions").stdout.splitlines()
    assert [line[0] for line in lines if line[:1].isdigit()] == ["1", "2"]
    assert "Page: " in evenhand(tmp_path, "compare", 1, 2).stdout


def test_worth_that_was_measured_by_replays_is_kept_and_can_be_rebuilt(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/impact-1.tar.gz", tmp_path)
    sql = "SELECT series, estimate FROM findings WHERE metric = 'component_effect' ORDER BY ALL"
    stored, folder = query(tmp_path, sql), Folder(tmp_path / "results")
    (first,) = history(folder, "measured", folder.records()["measured"])
    assert sorted((x.name, x.worth) for x in first.worth if x.worth is not None) == stored != []
    folder.findings("measured").unlink()
    write(tmp_path / "new.yaml", "game: london\nplayers: 2\ngames: 2")
    evenhand(tmp_path, "run", "new.yaml")
    sheet = query(tmp_path, "SELECT name, worth FROM worth WHERE worth NOT NULL ORDER BY ALL")
    assert query(tmp_path, sql) == sheet == stored
