"""The typed interface that a game is written against. docs/engine.md is the reference.

Only the names in `__all__` are public, and only as `evenhand.engine.NAME`.
"""

from evenhand.engine import bits
from evenhand.engine.actions import NO_ITEM, NONE, Actions, also_kind_of, details, item_of, kind_of
from evenhand.engine.bot import HeuristicBot
from evenhand.engine.components import COUNT, NAME, Column, Row, Table
from evenhand.engine.copying import Part
from evenhand.engine.counting import amount_now
from evenhand.engine.dispatch import Dispatch
from evenhand.engine.effects import ABSENT, CHOICE, GAME_ENDS, PAY, WHEN, Effect, Texts
from evenhand.engine.features import Feature
from evenhand.engine.log import NO_SEAT, SCORE, Words
from evenhand.engine.manifest import Manifest, Measured, Setup, Style, Weight
from evenhand.engine.pile import Pile, pile_of, zero_floats, zeros
from evenhand.engine.script import Script
from evenhand.engine.seats import seat_name
from evenhand.engine.state import Cue, Ruleset, State
from evenhand.engine.streams import Stream
from evenhand.engine.switches import Origin, Switch, Value
from evenhand.engine.terms import Terms
from evenhand.engine.valuing import NOW, SOON, Valuer
from evenhand.engine.vocabulary import Vocabulary
from evenhand.engine.zones import Deck, Hand, Pieces, SeenBy, Stack, Zone, ZoneView
from evenhand.errors import InputError, Problems, quoted

__all__ = [
    "ABSENT", "CHOICE", "COUNT", "GAME_ENDS", "NAME", "NONE", "NOW", "NO_ITEM", "NO_SEAT", "PAY",
    "SCORE", "SOON", "WHEN", "Actions", "Column", "Cue", "Deck", "Dispatch", "Effect", "Feature",
    "Hand", "HeuristicBot", "InputError", "Manifest", "Measured", "Origin", "Part", "Pieces",
    "Pile", "Problems", "Row", "Ruleset", "Script", "SeenBy", "Setup", "Stack", "State", "Stream",
    "Style", "Switch", "Table", "Terms", "Texts", "Value", "Valuer", "Vocabulary", "Weight",
    "Words", "Zone", "ZoneView", "also_kind_of", "amount_now", "bits", "details", "item_of",
    "kind_of", "pile_of", "quoted", "seat_name", "zero_floats", "zeros",
]  # fmt: skip
