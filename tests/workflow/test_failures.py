"""Whatever goes wrong, the earlier results stay whole."""

import re
import shlex
from pathlib import Path

import pytest

from evenhand.cli.run import run_studies
from evenhand.errors import RunError
from tests.driving import evenhand, snapshot, write
from tests.onefile.sources import write_game


def test_bad_input_stops_the_run_before_any_game(desk):
    before = snapshot(desk / "results")
    write(desk / "good.yaml", "game: london")
    write(desk / "bad.yaml", "game: london\nrules: {hand_limt: 3}")
    done = evenhand(desk, "run", "good.yaml", "bad.yaml", status=2)
    assert done.stderr.startswith("bad.yaml, line 2: unknown london switch 'hand_limt'")
    assert snapshot(desk / "results") == before


@pytest.mark.slow
def test_a_crash_names_its_seed_and_can_be_reproduced(desk, source):
    before = snapshot(desk / "results")
    with (source / "sim/london/scoring.py").open("a") as file:
        file.write("\n\ndef score_game(at):\n    raise KeyError('planted')\n")
    settings = {"source": source, "status": 1, "EVENHAND_INTERPRET": "1"}
    message = evenhand(desk, "run", **settings).stderr
    assert "KeyError: 'planted'" in message
    assert snapshot(desk / "results") == before
    again = evenhand(desk, *shlex.split(message.splitlines()[-1])[1:], **settings)
    assert re.search(r"seed \d+", message)[0] in again.stdout
    assert "Round 2" in again.stdout
    assert "KeyError: 'planted'" in again.stderr


@pytest.mark.slow
def test_a_run_that_cannot_carry_on_says_why(desk, source):
    said = evenhand(desk, "run", "--", "--nonsense", status=1).stderr
    assert "unrecognized arguments: --nonsense" in said
    assert "carries on" not in said
    with (source / "evenhand/pages/rendering.py").open("a") as file:
        file.write("\n\ndef render(*_, **__):\n    import os\n    os.kill(os.getpid(), 9)\n")
    said = evenhand(desk, "run", source=source, status=1).stderr
    assert "the step 'report' was killed" in said
    assert "carries on" not in said


@pytest.mark.slow
def test_a_profile_meant_for_other_workflows_is_ignored(desk):
    write(desk / "cluster/config.yaml", "executor: no-such-cluster")
    done = evenhand(desk, "run", "--games", 13, SNAKEMAKE_PROFILE=str(desk / "cluster"))
    # One for each variant, and each of the ladder's three rungs. Both variants play the first.
    assert "Played 6 games" in done.stderr


def test_a_failed_run_keeps_the_logs_that_a_cluster_wrote(desk, monkeypatch):
    def fail(run, *_):
        write(run.scratch / ".snakemake/slurm_logs/rule_simulate/7.log", "Out of time")
        return False

    monkeypatch.setattr("evenhand.cli.run.launch", fail)
    with pytest.raises(RunError, match="jobs' own logs are in") as failure:
        run_studies([str(desk / "study.yaml")], desk / "results", 1, 13, False, False, [])
    place = re.search("logs are in (.*) until", str(failure.value))[1]
    assert [log.read_text() for log in Path(place).rglob("7.log")] == ["Out of time"]


@pytest.mark.parametrize("line", ["breakpoint()", "import pdb; pdb.set_trace()", "input()"])
def test_a_prompt_in_a_job_stops_the_run_and_is_named(tmp_path, line):
    """Only a job meets it, as with a position that is too rare for the check before a run."""
    write_game(tmp_path, top="import sys", apply=f"if 'simulate' in sys.argv: {line}")
    write(tmp_path / "study.yaml", "game: g.py\ngames: 2\nlineups: {a: [random]}")
    said = evenhand(tmp_path, "run", status=1).stderr
    assert "stops for a debugger or for input" in said
    assert re.search(r'g\.py", line 1[67]', said)
