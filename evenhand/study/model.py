"""The one model of a study file. The reader and the JSON Schema both come from it."""

from __future__ import annotations

from evenhand.record import MOST_GAMES_IN_CELL
from evenhand.study.kinds import (
    ANYTHING,
    FLAG,
    LATER,
    NAME,
    TEXT,
    Key,
    Kind,
    mapping,
    named,
    number,
    option,
    some,
    whole,
)

MOST_GAMES = 1_000_000_000
LARGEST_WEIGHT = 100_000
GAMES = whole(1, MOST_GAMES_IN_CELL)
PLAYERS = some(Kind({"type": "integer", "minimum": 1}))


# fmt: off
SOURCE_KEYS = {
    "file": Key(LATER, "A CSV file or a workbook, from the study's folder."),
    "sheet": Key(TEXT, "The workbook's sheet."),
    "encoding": Key(LATER, "That of a file which is not Unicode."),
    "columns": Key(named(ANYTHING, "{count: Num}"), "The heading of each column.", {}),
}
PLAYTEST_KEYS = {
    **SOURCE_KEYS,
    "game": Key(TEXT, "The game's title in a log of several games."),
    "points": Key(named(TEXT, "{cargo: Cargo VP}"), "The heading for each source of points.", {}),
}
BOT_KEYS = {
    "bot": Key(LATER, "A bot's name, or the path of your own."),
    "name": Key(NAME, "What the results call it."),
    "never": Key(some(LATER, may_be_empty=True), "Kinds of action that it avoids.", []),
    "weights": Key(named(some(number(-LARGEST_WEIGHT, LARGEST_WEIGHT)), "{money: 1}"),
                   "Changes to the numbers in its judgement. A list tries each value.", {}),
    "noise": Key(number(0, LARGEST_WEIGHT), "The error in its rating of each action, in points."),
    "budget": Key(whole(1, 10_000_000), "How much expert or search searches."),
}
BOT = mapping(BOT_KEYS, short="bot")
SIZE_KEYS = {
    "players": Key(PLAYERS, "A player count, or a list."),
    "games": Key(GAMES, "The games in each cell. With precision, the most to play."),
    "keep_events": Key(whole(0, MOST_GAMES_IN_CELL), "Keep only this many games' events."),
}
CHANGES = ("rules", "components", "add", "edit")
VARIANT_KEYS = {
    "game": Key(LATER, "A game's name, or the path of its file or folder."),
    "rules": Key(named(ANYTHING, "{switch: value}"), "Values for the game's switches.", {}),
    "components": Key(named(mapping(SOURCE_KEYS, short="file"), "{table: file.csv}"),
                      "A file for each table.", {}),
    "add": Key(named(Kind({"type": ["array", "object"]}), "{table: [{name: New Card, cost: 3}]}"),
               "New rows, by table.", {}),
    "edit": Key(
        named(Kind({"type": ["object", "null"]}), "{table: {Some Card: {cost: 3}}}"),
        "Cells to change, by table and row.", {}),
    "start": Key(Kind({"type": ["object", "string", "null"]}),
                 "A position that every game starts from, or the name of an example."),
    **SIZE_KEYS,
}
LABEL = Key(NAME, "What the report calls it.", "")
VARIANT = mapping({
    **VARIANT_KEYS,
    "label": LABEL,
    "like": Key(NAME, "Another variant, which it starts from and is compared with.", ""),
})
FOCUS = mapping({
    "players": Key(whole(1, 100), "The player count."),
    "variant": Key(NAME, "The variant."),
    "against": Key(NAME, "The variant that it is compared with."),
    "lineup": Key(NAME, "The line-up."),
    "measures": Key(some(NAME), "The metrics that come first."),
})
LINEUP = mapping({
    "bots": Key(some(BOT), "The last fills the other seats."),
    "round_robin": Key(some(BOT), "In place of bots: each of these plays each other."),
    "label": LABEL,
    "variants": Key(some(LATER), "Keep to these variants.", []),
    **SIZE_KEYS,
}, "bots", "round_robin")
LEARN_KEYS = {
    "games": Key(whole(100, MOST_GAMES), "The most games that each network learns from."),
    "minutes": Key(number(0.05, 1440), "The longest that it learns for, by the clock."),
    "seed": Key(whole(0, 2**53), "Decides the luck of learning. By default it is the study's."),
    "imitate": Key(BOT, "A bot that it begins by imitating."),
}
SEARCH = {"search": Key(whole(100, MOST_GAMES), "The games that each variant's search plays.")}
SCOPE = {
    "games": Key(GAMES, "The games in each of its cells."),
    "variants": Key(some(LATER), "Keep to these variants."),
    "players": Key(PLAYERS, "Keep to these player counts."),
}
IMPACT_KEYS = {
    **SCOPE,
    "bot": Key(BOT, "The bot that plays its games."),
    "by": Key(NAME, "A column. The pieces that share a value of it are also measured together."),
}
ROBUSTNESS_KEYS = {
    **SCOPE,
    "lineups": Key(some(LATER), "Keep to these line-ups."),
    "decks": Key(whole(0, 200), "How many shaken copies of the placeholders to play.", 20),
    "skills": Key(some(BOT, may_be_empty=True), "The bots to put in place of standard."),
}
TARGET_KEYS = {
    "metric": Key(TEXT, "A metric of an SQL file."),
    "value": Key(number(-1e9, 1e9), "What to aim at. The default is the metric's fair value."),
    "within": Key(number(1e-6, 1e9), "How near is near enough."),
    **{key: Key(NAME, "Narrows it.") for key in ("subject", "variant", "players", "lineup")},
}
TUNE = mapping({
    "ranges": Key(Kind({"type": "object"}), "The switches and cells that may change."),
    "targets": Key(some(mapping(TARGET_KEYS)), "What is wanted."),
    "trials": Key(whole(1, 100_000), "The settings to try.", 40),
    "games": Key(GAMES, "The games in each cell, for each of them.", 500),
    "separately": Key(FLAG, "Give each variant its own values.", False),
})
STUDY_KEYS = {
    **VARIANT_KEYS,
    "title": Key(NAME, "The report's heading."),
    "seed": Key(whole(0, 2**53), "Decides every deal.", 1),
    "precision": Key(number(0.0001, 0.5), "Play until the headline rates are known this well."),
    "margin": Key(number(0.001, 0.5), "The size of gap that matters, for a share.", 0.03),
    "focus": Key(FOCUS, "The case that the report opens with."),
    "seconds_per_turn": Key(number(0.1, 3600), "How long a person takes over a turn."),
    "next_steps": Key(option({"games": Key(GAMES, "The games that each search may play.")}),
                      "The search for changes that help; if false, none is tried."),
    "variants": Key(named(VARIANT, "'mine: {rules: {...}}'"),
                    "The first is the baseline.", {}),
    "sweep": Key(named(ANYTHING, "{switch: [1, 2]}"),
                 "Makes a variant for each value of a switch or a cell.", {}),
    "lineups": Key(named(LINEUP, "'equals: [standard]'"), "Who plays.", {}),
    "learn": Key(option(LEARN_KEYS), "How the learned bot learns; if false, nothing is learnt."),
    "adapt": Key(option(SEARCH), "Tune the standard bot for each variant."),
    "exploit": Key(option(SEARCH | SCOPE), "Hunt for a dominant strategy."),
    "impact": Key(option(IMPACT_KEYS),
                  "Measure closely what each component is worth; if false, not at all."),
    "robustness": Key(option(ROBUSTNESS_KEYS),
                      "Repeat the headlines at other skills, and on shaken placeholders."),
    "playtests": Key(mapping(PLAYTEST_KEYS, short="file"), "A log of games that people played."),
    # Only `evenhand tune` reads it.
    "tune": Key(Kind(TUNE.schema), "What `evenhand tune` may change, and what it aims for."),
}
# fmt: on
STUDY = mapping(STUDY_KEYS)
