import csv
import io
import json
import sys

import polars as pl
import pytest

from evenhand.bench.installation import Installation
from evenhand.cli.bench import WAITS, time_waits
from evenhand.cli.shell import Shell
from evenhand.database.connection import connect
from evenhand.games import open_game
from evenhand.lab import game_names
from evenhand.results import Folder, write_json
from evenhand.study.reader import read_study
from evenhand.workflow.stages import Strategy, at_next_stage
from tests.driving import evenhand, query, write

VARIANTS = (
    "SELECT variant, count(*) AS n FROM games WHERE lineup = 'equals' GROUP BY ALL ORDER BY 1"
)
EXPECTED = [{"variant": "published", "n": 72}, {"variant": "summary", "n": 72}]


@pytest.fixture
def folder(shipped):
    return shipped("london_poverty")


def test_sql_writes_each_format(folder, tmp_path):
    assert json.loads(evenhand(folder, "sql", VARIANTS, "--format", "json").stdout) == EXPECTED
    text = evenhand(folder, "sql", "--format", "csv", stdin=VARIANTS).stdout
    assert text == "variant,n\npublished,72\nsummary,72\n"
    assert "published" in evenhand(folder, "sql", VARIANTS).stdout
    evenhand(folder, "sql", VARIANTS, "--output", tmp_path / "it's.parquet")
    assert pl.read_parquet(tmp_path / "it's.parquet").to_dicts() == EXPECTED
    assert (
        json.loads(evenhand(folder, "sql", "FROM games LIMIT 0", "--format", "json").stdout) == []
    )


def test_text_in_a_csv_is_not_a_formula(folder):
    sql = "SELECT '=1+1', '-2', -2, '@x', '+a', 'a=b'"
    rows = list(csv.reader(io.StringIO(evenhand(folder, "sql", sql, "--format", "csv").stdout)))
    assert rows[1] == ["'=1+1", "-2", "-2", "'@x", "'+a", "a=b"]


@pytest.mark.parametrize(
    ("sql", "expected"), [("DROP TABLE games", "read-only"), ("FROM gmes", 'mean "games"')]
)
def test_a_bad_query_gets_duckdbs_message(folder, sql, expected):
    assert expected in evenhand(folder, "sql", sql, status=2).stderr


def test_sql_without_results_says_what_to_do(tmp_path):
    assert "evenhand run" in evenhand(tmp_path, "sql", "FROM games", status=2).stderr
    assert not list(tmp_path.iterdir())


def test_the_shell_explains_tables_and_survives_a_mistake(folder, capsys):
    shell = Shell(connect(folder / "results"))
    for text in (".tables", ".columns seats", "FROM gmes;", "SELECT 6 * 7;"):
        shell.answer(text)
    printed = capsys.readouterr().out
    for expected in ("london_poverty", "The final score.", "Catalog Error", "42"):
        assert expected in printed
    assert {"events", "end_reason", "SELECT"} <= set(shell.completer().words)


def test_check_plays_nothing(tmp_path):
    write(tmp_path / "a.yaml", "game: london\nplayers: [2, 3]\ngames: 10")
    assert "games: 20" in evenhand(tmp_path, "check", "a.yaml").stdout
    assert [path.name for path in tmp_path.iterdir()] == ["a.yaml"]


@pytest.mark.parametrize("name", game_names())
def test_games_lists_every_switch_table_and_bot(tmp_path, name):
    box, text = open_game(name), evenhand(tmp_path, "games", name).stdout
    for thing in (*box.switches, *box.tables, *box.weights):
        assert thing.name in text
    assert all(bot in text for bot in box.styles)


def test_replay_tells_the_game_that_was_logged(folder):
    game_id, seat, score = query(folder, "SELECT game_id, seat, score FROM seats ORDER BY 3 DESC")[
        0
    ]
    assert (
        f"{['1st', '2nd', '3rd', '4th'][seat]} seat scores {score}"
        in evenhand(folder, "replay", game_id).stdout
    )
    assert "has no game 5" in evenhand(folder, "replay", 5, status=2).stderr


def test_a_replay_from_a_study_seats_the_bots_as_they_were_adapted(tmp_path):
    """Adapted to prize borrowing above all, they borrow more than the usual bots do."""
    study = write(tmp_path / "a.yaml", "game: london\nplayers: 2\nadapt: true")
    record, results = read_study(study), Folder(tmp_path / "results")

    def loans():
        told = evenhand(tmp_path, "replay", record.cells[0].first_id, "--study", study).stdout
        return told.count("gains 1 loans")

    usual = loans()
    (search,) = at_next_stage(results, record).searches
    write_json(search.path(results), Strategy(record.game.weights | {"loan": 1000.0}))
    assert loans() > usual


@pytest.mark.slow
def test_bench_gives_a_figure_for_each_bot(tmp_path):
    rows = json.loads(evenhand(tmp_path, "bench", "london", "--seconds", 0.01, "--json").stdout)
    ours = [row for row in rows if row["game"] == "london"]
    assert [row["bots"] for row in ours] == ["random", "standard"]
    assert all(row["decisions_per_second"] > row["games_per_second"] > 0 for row in ours)


def test_bench_compares_only_waits_with_another_installation(tmp_path):
    assert "--wait edit" in evenhand(tmp_path, "bench", "--beside", sys.executable, status=2).stderr


@pytest.mark.slow
def test_bench_times_a_wait_beside_another_installation(monkeypatch, capsys):
    def version(lab, folder):
        yield "Version", len(lab.evenhand(folder, "--version").said.split())

    monkeypatch.setitem(WAITS, "version", version)
    monkeypatch.setattr(Installation, "compile", lambda _: None)
    time_waits(["version"], sys.executable, True)
    assert json.loads(capsys.readouterr().out) == [{"what": "Version", "measured": 3, "beside": 3}]
