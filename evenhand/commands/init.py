"""`evenhand init`"""

from __future__ import annotations

import re
from pathlib import Path
from string import Template

import click

from evenhand.sim.builds import game_names
from evenhand.sim.core.box import CONFIG
from evenhand.sim.core.errors import InputError, quoted
from evenhand.sim.games import open_box

STARTER = CONFIG / "starter"


def _filled(template: str, **values: object) -> bytes:
    return Template((STARTER / template).read_text("utf-8")).substitute(values).encode()


def _new_game_files(name: str) -> dict[str, bytes]:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,60}", name) or name in game_names():
        raise InputError(
            f"{quoted(name)} cannot name a new game. Use letters, digits and _, and a name that no "
            "shipped game has."
        )
    words = [word.capitalize() for word in re.split("[_-]+", name)]
    values = {"name": name, "title": " ".join(words), "class_name": f"{''.join(words)}Game"}
    return {
        f"{name}.py": _filled("game.py.txt", **values),
        f"{name}.sql": _filled("game.sql.txt", **values),
        "components/cards.csv": _filled("cards.csv"),
        "study.yaml": _filled("new_game.yaml.txt", **values),
    }


def _shipped_game_files(name: str) -> dict[str, bytes]:
    if name.endswith(".py"):
        raise InputError("--game takes a shipped game. For a game of your own, use --new-game.")
    box = open_box(name)
    files = {f"components/{t.name}.csv": box.shipped_table(t.name).read_bytes() for t in box.tables}
    tables = "\n".join(f"      {Path(file).stem}: {file}" for file in files)
    study = _filled("study.yaml.txt", name=name, players=box.bench_players, tables=tables)
    return files | {"study.yaml": study}


def start_folder(folder: Path, game: str | None, new_game: str | None) -> None:
    if (game is None) == (new_game is None):
        raise InputError(
            f"Give either --new-game NAME, or --game and one of: {', '.join(game_names())}."
        )
    files = _new_game_files(new_game) if new_game is not None else _shipped_game_files(str(game))
    if taken := [str(folder / name) for name in files if (folder / name).exists()]:
        raise InputError(f"{', '.join(taken)}: already there. Choose another folder.")
    for name, content in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        except OSError as error:
            raise InputError(f"{folder}: cannot be written ({error.strerror}).") from None
        click.echo(f"Wrote {folder / name}")
    click.echo("Edit them, and then in that folder: evenhand run")
