"""Turns a bot's description into a bot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from evenhand.bots import guest
from evenhand.bots.guides import PointsGuide
from evenhand.bots.playouts import Habits
from evenhand.bots.search import SearchBot
from evenhand.bots.uniform import RandomBot
from evenhand.engine.bot import Bot
from evenhand.engine.manifest import Style
from evenhand.engine.state import Ruleset
from evenhand.games import LoadedGame
from evenhand.loading.importer import load_class

RANDOM = "random"
STANDARD = "standard"
EXPERT = "expert"
NOVICE = "novice"
LEARNED = "learned"
SEARCH = "search"
GREEDY = "greedy"
BUDGETS = {EXPERT: 1500, SEARCH: 150}
# Roughly the budget at which a table of experts plays one game in a second.
BUDGET_A_SECOND = 1000
LEARNED_PACE, PLANNING_PACE = 300, 20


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
    network: Path | None = None
    """That of `learned`, if it is not the game's own, or the one that guides `expert`."""
    opinion: int = 0
    """Which of the networks in that file."""

    @property
    def is_guest(self) -> bool:
        return self.bot.endswith(".py")


def styles(loaded: LoadedGame) -> dict[str, Style]:
    """Every bot that comes with the game."""
    return {
        RANDOM: Style("Takes each legal action with the same chance."),
        STANDARD: Style(loaded.standard),
        LEARNED: Style("Has taught itself the game, by playing against itself."),
        EXPERT: Style("Searches a tree of imagined games before it chooses. It is slow."),
        **({} if loaded.bot else {SEARCH: Style("Searches a small tree, knowing only the rules.")}),
        **loaded.styles,
    }


def style_of(loaded: LoadedGame, spec: BotSpec) -> Style:
    """The bot before the study changes it, with a value for every weight that it has."""
    if spec.is_guest:
        author = load_class(Path(spec.bot), guest.Bot)
        meaning = (author.__doc__ or f"The bot in {Path(spec.bot).name}.").strip()
        return Style(meaning.splitlines()[0], author.weights)
    style = styles(loaded)[spec.bot]
    weights = {} if spec.bot == RANDOM else {**loaded.standard_weights(), **style.weights}
    if spec.bot in BUDGETS and loaded.bot is None:
        weights = {"horizon": weights["horizon"]}  # Its budget takes the place of the others.
    if spec.bot == LEARNED and loaded.bot is None:
        weights = {}
    return Style(style.meaning, weights, style.noise)


def all_weights(loaded: LoadedGame, spec: BotSpec) -> dict[str, float]:
    return {
        name: float(x) for name, x in {**style_of(loaded, spec).weights, **spec.weights}.items()
    }


def pace_of(loaded: LoadedGame, spec: BotSpec) -> float:
    """Roughly how many games a table of this bot plays in a second."""
    if spec.is_guest:
        return loaded.random_pace / (2 if loaded.is_one_file else 100)
    if spec.bot in BUDGETS:
        return min(BUDGET_A_SECOND / (spec.budget or BUDGETS[spec.bot]), loaded.pace)
    if spec.bot == LEARNED:
        pace = PLANNING_PACE if loaded.learned_plans else LEARNED_PACE
        return min(loaded.pace / 2, pace) if loaded.bot else pace
    return loaded.random_pace if spec.bot == RANDOM else loaded.pace


def _perceiving_bot(
    loaded: LoadedGame, ruleset: Ruleset, spec: BotSpec, weights: dict[str, float], noise: float
) -> Bot:
    from evenhand.bots.perception import Perception  # NumPy is slow to import.

    perception = Perception.of(loaded, ruleset)
    if spec.bot == LEARNED:
        network = spec.network or next(filter(Path.is_file, loaded.network_files))
        return perception.learned((network, spec.opinion), weights, noise)
    budget = spec.budget or BUDGETS[spec.bot]
    guide = (spec.network, spec.opinion) if spec.network else None
    return perception.searcher(guide, weights, noise, budget, spec.bot == EXPERT)


def make_bot(
    loaded: LoadedGame, ruleset: Ruleset, spec: BotSpec, rules: Mapping[str, object] | None = None
) -> Bot:
    """`rules` gives the switches' values to a designer's bot."""
    bot: Bot
    if spec.is_guest:
        author = load_class(Path(spec.bot), guest.Bot)
        bot = guest.GuestBot(
            spec.name, author, all_weights(loaded, spec), ruleset, dict(rules or {})
        )
    elif spec.bot == RANDOM:
        bot = RandomBot()
    else:
        weights = all_weights(loaded, spec)
        noise = float(style_of(loaded, spec).noise if spec.noise is None else spec.noise)
        if spec.bot in (LEARNED, *BUDGETS):
            bot = _perceiving_bot(loaded, ruleset, spec, weights, noise)
        elif loaded.bot is None:
            guide = PointsGuide(Habits(ruleset, weights["horizon"]), weights["win"])
            bot = SearchBot(guide, None, 2 * max(int(weights["playouts"]), 1), False, noise)
        else:
            bot = loaded.own_bot(ruleset, weights, noise)
    kinds = list(loaded.words.actions)
    bot.banned = sum(1 << kinds.index(kind) for kind in set(spec.never))
    return bot
