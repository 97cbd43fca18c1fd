"""The rules as the table shows them: what the game's drawing says, and what its code declares."""

from __future__ import annotations

import ast

from evenhand.games import STARTING_SCORE
from evenhand.loading.sources import read_source
from evenhand.positions.words import plainly, spaced
from evenhand.tabletop.board import Chapter
from evenhand.tabletop.stepwise import Stepwise
from evenhand.words import capital


def _docstrings(source: str, game: str) -> list[str]:
    """The file's and the class's. A compiled class has lost its own, so they are read here."""
    module = ast.parse(source)
    classes = (node for node in module.body if isinstance(node, ast.ClassDef) and node.name == game)
    texts = [ast.get_docstring(module), *map(ast.get_docstring, classes)]
    whole = "\n\n".join(filter(None, texts))
    return [" ".join(paragraph.split()) for paragraph in whole.split("\n\n") if paragraph]


def _meanings(words: dict[str, str]) -> list[str]:
    given = (
        (name, text)
        for name, text in words.items()
        if text not in (f"The game's {name}.", "Points.")
    )
    return [f"{capital(spaced(name))}: {text}" for name, text in given]


def rulebook(game: Stepwise) -> list[Chapter]:
    ruleset, rules = game.ruleset, game.ruleset.setup.rules
    chapters = list(game.asked(lambda board: list(board.rulebook())))
    if author := getattr(ruleset, "author", None):
        source = read_source(game.game.sources.path)
        advice = "The game gives no rules in words. Write them in the docstring of its class."
        actions = {k: x for k, x in ruleset.words.actions.items() if k != ruleset.words.choosing}
        chapters = [
            *(chapters or [("How to play", _docstrings(source, author.__name__) or [advice])]),
            ("Moves", _meanings(actions)),
            ("What is counted", _meanings(ruleset.words.ledgers)),
        ]
    settings = [
        f"{capital(spaced(one.name))} is {plainly(rules[one.name])}. {one.meaning}"
        for one in game.game.switches
        if one is not STARTING_SCORE or rules[one.name]
    ]
    chapters += [("Where the rulebook is silent", game.game.house_rules), ("Settings", settings)]
    return [(str(title), list(map(str, lines))) for title, lines in chapters if lines]
