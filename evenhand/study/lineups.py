"""Reads a study's `lineups`."""

from __future__ import annotations

from evenhand.record import BotRecord
from evenhand.sim.bots.roster import RANDOM, STANDARD, BotSpec, all_weights, styles
from evenhand.sim.core.box import Box
from evenhand.sim.core.errors import Problems, quoted, unknown
from evenhand.study.document import Entry

BOT_KEYS = ("bot", "name", "never", "weights")
LARGEST_WEIGHT = 1000


def _banned_kinds(box: Box, entry: Entry | None) -> list[str]:
    kinds = set()
    for item in entry.entries("never") if entry and entry.value else []:
        if (kind := item.text("a kind of action")) not in box.words.actions:
            raise item.error(str(unknown("kind of action", kind, box.words.actions)))
        kinds.add(kind)
    return sorted(kinds)


def _weights(box: Box, bot: str, entry: Entry | None) -> dict[str, float]:
    names = [weight.name for weight in box.weights]
    weights = {}
    for name, item in entry.mapping("weights", "{money: 1}").items() if entry else []:
        if bot == RANDOM:
            raise item.error("the random bot has no weights. Remove them, or use 'standard'.")
        if name not in names:
            raise item.error(str(unknown("weight", name, names)))
        weights[name] = item.number(name, -LARGEST_WEIGHT, LARGEST_WEIGHT)
    return weights


def read_bot(box: Box, entry: Entry) -> BotRecord:
    problems = Problems()
    given = {"bot": entry}
    if isinstance(entry.value, dict):
        given = entry.keyed("a bot", BOT_KEYS, problems)
    problems.raise_any()
    bot = given["bot"].text("a bot") if "bot" in given else STANDARD
    if bot not in styles(box):
        raise given["bot"].error(str(unknown(f"{box.name} bot", bot, styles(box))))
    never = _banned_kinds(box, given.get("never"))
    weights = _weights(box, bot, given.get("weights"))
    changes = [f"never {kind}" for kind in never]
    changes += [f"{name} {value:g}" for name, value in weights.items()]
    name, meaning = bot, styles(box)[bot].meaning
    if changes:
        name = f"{bot} ({', '.join(changes)})"
        meaning = f"The {bot} bot, changed: {', '.join(changes)}."
    return BotRecord(
        name=given["name"].name("a bot's name") if "name" in given else name,
        bot=bot,
        meaning=meaning,
        never=never,
        weights=all_weights(box, BotSpec(bot, weights=weights)),
    )


def read_lineups(
    box: Box, entry: Entry, most_players: int, problems: Problems
) -> tuple[dict[str, list[str]], dict[str, BotRecord]]:
    """The names of the bots in each line-up, and the bot behind each name."""
    given = entry.mapping("lineups", "'equals: [standard]'")
    lineups: dict[str, list[str]] = {}
    bots: dict[str, BotRecord] = {}
    for name, lineup in (given or {"equals": Entry(STANDARD, entry.place)}).items():
        lineups[name] = []
        with problems.at():
            items = lineup.entries(f"the line-up {quoted(name)}")
            for item in items:
                with problems.at():
                    bot = read_bot(box, item)
                    if bots.setdefault(bot.name, bot) != bot:
                        raise item.error(f"two different bots are {quoted(bot.name)}. Rename one.")
                    lineups[name].append(bot.name)
            if len(items) > most_players:
                raise lineup.error(
                    f"the line-up {quoted(name)} has {len(items)} bots, but the study seats at "
                    f"most {most_players}. Remove a bot, or raise players."
                )
    return lineups, bots
