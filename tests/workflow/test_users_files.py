"""Nothing is replaced or deleted that Evenhand did not make, and no study takes another's place."""

import shutil

import duckdb
import pytest

from evenhand.cli.replay import replay_game
from evenhand.cli.run import run_studies
from evenhand.errors import InputError
from evenhand.workflow.runs import Run
from tests.driving import ROOT, evenhand, query, snapshot, write

TINY = "game: london\nplayers: 2\ngames: 2"


def survey(results, study):
    return Run.survey(results, [str(study)], None, False)


@pytest.mark.parametrize(
    "name",
    [
        "reports/index.html",
        "reports/study.html",
        "results.json",
        "evenhand.duckdb",
        "snakemake.log",
        "logs",
    ],
)
def test_a_file_in_the_way_stops_the_run_before_anything_is_written(tmp_path, name):
    write(tmp_path / name, '{"format": 1}')
    study, before = write(tmp_path / "study.yaml", TINY), set(tmp_path.rglob("*"))
    with pytest.raises(InputError, match=f"{name}: Evenhand did not make this.*--results"):
        run_studies([str(study)], tmp_path, 1, None, False, False, [])
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.slow
def test_results_share_a_folder_with_a_designers_files(tmp_path):
    own = [
        ".work/my-notes/a.txt", ".work/run-202401011200/a.txt", ".work/lock", ".work/current",
        "reports/mine.html", "logs/studies/mine.json", f"logs/{'a' * 20}/mine.parquet",
    ]  # fmt: skip
    for name in own:
        write(tmp_path / name, "mine")
    write(tmp_path / "study.yaml", TINY)
    evenhand(tmp_path, "run", "--results", ".")
    (replays,), (batch,) = tmp_path.glob("reports/games/*"), tmp_path.glob("logs/*/0-2-2")
    own += [write(folder / "1.html", "mine") for folder in (replays, batch)]
    evenhand(tmp_path, "drop", "study", "--results", ".")
    assert "4 cells" in evenhand(tmp_path, "clean", "--results", ".").stdout
    assert {(tmp_path / name).read_text() for name in own} == {"mine"}
    assert not (batch / "games.parquet").exists()


def test_pages_that_were_overwritten_are_drawn_again_and_what_they_held_is_kept(desk):
    reports = desk / "results/reports"
    pages = [reports / "study.html", reports / "index.html", next(reports.glob("games/*/*"))]
    before = [page.read_bytes() for page in pages]
    for page, content in zip(pages, (before[0][:-2000], b"mine", b""), strict=True):
        page.write_bytes(content)
    assert "index (set aside).html" in evenhand(desk, "run").stderr
    assert [page.read_bytes() for page in pages] == before
    assert (reports / "index (set aside).html").read_text() == "mine"
    assert survey(desk / "results", desk / "study.yaml").plan.is_empty


@pytest.mark.parametrize("other", ["b/study.yaml", "study.yml", "Study.yaml"])
def test_another_study_of_the_same_name_is_refused_with_the_way_out(desk, other):
    text = (desk / "study.yaml").read_text().replace("cards.csv", f'"{desk}/cards.csv"')
    with pytest.raises(InputError, match=r"(?s)called 'study'.*rename.*--results.*drop study"):
        survey(desk / "results", write(desk / other, text))


@pytest.mark.slow
def test_a_study_or_its_results_may_move(desk, tmp_path):
    assert "Nothing to do" in evenhand(desk, "run").stderr
    evenhand(desk, "run", "--games", 11)
    results = shutil.move(desk / "results", tmp_path / "far/away")
    assert survey(results, desk / "study.yaml").plan.to_analyse == ["study"]
    moved = shutil.move(desk, tmp_path / "elsewhere")
    assert survey(results, moved / "study.yaml").plan.to_analyse == ["study"]
    with pytest.raises(InputError, match="another study"):
        survey(results, write(tmp_path / "study.yaml", f"{TINY}\nvariants: {{plain: {{}}}}"))


def test_a_folder_that_kept_no_origins_knows_the_study_beside_it(tmp_path):
    shutil.unpack_archive(ROOT / "tests/stored/format-1.tar.gz", tmp_path)
    assert survey(tmp_path / "results", write(tmp_path / "stored.yaml", TINY)).plan.orders
    with pytest.raises(InputError, match="another study"):
        survey(tmp_path / "results", write(tmp_path / "b/stored.yaml", TINY))


def test_a_replay_replaces_only_a_replay_unless_forced(desk):
    (game_id,), results = query(desk, "SELECT min(game_id) FROM games")[0], desk / "results"
    for page in (write(desk / "mine.html", "mine"), results / "reports/study.html"):
        before = page.read_bytes()
        with pytest.raises(InputError, match="--force"):
            replay_game(game_id, None, results, page)
        assert page.read_bytes() == before
    evenhand(desk, "replay", game_id, "--html", "mine.html", "--force")
    replay_game(game_id + 1, None, results, desk / "mine.html")
    assert f"Game {game_id + 1}" in (desk / "mine.html").read_text("utf-8")


def test_what_was_added_to_the_database_outlives_a_rebuild(desk):
    with duckdb.connect(desk / "results/evenhand.duckdb") as db:
        db.execute("""
            CREATE TABLE notes AS SELECT 21 AS n; CREATE MACRO twice(x, k := 2) AS k * x;
            CREATE VIEW mine AS SELECT twice(n), (SELECT count(*) FROM games) FROM notes;
            COMMENT ON VIEW mine IS 'Mine.'
        """)
    evenhand(desk, "run", "--games", 3)
    assert query(desk, "FROM mine") == [(42, 6)]


def test_init_leaves_a_schema_that_is_not_its_own(tmp_path):
    write(tmp_path / ".study.schema.json", "{}")
    before = snapshot(tmp_path)
    assert "already there" in evenhand(tmp_path, "init", ".", "--game", "london", status=2).stderr
    assert snapshot(tmp_path) == before
    assert (tmp_path / ".study.schema.json").read_text() == "{}"


@pytest.mark.parametrize("name", ["Is it fair?", "a\\b"])
def test_a_path_that_duckdb_would_split_is_refused_before_any_game(tmp_path, name):
    with pytest.raises(InputError, match=r"DuckDB would split it\. Rename that folder"):
        survey(tmp_path / name / "results", write(tmp_path / "study.yaml", TINY))
