"""The columns of London's component tables."""

from evenhand.engine import COUNT, NAME, Column, Table

from .words import ABILITIES, ACTIVATION_COSTS, COLOURS, EFFECTS, KINDS, SETS

# fmt: off
CITY_CARDS = Table("city_cards", "The city deck.", (
    NAME,
    COUNT,
    Column("set", "choice", "the part of the deck: A is drawn first, and C last.", choices=SETS),
    Column("colour", "choice", "the colour. Paupers, and only they, are grey.", choices=COLOURS),
    Column("kind", "choice", "the kind of card.", choices=KINDS),
    Column("cost", "number", "the money paid to play it.", default=0, high=100),
    Column("activation_cost", "effects", "what activating it costs: money, a card, or none.",
           default="", vocabulary=ACTIVATION_COSTS),
    Column("effect", "effects", "what activating it does, or playing an action card.",
           default="", vocabulary=EFFECTS),
    Column("flips", "flag", "whether it turns face down once activated.", default=False),
    Column("prestige", "number", "what it scores at the end.", default=0, low=-100, high=100),
    Column("ongoing", "effects", "what it does while face up and on top.",
           default="", vocabulary=ABILITIES),
))

BOROUGHS = Table("boroughs", "The land for sale.", (
    NAME,
    Column("starter", "flag", "whether it is face up at the start.", default=False),
    Column("side", "choice", "its side of the river.", choices=("north", "south")),
    Column("river", "flag", "whether it borders the river.", default=False),
    Column("cost", "number", "its price.", high=100),
    Column("cards", "number", "the cards drawn on buying it.", default=0, high=20),
    Column("prestige", "number", "the prestige gained on buying it.", default=0, high=100),
    Column("relief", "number", "the poverty lost on buying it.", default=0, high=100),
    Column("run_effect", "effects", "what happens at each run, while it is the top borough.",
           default="", vocabulary=EFFECTS),
    Column("ongoing", "effects", "what it does while it is the top borough.",
           default="", vocabulary=ABILITIES),
))
# fmt: on
