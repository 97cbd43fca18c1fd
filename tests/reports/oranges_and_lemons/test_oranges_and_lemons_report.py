import pytest

from tests.driving import answers, evenhand, write

STUDY = "oranges_and_lemons_locations"
OURS = "Set-up, scoring and the prices that it leaves out are ours"


def test_the_heat_map_has_the_locations_in_their_order_of_acting(visit, shipped):
    page = visit(shipped(STUDY) / f"results/reports/{STUDY}.html")
    chart = page.locator("figure", has_text="Share of its spots filled")
    labels = chart.locator(".panel").first.locator("text").all_text_contents()
    assert labels.index("St Clement's") + 15 == labels.index("Bow")
    assert OURS in page.inner_text("#basis")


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
@pytest.mark.slow
def test_any_study_gets_a_report(tmp_path, settings, has_heat_map):
    write(tmp_path / "s.yaml", f"game: oranges_and_lemons\n{settings}")
    evenhand(tmp_path, "run")
    assert "Is it fair?" in answers(tmp_path, "s")
    page = (tmp_path / "results/reports/s.html").read_text("utf-8")
    assert OURS in page
    assert ("How full each location is" in page) == has_heat_map
