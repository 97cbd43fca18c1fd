import polars as pl
import pytest
from reports.oranges_and_lemons.answers import dead, opening_order, recruiting, routes, workers

from evenhand.answers.evidence import Evidence
from evenhand.results import Folder
from tests.driving import evenhand, write

STUDY = "oranges_and_lemons_locations"
OURS = "Set-up, scoring and the prices that it leaves out are ours"
col = pl.col


@pytest.fixture
def judged(shipped):
    """The shipped study's evidence, with other verdicts."""
    folder = Folder(shipped(STUDY) / "results")

    def evidence(condition, verdict, otherwise):
        found = Evidence(folder.records()[STUDY], folder.findings(STUDY))
        verdicts = pl.when(condition).then(pl.lit(verdict)).otherwise(pl.lit(otherwise))
        found.frame = found.frame.with_columns(verdict=verdicts)
        return found

    return evidence


def test_the_page_leads_with_the_heat_map(visit, shipped):
    page = visit(shipped(STUDY) / f"results/reports/{STUDY}.html")
    first = page.locator("figure").first
    assert "location_use_by_round" in first.locator("pre").first.text_content()
    labels = first.locator(".panel").first.locator("text").all_text_contents()
    assert labels.index("St Clement's") + 15 == labels.index("Bow")
    assert OURS in page.inner_text("#basis")


def test_dead_locations_are_named_with_their_player_counts(judged):
    bow = (col("series") == "Bow") & (col("players") < 4)
    assert dead(judged(bow, "low", "high")).verdict == "Bow with 2 or 3 players."
    assert dead(judged(bow, "high", "high")).verdict == "None."
    assert dead(judged(bow, "unclear", "high")).verdict == "We cannot tell."


def test_a_seats_edge_must_last_in_both_lineups(judged):
    seat = (col("series") == "0") & (col("players") == 4)
    assert opening_order(judged(seat, "high", "even")).verdict.startswith("With 4 players, yes")
    once = seat & (col("lineup") == "equals")
    assert opening_order(judged(once, "high", "even")).verdict.startswith("With some bots")
    assert opening_order(judged(seat, "even", "even")).verdict.startswith("No")


def test_verdicts_follow_the_findings(judged):
    every = pl.lit(True)
    assert routes(judged(every, "low", None)).verdict.startswith("No")
    assert routes(judged(every, "high", None)).verdict.startswith("Yes")
    assert recruiting(judged(every, "low", None)).verdict == "Yes."
    assert recruiting(judged(every, "high", None)).verdict.startswith("No")
    early = (col("series") == "3") & (col("step") <= 2)
    assert workers(judged(early, "low", "unclear")).verdict.startswith(
        "Players finish behind after taking a 3rd worker in rounds 1 to 2."
    )


@pytest.mark.parametrize(
    ("settings", "has_heat_map"),
    [
        ("players: 2\ngames: 1\nrules: {rounds: 1}", True),
        ("players: 2\ngames: 4\nkeep_events: 0", False),
        (
            "players: 3\ngames: 6\nsweep: {waiting_workers: [0, 3]}\n"
            "rules: {transaction_marker: every_seller}\nlineups: {mixed: [novice, random]}",
            True,
        ),
    ],
)
def test_any_study_gets_a_report(tmp_path, settings, has_heat_map):
    write(tmp_path / "s.yaml", f"game: oranges_and_lemons\n{settings}")
    assert "favour a seat?" in evenhand(tmp_path, "run").stdout
    page = (tmp_path / "results/reports/s.html").read_text("utf-8")
    assert OURS in page
    assert ("How full each location is" in page) == has_heat_map
