"""Turns a bot's description into a bot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from evenhand.bots import guest
from evenhand.bots.expert import ExpertBot
from evenhand.bots.planner import PlanningBot
from evenhand.bots.uniform import RandomBot
from evenhand.engine.bot import Bot, HeuristicBot
from evenhand.engine.manifest import Box, Style
from evenhand.engine.state import Game
from evenhand.onefile.declarations import load_class

RANDOM = "random"
STANDARD = "standard"
EXPERT = "expert"
DEFAULT_BUDGET = 1500
# Roughly the budget at which a table of experts plays one game in a second.
BUDGET_A_SECOND = 1000


@dataclass(frozen=True)
class BotSpec:
    """A bot as a study describes it. `bot` is a style, or the path of a designer's file."""

    bot: str
    name: str = ""
    never: Sequence[str] = ()
    weights: Mapping[str, float] = field(default_factory=dict)
    noise: float | None = None
    """None leaves the style's own."""
    budget: int | None = None
    """The moves that `expert` may imagine for one decision. None leaves the default."""

    @property
    def is_guest(self) -> bool:
        return self.bot.endswith(".py")


def styles(box: Box) -> dict[str, Style]:
    """Every bot that comes with the game."""
    return {
        RANDOM: Style("Takes each legal action with the same chance."),
        STANDARD: Style(box.standard),
        EXPERT: Style("Tries out its options in imagined games before it chooses. It is slow."),
        **box.styles,
    }


def style_of(box: Box, spec: BotSpec) -> Style:
    """The bot before the study changes it, with a value for every weight that it has."""
    if spec.is_guest:
        author = load_class(Path(spec.bot), guest.Bot)
        meaning = (author.__doc__ or f"The bot in {Path(spec.bot).name}.").strip()
        return Style(meaning.splitlines()[0], author.weights)
    style = styles(box)[spec.bot]
    weights = {} if spec.bot == RANDOM else {**box.standard_weights(), **style.weights}
    if spec.bot == EXPERT and box.plugin:
        weights = {"horizon": weights["horizon"]}  # Its budget takes the place of the others.
    return Style(style.meaning, weights, style.noise)


def all_weights(box: Box, spec: BotSpec) -> dict[str, float]:
    return {name: float(x) for name, x in {**style_of(box, spec).weights, **spec.weights}.items()}


def pace_of(box: Box, spec: BotSpec) -> float:
    """Roughly how many games a table of this bot plays in a second."""
    if spec.is_guest:
        return box.random_pace / (2 if box.plugin else 100)
    if spec.bot == EXPERT:
        return min(BUDGET_A_SECOND / (spec.budget or DEFAULT_BUDGET), box.pace)
    return box.random_pace if spec.bot == RANDOM else box.pace


def make_expert(box: Box, game: Game, weights: dict[str, float], noise: float, budget: int) -> Bot:
    if box.plugin:
        return PlanningBot(game, weights, noise, budget)
    guide = box.make_bot(game, weights, noise)
    assert isinstance(guide, HeuristicBot)
    others = [box.make_bot(game, box.standard_weights(), 0.0) for _ in range(game.players)]
    return ExpertBot(guide, others, budget)


def make_bot(box: Box, game: Game, spec: BotSpec, rules: Mapping[str, object] | None = None) -> Bot:
    """`rules` gives the switches' values to a designer's bot."""
    bot: Bot
    if spec.is_guest:
        author = load_class(Path(spec.bot), guest.Bot)
        bot = guest.GuestBot(spec.name, author, all_weights(box, spec), game, dict(rules or {}))
    elif spec.bot == RANDOM:
        bot = RandomBot()
    else:
        weights = all_weights(box, spec)
        noise = float(style_of(box, spec).noise if spec.noise is None else spec.noise)
        if spec.bot == EXPERT:
            bot = make_expert(box, game, weights, noise, spec.budget or DEFAULT_BUDGET)
        else:
            bot = box.make_bot(game, weights, noise)
    kinds = list(box.words.actions)
    bot.banned = sum(1 << kinds.index(kind) for kind in set(spec.never))
    return bot
