"""Turns a bot's description into a bot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from evenhand.sim.bots.uniform import RandomBot
from evenhand.sim.core.bot import Bot
from evenhand.sim.core.box import Box, Style
from evenhand.sim.core.game import Game

RANDOM = "random"
STANDARD = "standard"


@dataclass(frozen=True)
class BotSpec:
    """A bot as a study describes it. `name` is what the results call it."""

    bot: str
    name: str = ""
    never: Sequence[str] = ()
    weights: Mapping[str, float] = field(default_factory=dict)


def styles(box: Box) -> dict[str, Style]:
    """Every bot that can play the game."""
    return {
        RANDOM: Style("Takes each legal action with the same chance."),
        STANDARD: Style("Plays as a sensible person would, by rules of thumb."),
        **box.styles,
    }


def all_weights(box: Box, spec: BotSpec) -> dict[str, float]:
    """A value for every weight that the bot has."""
    if spec.bot == RANDOM:
        return {}
    weights = {**box.standard_weights(), **styles(box)[spec.bot].weights, **spec.weights}
    return {name: float(value) for name, value in weights.items()}


def make_bot(box: Box, game: Game, spec: BotSpec) -> Bot:
    bot: Bot
    if spec.bot == RANDOM:
        bot = RandomBot()
    else:
        bot = box.make_bot(game, all_weights(box, spec), styles(box)[spec.bot].noise)
    kinds = list(box.words.actions)
    bot.banned = sum(1 << kinds.index(kind) for kind in set(spec.never))
    return bot
