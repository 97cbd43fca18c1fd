"""The card text of a one-file game: its language, and how it is carried out.

`state` is the adapter's, of which a compiled game has its own class.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from evenhand.engine.actions import NONE
from evenhand.engine.effects import ABSENT, GAME_ENDS, WHEN, Effect
from evenhand.engine.log import MOST_ACTION_KINDS, SCORE, Words
from evenhand.engine.manifest import Setup
from evenhand.engine.script import can_pay
from evenhand.engine.state import Cue
from evenhand.engine.terms import Terms, one_or_many
from evenhand.engine.vocabulary import Vocabulary
from evenhand.engine.zones import SeenBy
from evenhand.errors import AuthorError, InputError, quoted, suggestion
from evenhand.onefile.markers import CardText, Hidden
from evenhand.onefile.pieces import Component
from evenhand.onefile.values import name_of

CAUSE, DECLINE, POINTS = "card_text", "decline", "point|points|score|vp"
SLOT = re.compile(r"\{(\w*)\}")
MOST_SLOTS = 2
# Each phrase, with its meaning, its sign, and whether it is for the other players.
BUILT_IN = {
    "gain {n} {ledger}": ("Add to a ledger.", 1, False),
    "lose {n} {ledger}": ("Every ledger but the score stops at zero.", -1, False),
    "others gain {n} {ledger}": ("Each other player does.", 1, True),
    "others lose {n} {ledger}": ("Each other player does.", -1, True),
}


def _seen_by(name: str, hides: Sequence[Hidden]) -> SeenBy:
    if any(name in (*hidden.piles, *hidden.facing_out) for hidden in hides):
        return SeenBy.NOBODY
    return SeenBy.OWNER if any(name in hidden.hands for hidden in hides) else SeenBy.ALL


class Language(Vocabulary):
    """The designer's verbs come first, so that one can take the place of ours."""

    def __init__(
        self, game: type, text: CardText, words: Words, tables: list[str], hides: Sequence[Hidden]
    ) -> None:
        """Raises InputError with what the declaration must do."""
        terms, ledgers = Terms(words, ends=True), [POINTS, *map(one_or_many, words.ledgers)]
        del ledgers[1 + SCORE]
        self.text = text
        lists = {name: [word.lower() for word in own] for name, own in text.words.items()}
        super().__init__("Effects", {"ledger": ledgers, **lists}, terms=terms)
        self.given = {"ledger": list(words.ledgers), **text.words}
        for ledger in range(len(ledgers)):
            terms.ledger(ledger, POINTS * (ledger == SCORE), pays=True)
        self.things = {
            terms.thing(pattern.lower(), *tables, seen_by=_seen_by(name, hides)): name
            for pattern, name in text.counts.items()
        }
        nouns = (pattern.lower().partition(" ")[0] for pattern in text.counts)
        terms.any_piece = "|".join([terms.any_piece, *(n for n in nouns if "[" not in n)])
        self.methods = list(text.verbs.values())
        for pattern, method in text.verbs.items():
            self._check(game, pattern, method)
            meaning = (getattr(game, method).__doc__ or "").strip().partition("\n")[0]
            self.phrase(pattern.lower(), meaning or f"Calls {method}.")
        for pattern, (meaning, _, _) in BUILT_IN.items():
            self.phrase(pattern, meaning)
        if len(words.actions) == MOST_ACTION_KINDS:
            raise InputError(
                f"have a kind of action of its own for choices, so `actions` may hold at most "
                f"{MOST_ACTION_KINDS - 1} in a game with effects. Join two kinds, and tell them "
                "apart by a detail"
            )
        words.choice(next(n for n in ("choose", "choose_option") if n not in words.actions))

    def _check(self, game: type, pattern: str, method: str) -> None:
        if not callable(getattr(game, str(method), None)):
            raise InputError(
                f'give {quoted(pattern)} the name of a method, in quotes, as in "draw"'
            )
        slots = SLOT.findall(pattern)
        if odd := [slot for slot in slots if slot != "n" and slot not in self.lists]:
            advice = suggestion(odd[0], ["n", *self.lists])
            raise InputError(f"have a list in `words` for {{{odd[0]}}}. {advice}".rstrip("."))
        if max(slots.count("n"), len(slots) - slots.count("n")) > MOST_SLOTS:
            raise InputError(f"have at most two numbers and two words in {quoted(pattern)}")

    def arguments(self, effect: Effect) -> list[object]:
        """In the order of the phrase's slots. One that the text leaves out is None."""
        numbers, words = [effect.amount, effect.other_amount], [effect.what, effect.which]
        found: list[object] = []
        for slot in SLOT.findall(self.phrases[effect.verb].pattern):
            value = (numbers if slot == "n" else words).pop(0)
            found.append(
                None if value == ABSENT else value if slot == "n" else self.given[slot][value]
            )
        return found


class Prompter:
    """For one ruleset. The text under way is in each state's `script`."""

    def __init__(
        self, language: Language, setup: Setup, pieces: dict[str, list[Component]]
    ) -> None:
        self.language = language
        self.played: dict[Component, dict[str, list[Effect]]] = {}
        self.triggers: dict[Component, list[Effect]] = {}
        for table, own in pieces.items():
            for piece, row in zip(dict.fromkeys(own), setup.rows(table), strict=True):
                texts = {c.name: row.effects(c.name) for c in row.table.own_columns if c.vocabulary}
                self.triggers[piece] = [
                    x for text in texts.values() for x in text if x.verb == WHEN
                ]
                self.played[piece] = {
                    name: [x for x in text if x.verb != WHEN or not language.text.in_play]
                    for name, text in texts.items()
                }

    def _pieces(self, state: Any, name: str, seat: int) -> list[Any]:
        if not hasattr(state.position, name):
            raise AuthorError(f"`card_text` names `{name}`, so set_up must make self.{name}")
        found = getattr(state.position, name)
        if callable(found):
            found = found(seat)
        elif isinstance(found, list | tuple) and len(found) == state.players:
            is_by_seat = all(isinstance(own, list | set | dict | int) for own in found)
            found = found[seat] if is_by_seat else found
        if isinstance(found, int):
            return [""] * found
        return [piece for piece in found if piece is not None]

    def things(self, state: Any, thing: int, seat: int) -> list[int]:
        pieces = self._pieces(state, self.language.things[thing], seat)
        return [state.ruleset.items.get(name_of(piece), 0) for piece in pieces]

    def in_play(self, state: Any, seat: int) -> list[Cue]:
        name, ruleset = self.language.text.in_play, state.ruleset
        pieces = self._pieces(state, name, seat) if name else []
        if any(not isinstance(piece, Component) for piece in pieces):
            raise AuthorError(f"`in_play` names `{name}`, which must hold only rows of a table")
        return [
            Cue(seat, triggers, ruleset.cause(CAUSE), ruleset.item(piece.name), place)
            for place, piece in enumerate(pieces)
            if (triggers := self.triggers[piece])
        ]

    def play(self, state: Any, piece: object, column: str, seat: int) -> None:
        """At once, up to the first choice, unless other text is under way."""
        texts = self.played.get(piece) if isinstance(piece, Component) else None
        if not texts:
            raise AuthorError(f"`play_text` takes a row of a table with effects, not {piece!r}")
        if column and column not in texts:
            raise AuthorError(f"'{column}' is no column of effects. {suggestion(column, texts)}")
        script, ruleset = state.script, state.ruleset
        text = texts[column or next(iter(texts))]
        cue = Cue(seat, text, ruleset.cause(CAUSE), ruleset.item(name_of(piece)), 0)
        if script.question is not None or state.is_in_a_verb:
            script.queue(cue)
            return
        script.begin(seat, cue.effects, cue.cause, cue.item)
        while (effect := script.next(state)) is not None:
            self._take(state, effect)

    def _take(self, state: Any, effect: Effect) -> None:
        script, position, methods = state.script, state.position, self.language.methods
        if effect.verb < len(methods):
            seat, position.seat, state.is_in_a_verb = position.seat, script.seat, True
            getattr(position, methods[effect.verb])(*self.language.arguments(effect))
            position.seat, state.is_in_a_verb = seat, False
            return
        _, sign, for_others = list(BUILT_IN.values())[effect.verb - len(methods)]
        for seat in (n for n in range(state.players) if (n != script.seat) == for_others):
            amount = sign * effect.amount
            if effect.what != SCORE:
                amount = max(amount, -max(state.total(seat, effect.what), 0))
            state.change(seat, effect.what, amount, script.cause, script.item)

    def settle(self, state: Any) -> None:
        """Carry out all the text that waits, up to a choice. Then the game may end."""
        while not state.script.run(state, partial(self._take, state)) and state.ending:
            if state.has_heard_the_end:
                state.finish(*state.ending)
                return
            state.has_heard_the_end = True
            state.script.announce(state, 0, GAME_ENDS, 0)

    def options(self, state: Any) -> dict[object, int]:
        """The answers to the script's question, as actions, each with its option's number."""
        script, ruleset = state.script, state.ruleset
        head = (ruleset.words.choosing, list(ruleset.items)[script.item])
        return {
            (*head, option.text): number
            for number, option in enumerate(script.question.parts)
            if can_pay(state, option, script.seat)
        } | ({(*head, DECLINE): NONE} if script.question.may_decline else {})
