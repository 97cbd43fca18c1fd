"""Reads a study's `lineups`."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import harmonic_mean

from evenhand.bots.roster import (
    EXPERT,
    RANDOM,
    STANDARD,
    BotSpec,
    all_weights,
    pace_of,
    style_of,
    styles,
)
from evenhand.engine.manifest import Box
from evenhand.errors import Problems, quoted, unknown
from evenhand.onefile.declarations import code_hash
from evenhand.record import BotRecord
from evenhand.study.document import Entry
from evenhand.study.sizes import SIZE_KEYS, Size, read_size

BOT_KEYS = ("bot", "name", "never", "weights", "noise", "budget")
LARGEST_WEIGHT = 100_000
LARGEST_BUDGET = 10_000_000


def _banned_kinds(box: Box, entry: Entry | None) -> list[str]:
    kinds = set()
    for item in entry.entries("never") if entry and entry.value else []:
        if (kind := item.text("a kind of action")) not in box.words.actions:
            raise item.error(str(unknown("kind of action", kind, box.words.actions)))
        kinds.add(kind)
    return sorted(kinds)


def _weights(bot: str, names: Collection[str], entry: Entry | None) -> dict[str, float]:
    weights = {}
    for name, item in entry.mapping("weights", "{money: 1}").items() if entry else []:
        if not names:
            raise item.error(f"the bot {quoted(bot)} has no weights. Remove them.")
        if name not in names:
            raise item.error(str(unknown("weight", name, names)))
        weights[name] = item.number(name, -LARGEST_WEIGHT, LARGEST_WEIGHT)
    return weights


def read_bot(box: Box, entry: Entry, folder: Path) -> BotRecord:
    problems = Problems()
    given = {"bot": entry}
    if isinstance(entry.value, dict):
        given = entry.keyed("a bot", BOT_KEYS, problems)
    problems.raise_any()
    bot = name = given["bot"].text("a bot") if "bot" in given else STANDARD
    spec, code = BotSpec(bot), ""
    if spec.is_guest:
        file = given["bot"].file("the bot", folder)
        spec, code = BotSpec(str(file)), code_hash(file)
        bot, name = os.path.relpath(file, folder), file.stem
    elif bot not in styles(box):
        known = [*styles(box), *(file.name for file in folder.glob("*.py") if file != box.plugin)]
        raise given["bot"].error(str(unknown(f"{box.name} bot", bot, known)))
    style = style_of(box, spec)
    never = _banned_kinds(box, given.get("never"))
    weights = _weights(name, style.weights, given.get("weights"))
    noise = given["noise"].number("noise", 0, LARGEST_WEIGHT) if "noise" in given else None
    if noise is not None and (spec.is_guest or bot == RANDOM):
        raise given["noise"].error(f"the bot {quoted(name)} takes no noise. Remove it.")
    budget = given["budget"].whole("budget", 1, LARGEST_BUDGET) if "budget" in given else None
    if budget is not None and bot != EXPERT:
        raise given["budget"].error("only the expert bot has a budget. Remove it.")
    numbers = weights | {"noise": noise, "budget": budget}
    changes = [f"never {kind}" for kind in never]
    changes += [f"{key} {x:g}" for key, x in numbers.items() if x is not None]
    meaning = style.meaning
    if changes:
        meaning = f"The {name} bot, changed: {', '.join(changes)}."
        name = f"{name} ({', '.join(changes)})"
    return BotRecord(
        name=given["name"].name("a bot's name") if "name" in given else name,
        bot=bot,
        meaning=meaning,
        never=never,
        weights=all_weights(box, replace(spec, weights=weights)),
        changed=sorted(weights),
        noise=noise,
        budget=budget,
        code=code,
    )


def pace_of_table(box: Box, bots: Sequence[BotRecord]) -> float:
    return harmonic_mean(pace_of(box, BotSpec(bot.bot, budget=bot.budget)) for bot in bots)


@dataclass(frozen=True)
class Lineup:
    name: str
    entry: Entry
    bots: list[str]
    size: Size

    def seated(self, players: int) -> list[str] | None:
        """None if the line-up sits this player count out."""
        if len(self.bots) > players or players not in (self.size.players or [players]):
            return None
        return self.bots + self.bots[-1:] * (players - len(self.bots))


def read_lineups(
    box: Box, entry: Entry, folder: Path, problems: Problems
) -> tuple[list[Lineup], dict[str, BotRecord]]:
    """The line-ups, and the bot behind each name in them."""
    given = entry.mapping("lineups", "'equals: [standard]'")
    lineups = []
    bots: dict[str, BotRecord] = {}
    for name, lineup in (given or {"equals": Entry(STANDARD, entry.place)}).items():
        keys, names = {"bots": lineup}, []
        with problems.at():
            if isinstance(lineup.value, dict) and "bots" in lineup.value:
                keys = lineup.keyed("a line-up", ("bots", *SIZE_KEYS), problems)
            for item in keys["bots"].entries(f"the line-up {quoted(name)}"):
                with problems.at():
                    bot = read_bot(box, item, folder)
                    if bots.setdefault(bot.name, bot) != bot:
                        raise item.error(f"two different bots are {quoted(bot.name)}. Rename one.")
                    names.append(bot.name)
            lineups.append(Lineup(name, lineup, names, read_size(box, keys, problems)))
    return lineups, bots
