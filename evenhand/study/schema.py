"""The JSON Schema of a study file, for editors: `python -m evenhand.study.schema`."""

from __future__ import annotations

import json

from evenhand.bots.roster import styles
from evenhand.compile.builds import game_names
from evenhand.engine.manifest import Box
from evenhand.engine.switches import Switch
from evenhand.games import open_box

Schema = dict[str, object]

TITLE = "An Evenhand study"
TEXT: Schema = {"type": ["string", "number"]}
COUNT: Schema = {"type": "integer", "minimum": 1}
WHOLE: Schema = {"type": "integer", "minimum": 0}
SHARE: Schema = {"type": "number", "exclusiveMinimum": 0, "maximum": 0.5}
FILE: Schema = {"type": "string", "pattern": r"\.py$"}


def _either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def _some(item: Schema) -> Schema:
    return _either(item, {"type": "array", "items": item})


def _keys(**keys: Schema) -> Schema:
    return {"type": ["object", "null"], "properties": keys, "additionalProperties": False}


def _named(item: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": item}


def _option(**keys: Schema) -> Schema:
    return _either({"type": "boolean"}, _keys(**keys))


def _source(**more: Schema) -> Schema:
    return _either(TEXT, _keys(file=TEXT, sheet=TEXT, encoding=TEXT, columns=_named({}), **more))


def _told(meaning: str, schema: Schema) -> Schema:
    return {"description": meaning, **schema}


def _switch(switch: Switch) -> Schema:
    number: Schema = {"type": "integer", "minimum": switch.low, "maximum": switch.high}
    kinds: dict[type, Schema] = {
        bool: {"type": "boolean"},
        int: number,
        str: {"enum": list(switch.choices)},
        list: {"type": "array", "items": number},
    }
    return _told(switch.meaning, {"default": switch.default, **kinds[type(switch.default)]})


def _for_game(box: Box) -> Schema:
    """Narrows the names that a study may use, once it has named this game."""
    own = {
        "rules": {"$ref": f"#/definitions/{box.name}_rules"},
        "components": _keys(**{table.name: _told(table.meaning, {}) for table in box.tables}),
    }
    bot = _either({"enum": list(styles(box))}, FILE, {"type": "object"})
    return {
        "if": {"properties": {"game": {"const": box.name}}, "required": ["game"]},
        "then": {
            "properties": {
                **own,
                "players": _some({"enum": list(box.players)}),
                "variants": _named({"properties": own}),
                "lineups": _named(_some(bot)),
            }
        },
    }


def study_schema() -> Schema:
    boxes = [open_box(name) for name in game_names()]
    size = {
        "players": _told("A player count, or a list of them.", _some(COUNT)),
        "games": _told("The games in each cell. With precision, the most to play.", COUNT),
        "keep_events": _told("Keep the events of only this many games of each cell.", WHOLE),
    }
    change = {
        "rules": _told("Values for the game's switches.", _named({})),
        "components": _told("A file for each table.", _named(_source())),
        "edit": _told(
            "Cells to change, by table and row.",
            _named(_named(_either({"const": "drop"}, _named({})))),
        ),
    }
    bot: Schema = {"$ref": "#/definitions/bot"}
    scope = {"games": COUNT, "variants": _some(TEXT), "players": _some(COUNT)}
    target = _keys(
        metric=TEXT, value={"type": "number"}, within={"type": "number"},
        subject=TEXT, variant=TEXT, players=COUNT, lineup=TEXT,
    )  # fmt: skip
    keys = _keys(
        game=_told("A shipped game, or your own file.", _either({"enum": game_names()}, FILE)),
        title=_told("The report's heading.", TEXT),
        seed=_told("Decides every deal.", WHOLE),
        precision=_told("Play until the headline rates are known this well.", SHARE),
        margin=_told("How near to fair counts as even.", SHARE),
        **size,
        **change,
        variants=_told("The first is the baseline.", _named(_keys(**change, **size))),
        sweep=_told("Makes a variant for each value of a switch or a cell.", _named({})),
        lineups=_told(
            "The last bot fills the other seats.",
            _named(_either(_some(bot), _keys(bots=_some(bot), **size))),
        ),
        adapt=_told("Tune the standard bot for each variant.", _option(search=COUNT)),
        exploit=_told("Hunt for a dominant strategy.", _option(search=COUNT, **scope)),
        impact=_told("Measure what each component is worth.", _option(**scope)),
        robustness=_told(
            "Repeat the headlines at other skills, and on shaken placeholders.",
            _option(**scope, lineups=_some(TEXT), decks=WHOLE, skills=_some(bot)),
        ),
        playtests=_told("A table of games that people played.", _source(game=TEXT)),
        tune=_told(
            "What `evenhand tune` may change, and what it aims for.",
            _keys(
                ranges=_named({}),
                targets=_some(target),
                trials=COUNT,
                games=COUNT,
                separately={"type": "boolean"},
            ),
        ),
    )
    bot_keys = _keys(
        bot=TEXT, name=TEXT, never=_some(TEXT), weights=_named({"type": "number"}),
        noise={"type": "number", "minimum": 0}, budget=COUNT,
    )  # fmt: skip
    rules = {f"{b.name}_rules": _keys(**{s.name: _switch(s) for s in b.switches}) for b in boxes}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": TITLE,
        **keys,
        "required": ["game"],
        "allOf": [_for_game(box) for box in boxes],
        "definitions": {"bot": _either(TEXT, bot_keys), **rules},
    }


def schema_text() -> str:
    return json.dumps(study_schema(), separators=(",", ":")) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
