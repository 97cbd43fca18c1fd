import html
import json
import re

import polars as pl
import pytest
from reports.wards.variants import rules_off

from evenhand.answers.evidence import Evidence
from evenhand.results import Folder
from reports.wards import answers
from reports.wards.diagrams import squares
from tests.driving import evenhand, write

STUDY = "wards_five_players"
BOOK = "Is the book right to recommend Wards play for five?"
LAYOUTS = "variants: {grid: {rules: {layout: standard}}, ring: {}}"


def evidence_of(folder, study):
    results = Folder(folder / "results")
    return Evidence(results.records()[study], results.findings(study))


def verdicts(evidence, *clear):
    """The opening verdicts, were every finding unclear but for those given."""
    verdict = pl.lit("unclear")
    for metric, variant, value in clear:
        is_it = (pl.col("metric") == metric) & (pl.col("variant") == variant)
        verdict = pl.when(is_it).then(pl.lit(value)).otherwise(verdict)
    evidence.frame = evidence.frame.with_columns(verdict=verdict)
    return {answer.question: answer.verdict for answer in answers(evidence) if answer}


@pytest.fixture
def evidence(shipped):
    return evidence_of(shipped(STUDY), STUDY)


CLOSER = ("relative_margin_vs_baseline", "standard", "high")
LESS_CLOSE = ("relative_margin_vs_baseline", "standard", "low")
CAUGHT = ("leader_wins_vs_baseline", "standard", "high")
LUCK = ("starting_ward_win_share", "wards", "high")
SEATS_DIFFER = ("seat_win_share_vs_baseline", "standard", "high")


@pytest.mark.parametrize(
    ("clear", "verdict"),
    [
        ([], r"We cannot tell\."),
        ([CLOSER], "Yes, but only on closeness"),
        ([CLOSER, CAUGHT], "Yes, on closeness .* and runaway leaders"),
        ([LESS_CLOSE], "No. .* worse on closeness"),
        ([("win_by_ward_shape", "wards", "low")], "No. .* worse on the luck"),
        ([CAUGHT, LUCK], "In part. .* better on runaway leaders, and worse on the luck"),
        ([("seat_win_share", "standard", "high"), SEATS_DIFFER], "Yes, but only on seats"),
        ([("seat_win_share", "wards", "high"), SEATS_DIFFER], "No. .* worse on seats"),
        ([("seat_win_share", "standard", "high")], r"We cannot tell\."),
    ],
)
def test_the_verdict_on_the_book_follows_the_findings(evidence, clear, verdict):
    given = verdicts(evidence, *clear)
    assert next(iter(given)) == BOOK
    assert re.match(verdict, given[BOOK])


def test_every_other_shipped_variant_switches_one_rule_off(evidence):
    assert list(rules_off(evidence)) == evidence.variants[2:]


def test_the_verdict_is_the_same_with_standard_play_as_the_baseline(tmp_path):
    write(tmp_path / "s.yaml", f"game: wards\nplayers: 5\ngames: 3\n{LAYOUTS}")
    evenhand(tmp_path, "run")
    given = verdicts(evidence_of(tmp_path, "s"), ("relative_margin_vs_baseline", "ring", "low"))
    assert given[BOOK].startswith("Yes, but only on closeness")


@pytest.mark.parametrize(
    ("study", "judges_the_book"),
    [
        ("players: 2\ngames: 1\nrules: {layout: base}", False),
        (f"players: 5\ngames: 2\nkeep_events: 0\n{LAYOUTS}", True),
        (
            "players: 3\ngames: 3\nsweep: {ward_pawns: [1, 0, 2]}\nlineups: {a: [raider, novice]}",
            False,
        ),
    ],
)
def test_any_study_gets_a_report(tmp_path, study, judges_the_book):
    write(tmp_path / "s.yaml", f"game: wards\n{study}")
    evenhand(tmp_path, "run")
    page = (tmp_path / "results/reports/s.html").read_text("utf-8")
    opening = json.loads(html.unescape(re.search('name="answers" content="(.*)"', page)[1]))
    assert len(opening) >= 2
    assert (opening[0][0] == BOOK) == judges_the_book
    assert "reconstruction" in page


def test_a_diagram_is_drawn_as_it_is_typed():
    drawn = [(x / side, y / side, mark) for x, y, side, mark in squares(".x. / XWX")]
    assert drawn == [(0, -0.5, "X"), (-1, 0.5, "X"), (0, 0.5, "W"), (1, 0.5, "X")]
