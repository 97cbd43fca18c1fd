"""The SQL shell, with history and completion."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

import duckdb
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.enums import DEFAULT_BUFFER
from prompt_toolkit.filters import has_focus
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from evenhand.cli.sql import answers, interruptibly, show
from evenhand.cli.terminal import print_table
from evenhand.database.connection import connect
from evenhand.errors import unknown
from evenhand.results import Folder

HELP = """End a query with a semicolon. Tab completes names, and the up arrow recalls queries.
  .tables          the tables and views, with their meanings
  .columns TABLE   a table's columns, with their meanings
  .quit            leave (or press Ctrl-D)"""
TABLES = """
    SELECT table_name, coalesce(comment, '') FROM duckdb_tables WHERE schema_name = 'main'
    UNION ALL SELECT view_name, coalesce(comment, '') FROM duckdb_views WHERE NOT internal"""
COLUMNS = """
    SELECT table_name, column_name, data_type, coalesce(comment, '') FROM duckdb_columns
    WHERE schema_name = 'main' AND NOT internal"""
LEAVING = (".quit", ".exit", ".q", "quit", "exit")
QUOTES_AND_COMMENTS = re.compile(r"'[^']*'|\"[^\"]*\"|--[^\n]*|/\*.*?\*/", re.DOTALL)
KEYWORDS = "SELECT upper(keyword_name) FROM duckdb_keywords() WHERE keyword_category = 'reserved'"


class Shell:
    def __init__(self, db: duckdb.DuckDBPyConnection) -> None:
        self.db = db
        self.tables: dict[str, str] = dict(db.execute(TABLES).fetchall())
        self.columns = db.execute(COLUMNS).fetchall()

    def completer(self) -> WordCompleter:
        meanings = {name: meaning for _, name, _, meaning in reversed(self.columns)} | self.tables
        keywords = [word for (word,) in self.db.execute(KEYWORDS).fetchall()]
        return WordCompleter(
            [*meanings, *keywords, "tables", "columns"],
            ignore_case=True,
            meta_dict=meanings,
        )

    def answer(self, text: str) -> None:
        command, _, name = text.removesuffix(";").strip().partition(" ")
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
                interruptibly(self.db, lambda: self.show_answers(text))
            except duckdb.Error as error:
                print(error)

    def show_answers(self, text: str) -> None:
        for rows in answers(self.db, text):
            show(rows)


def _history(results: Path) -> History:
    with suppress(OSError):
        (file := results / ".sql_history").touch()
        return FileHistory(file)
    return InMemoryHistory()


def is_complete(text: str) -> bool:
    """Whether the text is a dot command, or ends in a semicolon outside any quote or comment."""
    if text.strip().lower() in ("", *LEAVING) or text.lstrip().startswith("."):
        return True
    bare = QUOTES_AND_COMMENTS.sub(" ", text).rstrip()
    return bare.endswith(";") and not re.search("['\"]", bare)


def _keys() -> KeyBindings:
    """Enter adds a line until the query is complete, so that the history holds it whole."""
    keys = KeyBindings()

    @keys.add("enter", filter=has_focus(DEFAULT_BUFFER))
    def enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        buffer.validate_and_handle() if is_complete(buffer.text) else buffer.insert_text("\n")

    return keys


def run_shell(results: Path) -> None:
    database = Folder(results).database
    shell = Shell(connect(results))
    written = database.stat().st_mtime_ns
    session: PromptSession[str] = PromptSession(
        "sql> ",
        multiline=True,
        prompt_continuation="...> ",
        key_bindings=_keys(),
        history=_history(results),
        complete_while_typing=False,
    )
    print(HELP)
    while True:
        try:
            text = session.prompt(completer=shell.completer()).strip()
            if text.removesuffix(";").lower() in LEAVING:
                return
            if database.is_file() and (now := database.stat().st_mtime_ns) != written:
                print("A run has changed the results, so they are opened afresh.")
                shell, written = Shell(connect(results)), now
            shell.answer(text)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
