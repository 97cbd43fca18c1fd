"""A run does what is needed, and no more."""

import shutil

import pytest

from evenhand.errors import RunError
from evenhand.workflow.runs import Run
from tests.driving import all_rows, batches, evenhand, query, snapshot, write


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_bots_rotate_through_the_seats_on_the_same_deals(desk):
    rows = query(
        desk,
        """SELECT deal, count(DISTINCT seed), list(seat ORDER BY variant, game_id)
        FROM games JOIN seats USING (game_id) WHERE bot = 'standard' GROUP BY deal ORDER BY deal""",
    )
    assert rows == [(deal, 1, [0, 1, 0, 1]) for deal in range(6)]


def test_a_second_run_does_nothing_even_in_a_moved_folder(desk):
    before = snapshot(desk / "results")
    done = evenhand(desk, "run")
    assert "Nothing to do" in done.stderr
    assert "results/reports/study.html" in done.stdout
    assert snapshot(desk / "results") == before


def test_editing_a_table_replays_only_its_variant(desk):
    plain = "FROM events JOIN games USING (game_id) WHERE variant = 'plain' ORDER BY ALL"
    before, rows = batches(desk), query(desk, plain)
    edit(desk / "cards.csv", "gain 5 money", "gain 9 money")
    edit(desk / "study.yaml", "games: 12", "games: 12\nimpact: false")
    plan = evenhand(desk, "run", "--dry-run").stdout
    assert "mine: 24 games" in plan  # Its own, and as many of a good bot among random ones.
    assert "plain" not in plan
    assert batches(desk) == before
    assert "Played 24 games" in evenhand(desk, "run").stderr
    assert before.items() < batches(desk).items()
    assert query(desk, plain) == rows
    assert query(desk, "SELECT count(*) FROM games") == [(24,)]


@pytest.mark.slow
def test_more_games_are_added_to_those_played_and_match_an_unbroken_run(desk):
    """Eight for each of two variants, and for each of four matches of the ladder."""
    assert "Played 48 games" in evenhand(desk, "run", "--games", 20).stderr
    evenhand(desk, "run", "--games", 20, "--results", "fresh")
    assert all_rows(desk) == all_rows(desk, "fresh")


@pytest.mark.slow
def test_keep_events_keeps_only_the_first_games_events(desk):
    scores = query(desk, "FROM seats ORDER BY ALL")
    edit(desk / "study.yaml", "games: 12", "games: 12\nkeep_events: 3")
    shutil.rmtree(desk / "results")
    evenhand(desk, "run")
    assert query(desk, "FROM seats ORDER BY ALL") == scores
    kept = query(desk, "SELECT DISTINCT game_id FROM events ORDER BY 1")
    assert kept == query(desk, "SELECT game_id FROM games WHERE game_id % 100 < 3 ORDER BY 1")
    edit(desk / "study.yaml", "keep_events: 3", "keep_events: 12")
    assert "play 18 games" in evenhand(desk, "run", "--dry-run").stdout


@pytest.mark.slow
def test_editing_a_template_redraws_without_playing_or_loading(desk, source):
    before = snapshot(desk / "results")
    edit(source / "evenhand/pages/templates/provenance.html", "What this rests on", "Footing")
    evenhand(desk, "run", source=source)
    changed = {str(path) for path, _ in snapshot(desk / "results").items() - before.items()}
    pages = {"results.json", "reports/study.html", "reports/index.html"}
    assert {path for path in changed if not path.startswith("reports/games/")} == pages
    assert "Footing" in (desk / "results/reports/study.html").read_text("utf-8")


@pytest.mark.slow
def test_editing_a_game_replays_it_with_the_new_rules_even_with_no_compiler(desk, source):
    edit(source / "sim/london/rules.py", "box.starting_money[seat],", "77,")
    done = evenhand(desk, "run", source=source, CC="no-such-compiler")
    assert "Played 72 games" in done.stderr  # Twelve for each variant, and four of the ladder.
    assert "running slowly" in done.stderr
    assert query(desk, "SELECT DISTINCT amount FROM events WHERE kind = 'money' AND round = 0") == [
        (77,)
    ]


@pytest.mark.slow
def test_running_one_study_leaves_the_others_in_place(desk):
    before, page = all_rows(desk), snapshot(desk / "results", "reports/study.html")
    write(desk / "reports/__init__.py", "raise SystemExit('shadowed')")
    write(desk / "polars.py", "raise SystemExit('shadowed')")
    write(desk / "it's {2}.yaml", "game: london\nplayers: 3\ngames: 1\nkeep_events: 0")
    evenhand(desk, "run", "it's {2}.yaml")
    after = all_rows(desk)
    assert all(set(before[table]) <= set(after[table]) for table in before)
    assert query(desk, "SELECT count(*) FROM games WHERE study = 'it''s {2}'") == [(1,)]
    assert snapshot(desk / "results", "reports/study.html") == page
    assert "it%27s%20%7B2%7D.html" in (desk / "results/reports/index.html").read_text("utf-8")


@pytest.mark.slow
def test_a_new_study_does_not_reload_the_others_and_a_clash_of_views_is_told(desk):
    write(desk / "study.sql", "-- view: mine\nSELECT 1 AS n")
    evenhand(desk, "run", "study.yaml")
    before = all_rows(desk)
    for events in desk.glob("results/logs/*/*/events.parquet"):
        events.write_bytes(b"Nothing can be read from this, though it looks whole: PAR1")
    write(desk / "tiny.yaml", "game: london\nplayers: 3\ngames: 1")
    write(desk / "tiny.sql", "-- view: mine\nSELECT 2 AS n")
    assert "the view 'mine' takes the place" in evenhand(desk, "run", "tiny.yaml").stderr
    assert set(before["events"]) < set(all_rows(desk)["events"])


def test_a_run_planned_on_a_folder_that_has_since_changed_is_refused(desk):
    run = Run.survey(desk / "results", [str(desk / "study.yaml")], 13, False)
    evenhand(desk, "drop", "study")
    with pytest.raises(RunError, match="has just changed"):
        run.hold_folder()


def test_no_name_of_a_folder_reaches_the_rows(desk):
    """A pattern would match the decoy, and DuckDB takes `rounds=8` for a column."""
    rows, results = all_rows(desk), "rounds=8/bot=expert/seat=5/take [1]*"
    shutil.copytree(desk / "results/logs", desk / results / "logs")
    shutil.rmtree(desk / results / "logs/studies")
    for log in desk.glob("results/logs/*/*/*.parquet"):
        write(desk / results.replace("[1]*", "1st") / log.relative_to(desk / "results"), "decoy")
    assert "Played 0 games" in evenhand(desk, "run", "--results", results).stderr
    assert all_rows(desk, results) == rows
