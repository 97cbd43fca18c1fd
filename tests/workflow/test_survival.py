"""Kills, damage and other users of the folder. Signals go only to processes that a test started."""

import json
import os
import shutil
import signal
import subprocess
import time

import duckdb
import psutil
import pytest

from evenhand.cli.run import run_studies
from evenhand.errors import RunError
from evenhand.results import FORMAT, Folder
from tests.driving import all_rows, batches, command, environment, evenhand, query, snapshot, write
from tests.learning.games import NOUGHTS

LONGER = """
    game: london
    players: [2, 3, 4]
    games: 300
    keep_events: 10
    sweep: {hand_limit: [8, 9]}
"""
FULL_FROM_NOW = """

def train_one(*_):
    def fail(*_, **__):
        open("/dev/full", "wb", 0).write(b"x")

    import os
    os.replace = Path.replace = fail
    fail()
"""


def start(folder, process_group=None):
    return subprocess.Popen(
        command("run"),
        cwd=folder,
        env=environment(),
        stderr=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        text=True,
        start_new_session=process_group is None,
        process_group=process_group,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )


def wait_for(process, folder, pattern):
    while not list(folder.glob(pattern)):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


@pytest.mark.slow
def test_a_run_stopped_at_each_stage_in_turn_ends_with_the_rows_of_an_unbroken_one(tmp_path):
    write(tmp_path / "study.yaml", LONGER)
    run = start(tmp_path)
    wait_for(run, tmp_path, "results/logs/*/*/games.parquet")
    os.killpg(run.pid, signal.SIGINT)
    said = run.communicate()[1]
    assert "Traceback" not in said
    assert "The same command carries on" in said
    assert run.returncode == 1
    kept = batches(tmp_path)
    assert "unfinished run of 'study'" in evenhand(tmp_path, "clean").stdout
    assert kept == batches(tmp_path)

    run = start(tmp_path)
    wait_for(run, tmp_path, "results/.work/*/played/0-*")
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate()

    run = start(tmp_path)
    wait_for(run, tmp_path, "results/.work/*/results/evenhand.duckdb")
    run.kill()  # The leader alone: its steps must notice.
    run.communicate()

    assert "Played 0 games" in evenhand(tmp_path, "run").stderr
    assert kept.items() <= batches(tmp_path).items()
    evenhand(tmp_path, "run", "--results", "unbroken")
    assert all_rows(tmp_path) == all_rows(tmp_path, "unbroken")


def test_a_live_runs_lock_is_respected(desk):
    with Folder(desk / "results").lock():
        message = evenhand(desk, "run", "--games", 13, status=1).stderr
    assert "Another run is using" in message


def test_lost_shards_are_played_again_and_a_lost_database_is_rebuilt(desk):
    rows = all_rows(desk)
    truncated, missing = sorted((desk / "results").glob("logs/*/0-12-12/events.parquet"))
    truncated.write_bytes(truncated.read_bytes()[:-100])
    shutil.rmtree(missing.parent)
    (desk / "results/evenhand.duckdb").unlink()
    assert "Played 24 games" in evenhand(desk, "run").stderr
    assert all_rows(desk) == rows


def test_a_run_is_refused_while_a_client_may_write_and_what_that_commits_is_kept(desk):
    with duckdb.connect(desk / "results/evenhand.duckdb") as db:
        for arguments in (["run", "--games", 3], ["drop", "study"]):
            assert "is open for writing" in evenhand(desk, *arguments, status=1).stderr
        db.execute("CREATE TABLE notes AS SELECT 7")
    assert query(desk, "FROM notes") == [(7,)]


@pytest.mark.slow
@pytest.mark.parametrize(("stays", "said"), [(True, "open for writing"), (False, "was written to")])
def test_a_client_that_comes_during_a_run_loses_nothing(desk, stays, said):
    write(desk / "study.yaml", (desk / "study.yaml").read_text().replace("games: 12", "games: 3"))
    run = start(desk, process_group=0)
    wait_for(run, desk, "results/.work/*/results/evenhand.duckdb")
    os.killpg(run.pid, signal.SIGTSTP)
    with duckdb.connect(desk / "results/evenhand.duckdb") as db:
        db.execute("CREATE TABLE notes AS SELECT 7")
        if not stays:
            db.close()
        os.killpg(run.pid, signal.SIGCONT)
        assert said in run.communicate()[1]
    evenhand(desk, "run")
    assert query(desk, "SELECT *, (SELECT count(*) FROM games) FROM notes") == [(7, 6)]


@pytest.mark.slow
def test_ctrl_z_pauses_the_jobs_and_the_run_then_carries_on(tmp_path):
    write(tmp_path / "study.yaml", LONGER)
    run = start(tmp_path, process_group=0)  # A group in a session of its own ignores Ctrl-Z.
    wait_for(run, tmp_path, "results/logs/*/*/games.parquet")
    os.killpg(run.pid, signal.SIGTSTP)
    try:
        for _ in range(500):
            states = {job.status() for job in psutil.Process(run.pid).children(recursive=True)}
            if states <= {psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE}:
                break
            time.sleep(0.01)
        assert states - {psutil.STATUS_ZOMBIE} == {psutil.STATUS_STOPPED}
    finally:
        os.killpg(run.pid, signal.SIGCONT)
    assert "Played" in run.communicate()[1]
    assert run.returncode == 0


@pytest.mark.slow
def test_a_run_succeeds_while_the_database_is_being_read_and_reports_what_changed(desk):
    study = (desk / "study.yaml").read_text().replace("hand_limit: 8", "starting_money: 100")
    write(desk / "study.yaml", study)
    with duckdb.connect(desk / "results/evenhand.duckdb", read_only=True) as db:
        evenhand(desk, "run")
        assert db.sql(
            "SELECT max(amount) FROM events WHERE kind = 'money' AND round = 0"
        ).fetchall() == [(5,)]
    assert query(desk, "SELECT max(amount) FROM events WHERE kind = 'money' AND round = 0") == [
        (100,)
    ]
    page = (desk / "results/reports/study.html").read_text("utf-8")
    changes = page.partition('id="changes"')[2].partition("</section>")[0]
    assert "starting_money from 5 to 100" in changes
    assert "with 2 players and \N{LEFT SINGLE QUOTATION MARK}mine" in changes
    assert "plain" not in changes


@pytest.mark.slow
def test_a_disk_that_fills_leaves_the_results_whole(desk, source):
    before = snapshot(desk / "results", "[er]*") | snapshot(desk / "results", "reports/*")
    with (source / "evenhand/pages/rendering.py").open("a") as file:
        file.write("\n\ndef render(*_, **__):\n    open('/dev/full', 'wb', 0).write(b'page')\n")
    assert (
        "The disk is full" in evenhand(desk, "run", "--games", 14, source=source, status=1).stderr
    )
    assert before.items() <= snapshot(desk / "results").items()


@pytest.mark.slow
def test_a_disk_that_fills_during_learning_is_not_taken_for_memory(tmp_path, source):
    """The job can write nothing from then on, not even why it failed."""
    write(tmp_path / "g.py", NOUGHTS)
    write(tmp_path / "study.yaml", "game: g.py\ngames: 2\nlearn: {games: 200}")
    with (source / "evenhand/learning/train.py").open("a") as file:
        file.write(FULL_FROM_NOW)
    said = evenhand(tmp_path, "run", source=source, status=1, EVENHAND_INTERPRET="1").stderr
    assert "The disk is full" in said
    assert "memory" not in said


def test_a_run_that_cannot_fit_says_so_before_it_starts(desk, monkeypatch):
    before = snapshot(desk / "results")
    monkeypatch.chdir(desk)
    monkeypatch.setattr(Folder, "free_bytes", lambda _: 50_000_000)
    with pytest.raises(RunError, match="has 50 MB free"):
        run_studies([], desk / "results", 1, 100_000, False, False, [])
    assert snapshot(desk / "results") == before


@pytest.mark.parametrize("arguments", [["run"], ["sql", "FROM games"], ["clean"], ["replay", "1"]])
def test_results_of_a_newer_format_are_refused_and_left_alone(desk, arguments):
    (desk / "results/results.json").write_text(json.dumps({"format": FORMAT + 1, "studies": 7}))
    before = snapshot(desk / "results")
    assert "Upgrade Evenhand" in evenhand(desk, *arguments, status=2).stderr
    assert snapshot(desk / "results") == before


@pytest.mark.slow
def test_a_dropped_study_leaves_the_database_and_then_the_logs(desk):
    assert "0 cells" in evenhand(desk, "clean").stdout
    assert "Did you mean 'study'?" in evenhand(desk, "drop", "stdy", status=2).stderr
    evenhand(desk, "drop", "study")
    assert all_rows(desk) == {table: [] for table in all_rows(desk)}
    assert not (desk / "results/reports/study.html").exists()
    assert "Would delete the logs of 4 cells" in evenhand(desk, "clean", "--dry-run").stdout
    assert len({file.parts[1] for file in batches(desk)}) == 4  # Two are rungs of the ladder.
    evenhand(desk, "clean")
    assert not batches(desk)
