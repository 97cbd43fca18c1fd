"""The JSON Schema of a study file, for editors: `python -m evenhand.study.schema`."""

from __future__ import annotations

import json

from evenhand.bots.roster import styles
from evenhand.engine import Switch
from evenhand.engine.switches import BY_PLAYERS, BY_SEAT
from evenhand.games import LoadedGame, open_game
from evenhand.lab import game_names
from evenhand.study.kinds import ANYTHING, Key, Kind, Schema, either, mapping, named, some, whole
from evenhand.study.model import STUDY

TITLE = "An Evenhand study"
PATH: Schema = {"type": "string", "pattern": r"\.py$|[/\\]"}

_COUNTS = {BY_PLAYERS: Key(Kind({"type": "object"}), "A value for each player count.")}
_SEATS = {BY_SEAT: Key(Kind({"type": "array"}), "A value for each seat.")}
VARYING = {
    name: mapping(keys).schema | {"type": "object", "minProperties": 1, "maxProperties": 1}
    for name, keys in ((BY_PLAYERS, _COUNTS), (BY_SEAT, _COUNTS | _SEATS))
}


def _switch(switch: Switch) -> Key:
    number = whole(switch.low, switch.high).schema
    kinds: dict[type, Schema] = {
        bool: {"type": "boolean"},
        int: number,
        str: {"enum": list(switch.choices)},
        list: {"type": "array", "items": number},
    }
    one = kinds[type(switch.default)]
    varying = {"$ref": f"#/definitions/{BY_SEAT if switch.by_seat else BY_PLAYERS}"}
    return Key(Kind(either(one, varying)), switch.meaning, switch.default)


def _for_game(game: LoadedGame) -> Schema:
    """Narrows the names that a study may use, once it has named this game."""
    own = {
        "rules": {"$ref": f"#/definitions/{game.name}_rules"},
        "components": mapping({one.name: Key(ANYTHING, one.meaning) for one in game.tables}).schema,
    }
    variant = either({"required": ["game"]}, {"properties": own})
    bot = Kind(either({"enum": list(styles(game))}, PATH, {"type": "object"}))
    narrowed = {
        **own,
        "players": some(Kind({"enum": list(game.players)})).schema,
        "variants": named(Kind(variant), "").schema,
        "lineups": named(some(bot), "").schema,
    }
    names_it = {"properties": {"game": {"const": game.name}}, "required": ["game"]}
    return {"if": names_it, "then": {"properties": narrowed}}


def study_schema() -> Schema:
    games = [open_game(name) for name in game_names()]
    offered = {"properties": {"game": either({"enum": game_names()}, {"type": "string"})}}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": TITLE,
        **STUDY.schema,
        "required": ["game"],
        "allOf": [offered, *map(_for_game, games)],
        "definitions": VARYING
        | {
            f"{game.name}_rules": mapping({one.name: _switch(one) for one in game.switches}).schema
            for game in games
        },
    }


def schema_text() -> str:
    return json.dumps(study_schema(), separators=(",", ":")) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
