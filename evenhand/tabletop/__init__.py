"""The table as a person sees it, and a game as it is told. docs/boards.md is the reference.

Only the names in `__all__` are public, and only as `evenhand.tabletop.NAME`.
"""

from evenhand.tabletop.board import Board, Chapter, Option
from evenhand.tabletop.scene import Area, Counter, Piece, Token
from evenhand.tabletop.seen import Seen

__all__ = ["Area", "Board", "Chapter", "Counter", "Option", "Piece", "Seen", "Token"]
