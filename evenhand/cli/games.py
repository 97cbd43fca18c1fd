"""`evenhand games`"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from textwrap import shorten

from evenhand.bots.roster import styles
from evenhand.cli.terminal import console, print_table
from evenhand.engine import Stream, kind_of
from evenhand.engine.components import Column
from evenhand.engine.switches import show
from evenhand.engine.terms import Terms
from evenhand.engine.vocabulary import Vocabulary
from evenhand.games import LoadedGame, open_game
from evenhand.lab import SHIPPED, SIM, game_names
from evenhand.loading.watchdog import watched
from evenhand.onefile.probing import random_actions
from evenhand.positions.moves import spellings
from evenhand.positions.parts import as_written, top_slots
from evenhand.study.discovery import shipped_studies
from evenhand.study.examples import as_yaml

GAMES_SAMPLED, MOVES_SAMPLED, MOVES_SHOWN, LONGEST_SAMPLE = 20, 500, 3, 200
MOMENTS = (0, 10, 20)
"""The position is shown after the last of these moves that the first game reaches."""


def _players(loaded: LoadedGame) -> str:
    return " to ".join(map(str, dict.fromkeys((loaded.players[0], loaded.players[-1]))))


def list_games() -> None:
    games = [open_game(name) for name in game_names()]
    rows = ((loaded.name, _players(loaded), loaded.title) for loaded in games)
    print_table("Games", ("game", "players", "title"), rows)
    console().print(f"Shipped studies: {', '.join(shipped_studies())}")


def _holds(column: Column) -> str:
    if column.vocabulary:
        return column.vocabulary.title.lower()
    span = f"{column.low} to {column.high}"
    kinds = {"number": span, "decimal": f"{span}, with fractions", "flag": "yes, no"}
    return kinds.get(column.kind) or ", ".join(column.choices) or "text"


def _print_vocabulary(vocabulary: Vocabulary) -> None:
    rows = [(phrase.shown, phrase.meaning) for phrase in vocabulary.phrases]
    for name, words in vocabulary.lists.items():
        rows.append((f"{{{name}}} is one of", ", ".join(words)))
    print_table(vocabulary.title, ("phrase ([...] is optional)", "meaning"), rows)


def _print_terms(terms: Terms) -> None:
    def listed(patterns: Iterable[str]) -> str:
        return "; ".join(dict.fromkeys(re.sub(r"\|[^\s\]]+", "", pattern) for pattern in patterns))

    events = (
        f"{one.pattern} [a {re.sub(r'[][]', '', one.noun)}]" if one.noun else one.pattern
        for one in terms.events
    )
    prices = (thing.pattern for thing in terms.things if thing.ledger in terms.prices)
    rows = {
        "per ..., if you have ...": listed(thing.pattern for thing in terms.things),
        "if ...": listed(terms.conditions),
        "pay 2 ... to": listed(prices),
        "when you ...:": listed(events),
        "when ...:": "the game ends" * terms.ends,
    }
    title = "Words for counts, conditions, prices and triggers"
    print_table(title, ("in", "write one of"), (row for row in rows.items() if row[1]))


def _print_for_examples(loaded: LoadedGame) -> None:
    """From a few games at random. If they fail, `check` says why."""
    parts, moves = dict[str, str](), dict[int, dict[str, None]]()
    with suppress(Exception), watched():
        ruleset, stream = loaded.ruleset(loaded.setup(loaded.bench_players)), Stream(0, "games")
        for seed in range(GAMES_SAMPLED):
            state = ruleset.start_unwatched(seed, None)
            for number, action in enumerate(random_actions(state, stream, MOVES_SAMPLED)):
                for name, slot in (
                    top_slots(state).items() if not seed and number in MOMENTS else ()
                ):
                    parts[name] = shorten(
                        as_yaml(as_written(slot)), LONGEST_SAMPLE, placeholder=" ..."
                    )
                if len(own := moves.setdefault(kind_of(action), {})) < MOVES_SHOWN:
                    own[spellings(state)[action]] = None
                state.carry_out(action)
    print_table("Parts of a position, for examples", ("part", "such as"), parts.items())
    kinds = list(loaded.words.actions)
    rows = ((kinds[kind], "; ".join(own)) for kind, own in sorted(moves.items()))
    print_table("Moves, for examples", ("kind", "such as"), rows)


def describe_game(name: str) -> None:
    loaded = open_game(name)
    console().print(f"{loaded.title}, for {_players(loaded)} players. {loaded.caveat}\n")
    if loaded.sources.is_shipped and name in game_names(Path()) and not SHIPPED.samefile("."):
        console().print(f"This is the shipped game. For your copy: evenhand games {SIM}/{name}\n")
    print_table(
        "Switches, under rules:",
        ("switch", "default", "allowed", "origin", "meaning"),
        (
            (s.name, show(s.default), s.allowed + ", by seat" * s.by_seat, s.origin, s.meaning)
            for s in loaded.switches
        ),
    )
    vocabularies: dict[Vocabulary | None, None] = {}
    for table in loaded.tables:
        rows = ((column.name, _holds(column), column.meaning) for column in table.columns)
        print_table(f"Table {table.name}: {table.meaning}", ("column", "holds", "meaning"), rows)
        for column in table.columns:
            if column.vocabulary:
                vocabularies |= dict.fromkeys([column.vocabulary.triggers, column.vocabulary])
    for vocabulary in filter(None, vocabularies):
        _print_vocabulary(vocabulary)
    for terms in dict.fromkeys(one.terms for one in vocabularies if one and one.terms):
        _print_terms(terms)
    print_table(
        "Bots", ("bot", "play"), ((n, style.meaning) for n, style in styles(loaded).items())
    )
    if loaded.weights:
        tuned = loaded.standard_weights()
        weights = ((w.name, f"{tuned[w.name]:g}", w.meaning) for w in loaded.weights)
        print_table("Weights of the standard bot", ("weight", "value", "meaning"), weights)
    print_table("Kinds of action, for never:", ("kind", "meaning"), loaded.words.actions.items())
    print_table("Ledgers", ("ledger", "meaning"), loaded.words.ledgers.items())
    _print_for_examples(loaded)
