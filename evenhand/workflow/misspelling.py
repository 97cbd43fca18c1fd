"""Finds text in a one-file game that is compared with a name, but is no name in the game."""

from __future__ import annotations

import ast
import difflib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from evenhand.errors import InputError, Place, Problem, quoted, suggestion
from evenhand.games import LoadedGame
from evenhand.portable import relative
from evenhand.record import Record
from evenhand.tables.components import read_table
from evenhand.tables.sheets import Source

NEAR, SHORTEST = 0.75, 3
FACTIONS, KINDS = "faction", "kind of action"
LITERALS = (ast.Tuple, ast.List, ast.Set)
RESPELLING = {"lower", "upper", "casefold", "title", "capitalize", "split", "replace", "strip"}
IF_MEANT = "If it is a piece that only some studies add, give it a row with a count of 0."

Doubt = tuple[str, bool]
"""What to say, and whether it is surely a mistake."""


class Doubts(NamedTuple):
    faults: list[Problem]
    """Each is all but one of the game's names."""
    warnings: list[Problem]


def names_of(game: LoadedGame, record: Record) -> dict[str, set[str]]:
    """By what they are: a column, a switch, FACTIONS or KINDS."""
    names = defaultdict[str, set[str]](set)
    names[KINDS] |= {*game.words.actions}
    names[FACTIONS] |= {name for own in game.factions.values() for name in own}
    for switch in (switch for switch in game.switches if switch.choices):
        names[switch.name] |= {*switch.choices}
    for table in game.tables:
        rows = [
            x for one in record.variants for x in record.components(one.name).get(table.name, ())
        ]
        with suppress(InputError):  # The study may have dropped a row, or have a file of its own.
            rows += [
                dict(x.cells) for x in read_table(table, Source(game.usual_table(table.name))).rows
            ]
        for column in (column for column in table.columns if column.kind in ("text", "choice")):
            names[column.name] |= {
                *column.choices,
                *(str(row.get(column.name, "")) for row in rows),
            }
            if column.name == "name" and table.name == game.faction_table:
                names[FACTIONS] |= names[column.name]
    return {what: own for what, own in names.items() if own}


def _texts(node: ast.AST) -> list[ast.Constant]:
    parts = (
        node.elts
        if isinstance(node, LITERALS)
        else node.keys
        if isinstance(node, ast.Dict)
        else [node]
    )
    return [x for x in parts if isinstance(x, ast.Constant) and isinstance(x.value, str)]


def _tests(tree: ast.AST) -> Iterator[tuple[ast.Constant, ast.expr, bool]]:
    """Each text that is compared, with what, and whether it may be just a part of that."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            is_within = isinstance(node.ops[0], ast.In | ast.NotIn)
            if is_within or isinstance(node.ops[0], ast.Eq | ast.NotEq):
                left, right = node.left, node.comparators[0]
                yield from ((text, right, is_within) for text in _texts(left))
                is_a_set_of_letters = is_within and isinstance(right, ast.Constant)
                yield from (
                    (text, left, False) for text in _texts(right) if not is_a_set_of_letters
                )
        elif isinstance(node, ast.Match):
            patterns = (x for case in node.cases for x in ast.walk(case.pattern))
            values = (x.value for x in patterns if isinstance(x, ast.MatchValue))
            yield from ((text, node.subject, False) for one in values for text in _texts(one))


class _Reader:
    def __init__(
        self, game: LoadedGame, names: Mapping[str, set[str]], met: Collection[str]
    ) -> None:
        sources = game.sources
        self.names, self.known = names, {name for own in names.values() for name in own}
        self.trees = {sources.files[n]: ast.parse(text) for n, text in sources.texts.items()}
        nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        self.meanings = defaultdict[str, list[ast.expr]](list)
        for node in (node for node in nodes if isinstance(node, ast.Assign)):
            for target in (target for target in node.targets if isinstance(target, ast.Name)):
                self.meanings[target.id].append(node.value)
        compared = {text for tree in self.trees.values() for text, *_ in _tests(tree)}
        texts = [
            str(x.value)
            for node in nodes
            if isinstance(node, ast.Constant)
            for x in _texts(node)
            if x not in compared
        ]
        self.uses = [*texts, *(word for text in texts if " " in text for word in text.split())]
        self.met = {*met, *game.words.ledgers}
        self.data = "".join(
            file.read_text("utf-8", "ignore") for file in sources.data if file.is_file()
        )

    def _spelt_out(self, subject: ast.expr) -> ast.expr:
        own = self.meanings.get(subject.id, []) if isinstance(subject, ast.Name) else []
        return own[0] if len(own) == 1 else subject

    def _sort_of(self, subject: ast.expr) -> str:
        """Which of the names it holds, if that is plain."""
        match subject:
            case ast.Call(func=ast.Attribute(attr="faction_of")):
                return FACTIONS
            case ast.Attribute(attr=column, value=holder) if getattr(holder, "id", "") != "self":
                return column
            case ast.Subscript(value=ast.Attribute(attr="rules"), slice=ast.Constant(value=switch)):
                return str(switch)
            case (
                ast.Name(id="action")
                | ast.Subscript(value=ast.Name(id="action"), slice=ast.Constant(value=0))
            ):
                return KINDS
        return ""

    def _is_made(self, text: str, times: int = 0) -> bool:
        """Whether the game could come by it, other than so many times in its code."""
        return self.uses.count(text) > times or text in self.met or text in self.data

    def _misspelt(self, text: str, what: str, near: str) -> Doubt:
        advice = f" {IF_MEANT}" if near in self.names.get("name", ()) else ""
        return (
            f"{quoted(text)} is no {what} in this game. Did you mean {quoted(near)}?{advice}",
            True,
        )

    def _compared(self, text: str, subject: ast.expr, is_a_part: bool) -> Doubt | None:
        subject = self._spelt_out(subject)
        words = {getattr(node, "attr", "") for node in ast.walk(subject)}
        is_respelt = words & RESPELLING or any(isinstance(x, ast.Slice) for x in ast.walk(subject))
        sort = self._sort_of(subject)
        names = self.names.get(sort, self.known)
        # The word may stand elsewhere in the code, as a move "keep" does beside a card "Keep".
        is_miscased = sort in ("name", FACTIONS) and text.lower() in map(str.lower, names - {text})
        is_known = text in self.known or self._is_made(text)
        if is_respelt or text in names or (is_known and not is_miscased):
            return None
        if is_a_part and any(text in name for name in (*self.known, *self.uses, *self.met)):
            return None
        if near := _nearest(text, names):
            return self._misspelt(text, sort if sort in self.names else "name", near)
        if sort in self.names:
            advice = suggestion(text, sorted(names))
            return f"{quoted(text)} is no {sort} in this game. {advice}", False
        if near := _nearest(text, {*self.uses, *self.met}):
            return f"nothing is ever set to {quoted(text)}. Did you mean {quoted(near)}?", False
        return None

    def _odd_ones_out(self, tree: ast.AST) -> Iterator[tuple[ast.Constant, Doubt]]:
        """In a list, or among a dict's keys, of which the rest are names."""
        for node in (node for node in ast.walk(tree) if isinstance(node, (*LITERALS, ast.Dict))):
            texts = _texts(node)
            strangers = [x for x in texts if x.value not in self.known]
            for one in strangers if 2 * len(strangers) <= len(texts) else ():
                near = _nearest(text := str(one.value), self.known - {x.value for x in texts})
                if near and not self._is_made(text, 1):
                    yield one, self._misspelt(text, "name", near)

    def doubts(self) -> Doubts:
        found = Doubts([], [])
        for file, tree in self.trees.items():
            said = dict(self._odd_ones_out(tree))
            for text, subject, is_a_part in _tests(tree):
                if text.value and (one := self._compared(str(text.value), subject, is_a_part)):
                    said[text] = one
            for text, (message, is_sure) in sorted(said.items(), key=lambda pair: pair[0].lineno):
                problem = Problem(message, Place(relative(file), line=text.lineno))
                (found.faults if is_sure else found.warnings).append(problem)
        return found


def _nearest(text: str, names: Iterable[str]) -> str | None:
    by_lower = {name.lower(): name for name in sorted(names) if len(name) >= SHORTEST}
    near = (
        difflib.get_close_matches(text.lower(), by_lower, 1, NEAR) if len(text) >= SHORTEST else []
    )
    return by_lower[near[0]] if near else None


def misspellings(game: LoadedGame, record: Record, met: Collection[str]) -> Doubts:
    """`met` are the texts that were seen in play, which the code may have put together."""
    return _Reader(game, names_of(game, record), met).doubts()
