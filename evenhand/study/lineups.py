"""Reads a study's `lineups`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import prod
from pathlib import Path
from statistics import harmonic_mean

from evenhand.bots.roster import (
    BUDGETS,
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
from evenhand.portable import relative
from evenhand.record import BotRecord
from evenhand.study.code import bot_code
from evenhand.study.kinds import Given
from evenhand.study.model import BOT, LINEUP
from evenhand.study.sizes import Size, read_size
from evenhand.tables.document import Entry

MOST_LINEUPS = 500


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


def _swept(given: Given) -> list[str]:
    return [key for key, values in given["weights"].items() if len(values) > 1]


def _each_value(given: Given) -> Iterator[tuple[str, Given]]:
    """The bot once for each value of the weights that it sweeps, with those values in words."""
    swept = _swept(given)
    if prod(len(given["weights"][key]) for key in swept) > MOST_LINEUPS:
        raise given.at["weights"].error(f"they make over {MOST_LINEUPS} bots. Try fewer values.")
    for values in product(*(dict.fromkeys(given["weights"][key]) for key in swept)):
        own, chosen = copy(given), dict(zip(swept, values, strict=True))
        label = ", ".join(f"{key} {value:g}" for key, value in chosen.items())
        own["weights"] = given["weights"] | {key: [value] for key, value in chosen.items()}
        if given["name"] and swept:
            own["name"] = f"{given['name']} ({label})"
        yield label, own


def read_bot(loaded: LoadedGame, given: Given, folder: Path) -> BotRecord:
    bot = name = given["bot"].text("a bot") if "bot" in given else STANDARD
    spec, code = BotSpec(bot), ""
    if spec.is_guest:
        file = given["bot"].file("the bot", folder)
        spec, code = BotSpec(str(file)), bot_code(file)
        bot, name = relative(file, folder), file.stem
    elif bot not in styles(loaded):
        own = (file.name for file in folder.glob("*.py") if file != loaded.sources.path)
        raise given["bot"].error(str(unknown(f"{loaded.name} bot", bot, [*styles(loaded), *own])))
    style = style_of(loaded, spec)
    if swept := _swept(given):
        raise given.at["weights"].error(f"only a line-up can try several values of {swept[0]}.")
    never = _banned_kinds(loaded, given["never"])
    weights = {key: values[0] for key, values in given["weights"].items() if values}
    noise, budget = given["noise"], given["budget"]
    _check_weights(name, style.weights, given)
    if noise is not None and (spec.is_guest or bot == RANDOM):
        raise given.at["noise"].error(f"the bot {quoted(name)} takes no noise. Remove it.")
    if budget is not None and bot not in BUDGETS:
        raise given.at["budget"].error("only the expert bot has a budget, and search. Remove it.")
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
    bots: list[str]
    size: Size
    given: Given
    is_return_leg: bool = False
    """In a round robin, the same two bots the other way round. It needs three seats to differ."""

    @property
    def variants(self) -> dict[str, Entry]:
        return {entry.name("variants"): entry for entry in self.given["variants"]}

    def seated(self, variant: str, players: int) -> list[str] | None:
        """None if the line-up sits this table out."""
        if variant not in (self.variants or [variant]):
            return None
        if len(self.bots) + self.is_return_leg > players or players not in (
            self.size.players or [players]
        ):
            return None
        return self.bots + self.bots[-1:] * (players - len(self.bots))


def _pairings(name: str, lineup: Given, bots: list[str], size: Size) -> Iterator[Lineup]:
    if lineup["bots"] or len(bots) < 2 or len(set(bots)) < len(bots):
        raise lineup.entry.error("a round_robin takes two or more different bots, and no 'bots'.")
    for pair in combinations(bots, 2):
        for one, other in (pair, pair[::-1]):
            title = f"{name}: {one} v {other}"
            yield Lineup(title, [one, other], size, lineup, (one, other) != pair)


def read_lineups(
    loaded: LoadedGame, study: Given, folder: Path, problems: Problems
) -> tuple[list[Lineup], dict[str, BotRecord]]:
    """The line-ups, and the bot behind each name in them."""
    usual = {"equals": LINEUP.read(Entry(STANDARD, study.entry.place), "", problems)}
    lineups: list[Lineup] = []
    bots: dict[str, BotRecord] = {}

    def enter(given: Given) -> str:
        bot = read_bot(loaded, given, folder)
        if bots.setdefault(bot.name, bot) != bot:
            raise given.entry.error(f"two different bots are {quoted(bot.name)}. Rename one.")
        return bot.name

    for name, lineup in (study["lineups"] or usual).items():
        seats: list[dict[str, str]] = []  # For each, the name of its bot at each swept value.
        listed, size = lineup["round_robin"] or lineup["bots"], read_size(loaded, lineup, problems)
        for given in listed or []:
            with problems.at():
                seats.append({label: enter(own) for label, own in _each_value(given)})
        with problems.at():
            count = (
                sum(map(len, seats)) ** 2 // 2 if lineup["round_robin"] else prod(map(len, seats))
            )
            if count > MOST_LINEUPS:
                raise lineup.entry.error(f"it makes over {MOST_LINEUPS} line-ups. Try fewer bots.")
            if "round_robin" not in lineup:
                for picks in product(*(seat.items() for seat in seats)):
                    title = ", ".join([name, *(label for label, _ in picks if label)])
                    lineups.append(Lineup(title, [bot for _, bot in picks], size, lineup))
            elif len(seats) == len(listed):
                lineups += _pairings(name, lineup, [b for own in seats for b in own.values()], size)
    return lineups, bots
