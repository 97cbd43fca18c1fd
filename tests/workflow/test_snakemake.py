"""Plain Snakemake, used as in any other workflow."""

import os
import subprocess
import sys
import time

import pytest

from evenhand.workflow.runs import Run
from tests.driving import ROOT, all_rows, environment, evenhand, query, snapshot, write
from tests.learning.games import NOUGHTS


def snakemake(folder, *arguments, status=0):
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", *arguments]
    done = subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.slow
def test_one_core_plain_snakemake_and_two_cores_give_the_same_rows(desk):
    snakemake(desk, "--cores", "1", "--config", "results=other")
    assert all_rows(desk, "other") == all_rows(desk)


@pytest.mark.slow
def test_questions_change_nothing_and_name_the_real_files(desk):
    before = snapshot(desk / "results")
    assert "Nothing to be done" in snakemake(desk, "-n")
    assert 'label = "analyse' not in snakemake(desk, "--dag")
    graph = snakemake(desk, "--dag", "--forceall")
    assert all(f'label = "{rule}' in graph for rule in ("analyse", "load", "report", "publish"))
    assert "study: study" in graph
    write(desk / "new.yaml", "game: london\nplayers: 2\ngames: 2")
    plan = snakemake(desk, "-n")
    assert "output: results/reports/new.html" in plan
    assert "wildcards: study=new" in plan
    assert "output: results/evenhand.duckdb" in plan
    assert "output: results/reports/study.html" not in plan
    assert snapshot(desk / "results") == before
    assert not list(desk.glob("results/.work/*/plans"))


@pytest.mark.slow
def test_a_report_is_a_target_and_can_be_forced(desk):
    for name in ("wanted", "unwanted"):
        write(desk / f"{name}.yaml", "game: london\nplayers: 2\ngames: 2")
    snakemake(desk, "results/reports/wanted.html", "--cores", "2")
    assert query(desk, "SELECT DISTINCT study FROM games ORDER BY 1") == [("study",), ("wanted",)]
    assert "wanted.html" in (desk / "results/reports/index.html").read_text("utf-8")
    assert "Nothing to do" in evenhand(desk, "run", "wanted.yaml").stderr

    (desk / "unwanted.yaml").unlink()
    for file in (desk / "results").rglob("*"):  # As if copied from a machine with a fast clock.
        os.utime(file, (tomorrow := time.time() + 86_400, tomorrow))
    before = snapshot(desk / "results")
    snakemake(desk, "--cores", "2", "--forcerun", "report")
    changed = {path.name for path, _ in snapshot(desk / "results").items() - before.items()}
    assert {"study.html", "wanted.html"} <= changed
    assert not any(name.endswith((".parquet", ".duckdb")) for name in changed)


def test_a_mistake_in_a_study_is_told_without_a_traceback(tmp_path):
    write(tmp_path / "study.yaml", "game: london\nrules: {hand_limt: 3}")
    said = snakemake(tmp_path, "-n", status=1)
    assert "study.yaml, line 2: unknown london switch" in said
    assert "Traceback" not in said
    assert not (tmp_path / "results").exists()


@pytest.mark.slow
def test_each_network_is_a_job_and_is_the_same_on_any_cores(tmp_path):
    write(tmp_path / "g.py", NOUGHTS)
    write(tmp_path / "study.yaml", "game: g.py\ngames: 20\nlearn: {games: 200}")
    said = snakemake(tmp_path, "--cores", "4", "--config", "results=other")
    assert said.count("rule learn:") == 2
    assert said.count("checkpoint plan:") == 1
    evenhand(tmp_path, "run", "--cores", 1)
    assert all_rows(tmp_path, "other") == all_rows(tmp_path)


def test_two_studies_of_one_table_learn_its_networks_once(tmp_path):
    write(tmp_path / "g.py", NOUGHTS)
    study = "game: g.py\nlearn: {games: 200}\nvariants: {NAME: {}}"
    files = [str(write(tmp_path / f"{x}.yaml", study.replace("NAME", x))) for x in "ab"]
    assert Run.survey(tmp_path / "results", files, None, False).plan.networks == [(0, 0), (0, 1)]
