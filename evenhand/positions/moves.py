"""Finds the legal action that a designer's words mean."""

from __future__ import annotations

from collections import Counter
from typing import Any

from evenhand.engine.actions import item_of, kind_of
from evenhand.positions.names import Tokens, called, counting_from_nought, tokens
from evenhand.positions.words import as_an_order, spaced


def _words(text: str) -> Tokens:
    return tokens(counting_from_nought(text))


def _parts(state: Any, action: int) -> list[str]:
    """Its kind, its item and any details."""
    ruleset = state.ruleset
    if (authored := ruleset.authored(action)) is None:
        kind = list(ruleset.words.actions)[kind_of(action)]
        return [spaced(kind), *filter(None, [list(ruleset.items)[item_of(action)]])]
    kind, *parts = authored if isinstance(authored, tuple) else (authored,)
    return [spaced(kind), *(called(part) for part in parts if part not in (None, ()))]


def spellings(state: Any) -> dict[int, str]:
    """One for each legal action, which means no other."""
    found, met = {}, Counter[Tokens]()
    for action in [] if state.over else state.legal_actions():
        if state.ruleset.authored(action) is None:
            text = as_an_order(state.describe(action))
            text = text[:1].lower() + text[1:]
        else:
            text = " ".join(_parts(state, action))
        met[_words(text)] += 1
        found[action] = text if met[_words(text)] == 1 else f"{text} (no. {met[_words(text)]})"
    return found


def meant_by(text: str, state: Any, is_loose: bool = False) -> list[int]:
    """A move may leave off its last parts. If `is_loose`, it means all that begin so."""
    words, legal = _words(text), spellings(state)
    if not is_loose and (exact := [action for action in legal if legal[action] == text]):
        return exact
    whole, begun = list[int](), list[int]()
    for action, spelling in legal.items():
        parts = _parts(state, action)
        beginnings = [_words(" ".join(parts[: n + 1])) for n in range(len(parts))]
        if words in (_words(spelling), _words(state.describe(action))):
            whole.append(action)
        elif any(own[0] == words[0] and Counter(own) == Counter(words) for own in beginnings):
            # In another order the same words may be another move, as from 2 to 1.
            is_in_order = words in beginnings or sum(map(str.isdecimal, words)) < 2
            begun += [action] * is_in_order
    return whole + begun if is_loose else whole or begun
