"""The moves that a person is offered, each with what it does and where it is clicked."""

from __future__ import annotations

import time
from itertools import takewhile

from msgspec import Struct

from evenhand.positions.words import as_an_order, spaced
from evenhand.tabletop.board import Board, Option, options_of
from evenhand.tabletop.pointing import Pieces, Pointing
from evenhand.tabletop.preview import Certain, Preview, in_words
from evenhand.tabletop.scene import Area
from evenhand.tabletop.seen import Seen
from evenhand.tabletop.stepwise import Stepwise
from evenhand.words import capital

# Among thousands of moves, those that there is no time to try are offered with no effects.
SECONDS = 1.0


class Offer(Struct, frozen=True):
    words: str
    heading: str
    """That of its kind."""
    pieces: Pieces
    effects: str
    warning: str


def _effects(board: Board, seen: Seen, option: Option, certain: Certain) -> str:
    rows = list(takewhile(lambda row: board.follows_from(option, row), certain.rows))
    said = in_words(board, rows, seen.decider, option.kind)
    if said and rows == certain.rows and not certain.is_all:
        said += ", and then what luck or a secret brings"
    said = str(board.preview(seen, option, said))
    return (
        f"{said.removesuffix('.')}. The game ends.".lstrip(". ") if certain.ends_the_game else said
    )


def offers(game: Stepwise, legal: list[int], scene: Area) -> list[Offer]:
    preview, options = Preview(game.state), options_of(game.state, legal)
    seen, pointed = game.seen(preview.seat), Pointing(game, preview, scene).pieces(legal, options)
    until = time.monotonic() + SECONDS

    def offer(action: int, option: Option, pieces: Pieces) -> Offer:
        certain = preview.certain(action) if time.monotonic() < until else Certain([], False, False)
        return game.asked(
            lambda board: Offer(
                as_an_order(game.words(action)),
                board.kinds.get(option.kind) or capital(spaced(option.kind)),
                pieces,
                _effects(board, seen, option, certain),
                str(board.warning(seen, option)),
            )
        )

    return list(map(offer, legal, options, pointed))
