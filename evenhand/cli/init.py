"""`evenhand init`"""

from __future__ import annotations

import codecs
import csv
import json
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template

import click

from evenhand.cli.guide import reference
from evenhand.engine.components import Cell, Table
from evenhand.engine.switches import show
from evenhand.errors import InputError, quoted, unknown
from evenhand.games import LoadedGame, is_path, open_game
from evenhand.lab import ARRANGING, EXAMPLES, SHIPPED, SIM, game_names
from evenhand.portable import for_shell
from evenhand.study.schema import TITLE, schema_text
from evenhand.util.spreadsheets import csv_for_excel
from evenhand.workflow.ownership import is_taken

SCHEMA = ".study.schema.json"
STARTER = Path(__file__).parent / "starter"
GUIDE = "WRITING_THE_RULES.md"
GENRES = SHIPPED / "docs/examples/genres"
WORKBOOK = "components.xlsx"


def _filled(template: str, **values: object) -> bytes:
    return Template((STARTER / template).read_text("utf-8")).substitute(values).encode()


def _new_game_files(name: str, kind: str | None) -> dict[str, bytes]:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,60}", name) or name in game_names():
        raise InputError(
            f"{quoted(name)} cannot name a new game. Use letters, digits and _, and a name that no "
            "shipped game has."
        )
    words = [word.capitalize() for word in re.split("[_-]+", name)]
    values = {"name": name, "title": " ".join(words), "class_name": f"{''.join(words)}Game"}
    files = (
        _game_like(kind, values)
        if kind
        else {
            f"{name}.py": _filled("game.py.txt", **values),
            f"{name}.{EXAMPLES}": _filled("examples.yaml.txt"),
            f"{name}.sql": _filled("game.sql.txt", **values),
            "components/cards.csv": codecs.BOM_UTF8 + _filled("cards.csv"),
            "study.yaml": _filled("new_game.yaml.txt", **values),
        }
    )
    return files | {
        f"{name}.rulings.md": _filled("rulings.md.txt", **values),
        GUIDE: _filled("guide.md.txt", **values) + reference().encode(),
    }


def _game_like(kind: str, values: Mapping[str, str]) -> dict[str, bytes]:
    kinds = sorted(file.parent.name for file in GENRES.glob("*/game.py"))
    if kind not in kinds:
        raise unknown("kind of game", kind, kinds)
    home, name = GENRES / kind, values["name"]
    heading = f'class {values["class_name"]}(Game):\n    title = "{values["title"]}"'
    rules = re.sub(r"(?m)^class \w+\(Game\):", heading, (home / "game.py").read_text("utf-8"))
    tables = {f"components/{x.name}": codecs.BOM_UTF8 + x.read_bytes() for x in home.glob("*.csv")}
    return tables | {
        f"{name}.py": rules.encode(),
        f"{name}.{EXAMPLES}": (home / f"game.{EXAMPLES}").read_bytes(),
        "study.yaml": _filled("like.yaml.txt", **values),
    }


def _sheet(loaded: LoadedGame, table: Table) -> list[list[str | int]]:
    """A shipped table as it is written, but with its numbers as numbers."""
    with loaded.usual_table(table.name).open(encoding="utf-8-sig", newline="") as file:
        return [
            [int(cell) if re.fullmatch(r"0|-?[1-9][0-9]*", cell) else cell for cell in line]
            for line in csv.reader(file)
        ]


def _yaml(value: Cell) -> str:
    plain = re.fullmatch(r"\w[\w ]*", str(value))
    return str(value) if plain else json.dumps(value, ensure_ascii=False)


def _examples(loaded: LoadedGame) -> dict[str, object]:
    """A switch and a cell of this game, for the study's comments to show."""
    switch = next((s for s in loaded.switches if type(s.default) is int), loaded.switches[0])
    table, column = min(
        ((t, c) for t in loaded.tables for c in t.columns if c.kind == "number"),
        key=lambda pair: (pair[1].name in pair[0].key, pair[1].name != "cost"),
    )
    rows = loaded.setup(loaded.bench_players).tables[table.name]
    row = next(row for row in rows if column.low < row.number(column.name) < column.high)
    value = row.number(column.name)
    return {
        "switch": f"{switch.name}: {show(switch.default)}",
        "table": table.name,
        "row": _yaml(row.key),
        "column": column.name,
        "value": value + 1,
        "values": [value - 1, value, value + 1],
    }


def _shipped_game_files(name: str, xlsx: bool, rules: bool) -> dict[str, bytes]:
    if is_path(name):
        raise InputError("--game takes a shipped game. For a game of your own, use --new-game.")
    loaded = open_game(name)
    sheets = {table.name: _sheet(loaded, table) for table in loaded.tables}
    if xlsx:
        from evenhand.tables.workbooks import workbook_of

        files = {WORKBOOK: workbook_of(sheets)}
        places = {table: f"{{file: {WORKBOOK}, sheet: {table}}}" for table in sheets}
    else:
        places = {table: f"components/{table}.csv" for table in sheets}
        files = {places[table]: csv_for_excel(rows) for table, rows in sheets.items()}
    study = _filled(
        "study.yaml.txt",
        name=name,
        title=loaded.title,
        players=loaded.bench_players,
        counts=list(loaded.players),
        tables="\n".join(f"      {table}: {place}" for table, place in places.items()),
        rules=f"    game: {SIM}/{name}   # your copy of the rules: start from rules.py\n" * rules,
        **_examples(loaded),
    )
    for file in sorted(loaded.sources.path.glob("*.py")) if rules else []:
        if file.name != ARRANGING:
            files[f"{SIM}/{name}/{file.name}"] = file.read_bytes()
    return files | {"study.yaml": study, SCHEMA: schema_text().encode()}


def _is_in_the_way(path: Path) -> bool:
    """The schema that an earlier `init` wrote is not."""
    is_ours = path.name == SCHEMA and path.is_file() and TITLE.encode() in path.read_bytes()
    return is_taken(path) and not is_ours


def start_folder(
    folder: Path,
    game: str | None,
    new_game: str | None,
    xlsx: bool = False,
    rules: bool = False,
    like: str | None = None,
) -> None:
    if like and new_game is None:
        raise InputError("--like goes with --new-game NAME.")
    if rules and new_game is not None:
        raise InputError("--rules goes with --game. A new game's rules are yours already.")
    if xlsx and new_game is not None:
        raise InputError("--xlsx goes with --game. A new game starts with its table as CSV.")
    if (game is None) == (new_game is None):
        raise InputError(
            f"Give either --new-game NAME, or --game and one of: {', '.join(game_names())}."
        )
    files = (
        _shipped_game_files(game, xlsx, rules)
        if game is not None
        else _new_game_files(str(new_game), like)
    )
    if taken := [str(folder / name) for name in files if _is_in_the_way(folder / name)]:
        raise InputError(f"{', '.join(taken)}: already there. Choose another folder.")
    for name, content in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        except OSError as error:
            raise InputError(f"cannot be written ({error.strerror}).", at=folder) from None
        if not name.startswith(f"{SIM}/"):
            click.echo(f"Wrote {folder / name}")
    if rules:
        click.echo(f"Copied the rules to {folder / SIM / str(game)}")
    click.echo(f"Edit them, and then: cd {for_shell(folder)} && evenhand run")
