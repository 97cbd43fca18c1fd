"""Whatever goes wrong, the earlier results stay whole."""

import re
import shlex

import pytest

from tests.driving import evenhand, snapshot, write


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
    with (source / "evenhand/pages/report.py").open("a") as file:
        file.write("\nimport os\nos.kill(os.getpid(), 9)\n")
    said = evenhand(desk, "run", source=source, status=1).stderr
    assert "the step 'report' was killed" in said
    assert "carries on" not in said


@pytest.mark.slow
def test_a_profile_meant_for_other_workflows_is_ignored(desk):
    write(desk / "cluster/config.yaml", "executor: no-such-cluster")
    done = evenhand(desk, "run", "--games", 13, SNAKEMAKE_PROFILE=str(desk / "cluster"))
    assert "Played 5 games" in done.stderr  # One for each variant, and each rung of the ladder.
