"""The SQL shell, with history and completion."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import duckdb
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from evenhand.commands.sql import show
from evenhand.commands.terminal import print_table
from evenhand.sim.core.errors import unknown

HELP = """End a query with a semicolon. Tab completes names, and the up arrow recalls queries.
  .tables          the tables and views, with their meanings
  .columns TABLE   a table's columns, with their meanings
  .quit            leave (or press Ctrl-D)"""
TABLES = """
    SELECT table_name, comment FROM duckdb_tables WHERE schema_name = 'main'
    UNION ALL SELECT view_name, comment FROM duckdb_views WHERE NOT internal"""
COLUMNS = """
    SELECT table_name, column_name, data_type, coalesce(comment, '') FROM duckdb_columns
    WHERE schema_name = 'main' AND NOT internal"""
KEYWORDS = "SELECT upper(keyword_name) FROM duckdb_keywords() WHERE keyword_category = 'reserved'"


class Shell:
    def __init__(self, db: duckdb.DuckDBPyConnection) -> None:
        self.db = db
        self.tables: dict[str, str] = dict(db.execute(TABLES).fetchall())
        self.columns = db.execute(COLUMNS).fetchall()

    def completer(self) -> WordCompleter:
        meanings = {name: meaning for _, name, _, meaning in reversed(self.columns)} | self.tables
        keywords = [word for (word,) in self.db.execute(KEYWORDS).fetchall()]
        return WordCompleter([*meanings, *keywords], ignore_case=True, meta_dict=meanings)

    def answer(self, text: str) -> None:
        command, _, name = text.removesuffix(";").partition(" ")
        if command == ".tables":
            print_table("Tables and views", ("name", "meaning"), self.tables.items())
        elif command == ".columns" and name.strip() not in self.tables:
            print(unknown("table", name, self.tables))
        elif command == ".columns":
            rows = (row[1:] for row in self.columns if row[0] == name.strip())
            print_table(self.tables[name.strip()], ("column", "type", "meaning"), rows)
        elif command.startswith("."):
            print(HELP)
        else:
            try:
                if (found := self.db.sql(text)) is not None:
                    show(found)
            except (duckdb.Error, RuntimeError) as error:  # The second is an interrupted query.
                print(error)


def _history(results: Path) -> History:
    with suppress(OSError):
        (file := results / ".sql_history").touch()
        return FileHistory(file)
    return InMemoryHistory()


def run_shell(db: duckdb.DuckDBPyConnection, results: Path) -> None:
    shell = Shell(db)
    session: PromptSession[str] = PromptSession(
        history=_history(results), completer=shell.completer(), complete_while_typing=False
    )
    print(HELP)
    text = ""
    while text not in (".quit", ".exit"):
        try:
            text = session.prompt("sql> ").strip()
            while text and not text.startswith(".") and not text.endswith(";"):
                text += "\n" + session.prompt("...> ").rstrip()
            if text not in ("", ".quit", ".exit"):
                shell.answer(text)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
