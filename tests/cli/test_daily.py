"""Starting a folder, querying, and the docs that describe them."""

import codecs
import json
import re
import shlex
import shutil
import signal
import subprocess

import duckdb
import pytest
from click.shell_completion import ShellComplete

from evenhand import cli, connect
from evenhand.cli.init import start_folder
from evenhand.cli.shell import is_complete
from evenhand.cli.sql import query_results
from evenhand.database.schema import ANSWERS, TABLES
from evenhand.engine import components as tables
from evenhand.errors import InputError
from evenhand.lab import game_names
from evenhand.record import MOST_GAMES_IN_CELL
from evenhand.study import lineups, reader, variants
from evenhand.tables import document, opening, text, workbooks
from tests.documents import blocks
from tests.driving import ROOT, command, environment, evenhand, query, write


@pytest.fixture
def results(shipped):
    return shipped("london_poverty") / "results"


@pytest.mark.parametrize("xlsx", [False, True])
@pytest.mark.parametrize("game", game_names())
def test_init_writes_the_shipped_game_and_comments_that_work(tmp_path, game, xlsx):
    start_folder(folder := tmp_path / "my gäme", game, None, xlsx)
    original, mine = reader.read_study(study := folder / "study.yaml").variants
    assert original.tables == mine.tables
    assert all(file.read_bytes().startswith(codecs.BOM_UTF8) for file in folder.glob("*/*.csv"))
    body = study.read_text("utf-8").partition("\n\n")[2]
    for examples, count in ((r"(?m)^( +)# ", 4), (r"(?m)^()# ", 6)):
        assert len(reader.read_study(write(study, re.sub(examples, r"\1", body))).variants) == count


@pytest.mark.parametrize("study", blocks("docs/components.md", "yaml"))
def test_the_examples_of_components_are_valid(tmp_path, study):
    start_folder(tmp_path, "london", None)
    (tmp_path / "study.yaml").unlink()
    start_folder(tmp_path, "london", None, xlsx=True)
    assert reader.read_study(write(tmp_path / "study.yaml", study)).cells


def test_the_documented_limits_are_the_real_ones():
    def limits(page):
        table = (ROOT / "docs" / page).read_text("utf-8").partition("## Limits")[2]
        return [int(n.replace(",", "")) for n in re.findall(r"\| ([\d,]+) \|", table)]

    assert limits("components.md") == [
        text.LARGEST_FILE, opening.LARGEST_WORKBOOK, opening.LARGEST_UNPACKED,
        workbooks.MOST_CELLS, tables.MOST_ROWS, tables.COUNT.high, tables.MOST_PIECES,
        tables.LONGEST_CELL,
    ]  # fmt: skip
    assert limits("studies.md") == [
        document.LARGEST_STUDY, document.DEEPEST, document.MOST_VALUES, variants.MOST_VARIANTS,
        lineups.MOST_LINEUPS, reader.MOST_CELLS, MOST_GAMES_IN_CELL, reader.MOST_GAMES,
    ]  # fmt: skip


@pytest.mark.parametrize("name", [*TABLES, "answers"])
def test_the_docs_list_every_column(name):
    meaning, columns = TABLES.get(name, ANSWERS)
    rows = "".join(
        f"| `{column}` | {kind} | {text} |\n" for column, (kind, text) in columns.items()
    )
    section = f"### {name}\n\n{meaning}\n\n| Column | Type | Meaning |\n|---|---|---|\n{rows}"
    assert section in (ROOT / "docs/sql.md").read_text("utf-8"), f"docs/sql.md needs:\n{section}"


def test_the_first_study_as_written(tmp_path):
    start, play, ask, watch = (
        [shlex.split(line)[1:] for line in block.splitlines()]
        for block in blocks("docs/first-study.md", "console")
    )
    evenhand(tmp_path, *start[0])
    folder = tmp_path / start[1][0]
    old, new = (line[1:].encode() for line in blocks("docs/first-study.md", "diff")[0].splitlines())
    cards = folder / "components/city_cards.csv"
    cards.write_bytes(cards.read_bytes().replace(old, new))
    evenhand(folder, *play[0])
    evenhand(folder, *play[1], "--games", 20)
    report = (folder / "results/reports/study.html").read_text("utf-8")
    assert "Vintners: effect “gain 5 money” → “gain 12 money”" in report
    assert [variant for variant, _ in query(folder, ask[0][1])] == ["original", "mine"]
    game_id, score = query(folder, watch[0][1])[0]
    evenhand(folder, *(game_id if word == "GAME_ID" else word for word in watch[1]))
    assert f"scores {score}:" in (folder / "best.html").read_text("utf-8")


def test_the_notebook_example(results, monkeypatch):
    monkeypatch.chdir(results.parent)
    exec(blocks("docs/sql.md", "python")[0], names := {})
    assert names["scores"].columns == ["variant", "seat", "score"]


def test_connecting_again_sees_a_new_run(tmp_path):
    connections = []
    for run in (1, 2):
        with duckdb.connect(tmp_path / "draft") as db:
            db.execute(f"CREATE TABLE games AS SELECT {run}")
        (tmp_path / "draft").replace(tmp_path / "evenhand.duckdb")
        connections.append(connect(tmp_path))
    assert [db.cursor().sql("FROM games").fetchall() for db in connections] == [[(1,)], [(2,)]]


def test_output_never_costs_a_file(results, tmp_path):
    results = shutil.copytree(results, tmp_path / "results")
    (link := tmp_path / "link.csv").symlink_to(results / "evenhand.duckdb")
    for file in (results / "evenhand.duckdb", link, next(results.glob("logs/**/*.parquet"))):
        with pytest.raises(InputError, match="belongs to the results"):
            query_results(results, "SELECT 1", "csv", file, force=True)
    mine = write(tmp_path / "mine.csv", "precious")
    with pytest.raises(InputError, match="--force"):
        query_results(results, "SELECT 1", None, mine)
    with pytest.raises(InputError, match="midway"):
        query_results(results, "SELECT error('midway') FROM games", None, mine, force=True)
    assert mine.read_text() == "precious"
    query_results(results, "SELECT 1 AS a", None, mine, force=True)
    assert mine.read_text() == "a\n1\n"


def test_several_statements_and_repeated_names(results, capfd):
    query_results(results, "CREATE TEMP TABLE t AS SELECT 1 a; SELECT a, 2 a FROM t", "json", None)
    assert json.loads(capfd.readouterr().out) == [{"a": 1, "a_2": 2}]
    query_results(results, "SELECT ';' a; FROM range(150000)", None, None)
    assert capfd.readouterr().out.split() == ["a", ";", "range", *map(str, range(150000))]
    with pytest.raises(InputError, match="2 sets of rows"):
        query_results(results, "SELECT 1; SELECT 2", "csv", None)


def test_the_shell_waits_for_a_real_semicolon():
    assert all(map(is_complete, ["SELECT 1;", "SELECT ';'; -- it's done", ".tables"]))
    assert not any(map(is_complete, ["SELECT 1", "SELECT 'a;", "SELECT 1 -- ;"]))


@pytest.mark.parametrize("ctrl_c", [False, True])
def test_ctrl_c_and_a_closed_pipe_end_quietly(results, ctrl_c):
    slow = "SELECT sum(hash(range)) FROM range(1000000000000)" if ctrl_c else "FROM events"
    with subprocess.Popen(
        command("sql", f"SELECT 1; {slow}", "--results", results),
        env=environment(PYTHONUNBUFFERED="1"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            assert [process.stdout.readline() for _ in range(3)][-1] == b"\n"
            process.send_signal(signal.SIGINT) if ctrl_c else process.stdout.close()
            assert process.wait(30) == 1
            assert process.stderr.read().strip() == (b"Aborted!" if ctrl_c else b"")
        finally:
            process.kill()


def test_tab_completes_studies_and_games(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "lonely.yaml", "game: london").parent)

    def offered(*words):
        shell = ShellComplete(cli.evenhand, {}, "evenhand", "")
        return {item.value for item in shell.get_completions(list(words), "lon")}

    assert offered("run") >= {"lonely.yaml", "london_poverty"}
    assert offered("games") == offered("init", "--game") == {"london"}
