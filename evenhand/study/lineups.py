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
from evenhand.errors import Place, Problems, quoted, unknown
from evenhand.games import LoadedGame
from evenhand.record import BotRecord
from evenhand.study.code import bot_code
from evenhand.study.document import Entry
from evenhand.study.kinds import Given
from evenhand.study.model import BOT, LINEUP
from evenhand.study.sizes import Size, read_size


def _banned_kinds(loaded: LoadedGame, items: list[Entry]) -> list[str]:
    for item in items:
        if (kind := item.text("a kind of action")) not in loaded.words.actions:
            raise item.error(str(unknown("kind of action", kind, loaded.words.actions)))
    return sorted({item.text("") for item in items})


def _check_weights(bot: str, names: Collection[str], given: Given) -> None:
    for name in given["weights"]:
        if name not in names:
            none = f"the bot {quoted(bot)} has no weights. Remove them."
            item = given.at["weights"].mapping("weights", "")[name]
            raise item.error(str(unknown("weight", name, names)) if names else none)


def plain_bot(name: str, place: Place) -> Given:
    given: Given = BOT.read(Entry(name, place), "a bot", Problems())
    return given


def read_bot(loaded: LoadedGame, given: Given, folder: Path) -> BotRecord:
    bot = name = given["bot"].text("a bot") if "bot" in given else STANDARD
    spec, code = BotSpec(bot), ""
    if spec.is_guest:
        file = given["bot"].file("the bot", folder)
        spec, code = BotSpec(str(file)), bot_code(file)
        bot, name = os.path.relpath(file, folder), file.stem
    elif bot not in styles(loaded):
        own = (file.name for file in folder.glob("*.py") if file != loaded.sources.path)
        raise given["bot"].error(str(unknown(f"{loaded.name} bot", bot, [*styles(loaded), *own])))
    style = style_of(loaded, spec)
    never, weights = _banned_kinds(loaded, given["never"]), given["weights"]
    noise, budget = given["noise"], given["budget"]
    _check_weights(name, style.weights, given)
    if noise is not None and (spec.is_guest or bot == RANDOM):
        raise given.at["noise"].error(f"the bot {quoted(name)} takes no noise. Remove it.")
    if budget is not None and bot != EXPERT:
        raise given.at["budget"].error("only the expert bot has a budget. Remove it.")
    numbers = weights | {"noise": noise, "budget": budget}
    changes = [f"never {kind}" for kind in never]
    changes += [f"{key} {x:g}" for key, x in numbers.items() if x is not None]
    meaning = style.meaning
    if changes:
        meaning = f"The {name} bot, changed: {', '.join(changes)}."
        name = f"{name} ({', '.join(changes)})"
    return BotRecord(
        name=given["name"] or name,
        bot=bot,
        meaning=meaning,
        never=never,
        weights=all_weights(loaded, replace(spec, weights=weights)),
        changed=sorted(weights),
        noise=noise,
        budget=budget,
        code=code,
    )


def pace_of_table(loaded: LoadedGame, bots: Sequence[BotRecord]) -> float:
    return harmonic_mean(pace_of(loaded, BotSpec(bot.bot, budget=bot.budget)) for bot in bots)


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
    loaded: LoadedGame, study: Given, folder: Path, problems: Problems
) -> tuple[list[Lineup], dict[str, BotRecord]]:
    """The line-ups, and the bot behind each name in them."""
    usual = {"equals": LINEUP.read(Entry(STANDARD, study.entry.place), "", problems)}
    lineups = []
    bots: dict[str, BotRecord] = {}
    for name, lineup in (study["lineups"] or usual).items():
        names = []
        for given in lineup["bots"] or []:
            with problems.at():
                bot = read_bot(loaded, given, folder)
                if bots.setdefault(bot.name, bot) != bot:
                    raise given.entry.error(
                        f"two different bots are {quoted(bot.name)}. Rename one."
                    )
                names.append(bot.name)
        lineups.append(Lineup(name, lineup.entry, names, read_size(loaded, lineup, problems)))
    return lineups, bots
