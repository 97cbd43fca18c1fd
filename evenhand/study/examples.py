"""Reads `GAME.examples.yaml`: a game's laws, and cases from its rulebook."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from evenhand.errors import Problems, quoted, unknown
from evenhand.games import LoadedGame
from evenhand.lab import EXAMPLES
from evenhand.positions.laws import Law
from evenhand.positions.scenario import LARGEST_SEED
from evenhand.study.kinds import ANYTHING, NAME, TEXT, Given, Key, mapping, named, some, whole
from evenhand.study.model import CHANGES, VARIANT_KEYS
from evenhand.tables.document import NULLS, Entry, read_document
from evenhand.util.stamps import consult

# fmt: off
TABLE_KEYS = {
    "players": Key(whole(1, 100), "The player count."),
    **{key: VARIANT_KEYS[key] for key in CHANGES},
}
EXAMPLE = mapping({
    "position": Key(ANYTHING, "What is changed after set-up."),
    "moves": Key(ANYTHING, "The moves, with any checks between them."),
    "expect": Key(ANYTHING, "What must hold at the end."),
    "deal": Key(whole(0, LARGEST_SEED), "The seed of the only deal that it is played on."),
    "wrong": Key(TEXT, "Marks an example that still shows what the game does wrongly."),
    **TABLE_KEYS,
})
LAW = mapping({
    "at_least": Key(ANYTHING, "A number, or a switch."),
    "at_most": Key(ANYTHING, "A number, or a switch."),
    "lie_in": Key(some(NAME), "The places that hold them all.", []),
})
FILE = mapping({
    "examples": Key(named(EXAMPLE, "'A name: {moves: [...], expect: {...}}'"), "The cases.", {}),
    "laws": Key(named(LAW, "'coins: {at_least: 0}'"), "What holds after every move.", {}),
    **TABLE_KEYS,
})
# fmt: on
LARGEST_BOUND = 10**12


def examples_files(game: LoadedGame, folder: Path) -> list[Path]:
    """Beside a designer's game, and in the study's `folder`."""
    path = game.sources.path
    homes = (
        [folder] if game.sources.is_shipped else [path if path.is_dir() else path.parent, folder]
    )
    endings = (EXAMPLES, EXAMPLES.replace(".yaml", ".yml"))
    files = [home / f"{path.stem}.{ending}" for home in homes for ending in endings]
    for file in files:
        consult(file)
    return list({file.resolve(): file for file in reversed(files) if file.is_file()}.values())[::-1]


def read_examples(file: Path) -> Given:
    problems = Problems()
    given: Given = FILE.read(read_document(file), "a file of examples", problems)
    if not (given or problems.found):
        problems.add(given.entry.place, "is empty. Write some examples or laws, or delete it.")
    for name, one in given["examples"].items():
        if not problems.found and not {"moves", "expect"} & one.keys():
            problems.add(one.entry.place, f"{quoted(name)} tests nothing. Give it an 'expect:'.")
    problems.raise_any()
    return given


def _bound(given: Given, key: str) -> int | str | None:
    if key not in given:
        return None
    entry: Entry = given[key]
    is_a_switch = isinstance(entry.value, str) and entry.value.isidentifier()
    return entry.text(key) if is_a_switch else entry.whole(key, -LARGEST_BOUND, LARGEST_BOUND)


def laws_in(files: Iterable[Given]) -> list[Law]:
    laws = []
    for name, given in (pair for file in files for pair in file["laws"].items()):
        if not given:
            raise given.entry.error(f"this law says nothing. Write {name}: {{at_least: 0}}, say.")
        least, most = _bound(given, "at_least"), _bound(given, "at_most")
        laws.append(Law(name, given.entry.place, least, most, given["lie_in"]))
    return laws


def places_in(laws: Iterable[Law]) -> list[str]:
    return [place for law in laws for place in law.lie_in]


def read_start(entry: Entry, game: LoadedGame, folder: Path) -> Entry:
    """A position, or the name of an example, in the form that an `Opening` takes."""
    files = list(map(read_examples, examples_files(game, folder)))
    if isinstance(entry.value, str):
        examples = {name: one for file in files for name, one in file["examples"].items()}
        if (name := entry.name("start")) not in examples:
            raise entry.error(str(unknown("example", name, examples)))
        keys = (key for key in ("position", "moves", "deal") if key in examples[name])
        parts = {"example": entry, **{key: examples[name].at[key] for key in keys}}
    else:
        parts = {"position": entry} if entry.mapping("start", "{score: {1st: 3}}") else {}
    if parts and (places := places_in(laws_in(files))):
        parts["places"] = Entry([Entry(place, entry.place) for place in places], entry.place)
    return Entry(parts, entry.place)


def as_yaml(value: object) -> str:
    """On one line, with quotes only where they are needed."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_yaml(key)}: {as_yaml(x)}" for key, x in value.items()) + "}"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return f"[{', '.join(map(as_yaml, value))}]"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    is_plain = re.fullmatch(r"-?\w([\w .()'-]*[\w)])?", text) and text not in NULLS
    return "~" if value is None else text if is_plain else json.dumps(text, ensure_ascii=False)
