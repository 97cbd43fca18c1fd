"""Every shipped study's findings, against plain SQL on its logs."""

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from evenhand.database import load as filling
from evenhand.findings import slices
from evenhand.findings.analyse import all_findings
from evenhand.results import Folder
from evenhand.study.discovery import SHIPPED
from evenhand.workflow.batches import survey_cell
from tests.driving import evenhand, query, write
from tests.onefile.sources import write_game

STUDIES = [path.stem for path in SHIPPED.glob("*.yaml")]
DERIVED = "regexp_matches(metric, '_(gap|contrast|vs_baseline)$') OR against IS NOT NULL"


@pytest.mark.parametrize("study", STUDIES)
def test_each_metrics_query_gives_its_estimates(shipped, study):
    db = duckdb.connect(shipped(study) / "results/evenhand.duckdb", read_only=True)
    own = f"query != '' AND metric IN (SELECT metric FROM findings WHERE NOT ({DERIVED}))"
    metrics = db.sql(f"SELECT metric, query FROM metrics WHERE {own}").fetchall()
    assert len(metrics) > 10
    for metric, sql in metrics:
        rows = db.sql(sql)
        keys = ", ".join(rows.columns[:-2]).replace("subject", "series")
        stored = db.execute(f"SELECT {keys}, estimate, n FROM findings WHERE metric = ?", [metric])
        expected, found = (
            {
                str(tuple(map(str, row[:-2]))): row[-2:]
                for row in table.fetchall()
                if abs(row[-2]) > 1e-9
            }
            for table in (stored, rows)
        )
        assert found.keys() == expected.keys(), metric
        for key, row in found.items():
            assert row == pytest.approx(expected[key], abs=1e-5), (metric, key)


@pytest.mark.parametrize("study", STUDIES)
def test_intervals_hold_their_estimates_and_ledgers_add_up(shipped, study):
    folder = shipped(study)
    assert not query(folder, "FROM findings WHERE estimate NOT BETWEEN low - 1e-9 AND high + 1e-9")
    assert not query(folder, "FROM findings WHERE isnan(estimate) OR isnan(low) OR isnan(high)")
    assert not query(
        folder,
        """SELECT game_id FROM games JOIN seats USING (game_id)
        LEFT JOIN (FROM events WHERE kind = 'score') USING (game_id, seat) WHERE logged
        GROUP BY game_id, seat HAVING coalesce(sum(amount), 0) != any_value(score)""",
    )


@pytest.mark.parametrize("study", STUDIES)
def test_every_table_view_and_column_has_a_comment(shipped, study):
    unexplained = "NOT internal AND (comment IS NULL OR comment NOT LIKE '% %')"
    for kind in ("tables", "views", "columns"):
        assert not query(shipped(study), f"FROM duckdb_{kind}() WHERE {unexplained}")


def test_a_difference_is_the_variant_less_the_baseline(shipped):
    rows = query(
        shipped("london_poverty"),
        """SELECT d.estimate, a.estimate - b.estimate FROM findings d
        JOIN findings a USING (variant, players, lineup, subject)
        JOIN findings b USING (players, lineup, subject)
        WHERE d.metric = 'seat_win_share_vs_baseline' AND b.variant = d.against
          AND a.metric = 'seat_win_share' AND b.metric = 'seat_win_share'""",
    )
    assert len(rows) > 9
    assert [row[0] for row in rows] == pytest.approx([row[1] for row in rows], abs=1e-8)


@pytest.mark.parametrize("large_file", [0, 10**9], ids=["events in place", "events copied"])
@pytest.mark.slow
def test_findings_do_not_depend_on_how_the_deals_are_sliced(
    shipped, tmp_path, monkeypatch, large_file
):
    folder = Folder(shipped("london_poverty") / "results")
    monkeypatch.setattr(slices, "LOGGED_GAMES_IN_SLICE", 100)
    monkeypatch.setattr(filling, "LARGE_FILE", large_file)
    record = folder.records()["london_poverty"]
    assert len(list(slices._slices(record, []))) >= 4  # So two threads take them side by side.
    bench = slices.Workbench(lambda cell: survey_cell(folder, cell)[0], 2, tmp_path / "spill")
    whole = pl.read_parquet(folder.findings(record.name))
    assert_frame_equal(all_findings(record, bench).frame, whole, abs_tol=1e-6)


@pytest.mark.parametrize("study", STUDIES)
def test_a_ledger_by_round_is_the_sum_of_its_changes_so_far(shipped, study):
    sums = """
        WITH changes AS (FROM events WHERE total IS NOT NULL),
        shared AS (SELECT DISTINCT game_id, kind AS name, 1 AS one FROM changes WHERE seat IS NULL),
        grid AS (
          SELECT DISTINCT game_id, if(one, NULL, seat) AS seat, round, name
          FROM games JOIN seats USING (game_id) JOIN glossary USING (study)
          LEFT JOIN shared USING (game_id, name) JOIN range(1000) r(round) ON round <= rounds
          WHERE logged AND category = 'ledger')
        SELECT g.*, coalesce(sum(amount), 0) FROM grid g LEFT JOIN changes c
          ON c.game_id = g.game_id AND kind = name AND c.seat IS NOT DISTINCT FROM g.seat
          AND c.round <= g.round
        GROUP BY ALL ORDER BY ALL"""
    expected = query(shipped(study), sums)
    assert expected
    assert query(shipped(study), "FROM ledgers_by_round ORDER BY ALL") == expected


def test_a_metric_that_looks_across_deals_is_not_sliced(tmp_path, monkeypatch):
    """Each game gets the number of games, which is 40 only if the query sees them all."""
    write_game(tmp_path)
    write(tmp_path / "s.yaml", "game: g.py\ngames: 40\nlineups: {a: [random]}")
    query_of_all = "SELECT game_id, count(*) OVER () AS value FROM games"
    write(tmp_path / "s.sql", f"-- metric: everyone\n{query_of_all}")
    evenhand(tmp_path, "run")
    monkeypatch.setattr(slices, "LOGGED_GAMES_IN_SLICE", 8)
    record = (folder := Folder(tmp_path / "results")).records()["s"]
    bench = slices.Workbench(lambda cell: survey_cell(folder, cell)[0], 1, tmp_path / "spill")
    found = all_findings(record, bench).frame
    assert found.filter(metric="everyone")["estimate"].to_list() == [40]


def test_a_metric_that_looks_across_deals_is_no_surer_than_its_games_allow(tmp_path):
    """Each game gets the average of all. That is the same in each, but as unsure as any average."""
    write_game(tmp_path, apply='self.change("score", self.roll(6))')
    write(tmp_path / "s.yaml", "game: g.py\ngames: 800\nlineups: {a: [random]}")
    values = {"plain": "score", "shared": "avg(score) OVER ()"}
    metrics = (
        f"-- metric: {m}\nSELECT game_id, {v} AS value FROM seats" for m, v in values.items()
    )
    write(tmp_path / "s.sql", "\n".join(metrics))
    evenhand(tmp_path, "run")
    widths = dict(query(tmp_path, "SELECT metric, high - low FROM findings"))
    assert 0.6 < widths["shared"] / widths["plain"] < 1.6


def test_a_kind_of_action_that_is_only_part_of_others_is_not_called_unused(shipped):
    folder, cell = shipped("london_poverty"), "variant, players, lineup"
    borrowing = f"""
        SELECT {cell}, avg((game_id IN (SELECT game_id FROM events WHERE cause = 'loan'))::INT)
        FROM games WHERE logged GROUP BY ALL ORDER BY ALL"""
    found = (
        f"SELECT {cell}, estimate FROM findings WHERE metric = 'action_use' AND subject = 'loan'"
    )
    shares = [row[-1] for row in query(folder, borrowing)]
    assert max(shares) > 0.5
    assert [row[-1] for row in query(folder, f"{found} ORDER BY ALL")] == pytest.approx(shares)
