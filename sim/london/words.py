"""The words of London's log, and of its cards."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import Vocabulary, Words

WORDS: Final = Words("Prestige.")

MONEY: Final = WORDS.ledger("money", "Pounds.")
POVERTY: Final = WORDS.ledger("poverty", "Poverty, which costs prestige at the end.")
LOANS: Final = WORDS.ledger("loans", "Loans not yet repaid.")

DRAW: Final = WORDS.action("draw", "Draw a card. One taken from the board is the item.")
DEVELOP: Final = WORDS.action("develop", "Begin the action Develop Your City.")
BUY_LAND: Final = WORDS.action("buy_land", "Buy a borough. A face-up one is the item.")
RUN: Final = WORDS.action("run", "Begin the action Run Your City.")
DRAW_THREE: Final = WORDS.action("draw_three", "Begin the action Draw 3 City Cards.")
BUILD: Final = WORDS.action("build", "Play a building or an action card while developing.")
ACTIVATE: Final = WORDS.action("activate", "Activate a card while running the city.")
DISCARD: Final = WORDS.action("discard", "Discard a card to the board.")
LOAN: Final = WORDS.action("loan", "Any action that may need a loan is of this kind too.")
REPAY: Final = WORDS.action("repay", "Repay a loan at the start of a turn.")
DONE: Final = WORDS.action("done", "Stop building, activating or discarding, or find no draw.")

BOUGHT: Final = WORDS.note("borough", "A borough was bought, seen or unseen, for the amount.")
DEALT: Final = WORDS.note("dealt", "A card came from the deck, at set-up or by a draw.")
OFFERED: Final = WORDS.note("offered", "A borough was turned face up, priced at the amount.")

BY_SETUP: Final = WORDS.cause("setup")
BY_CARD: Final = WORDS.cause("card")
BY_BOROUGH: Final = WORDS.cause("borough")
BY_HAND: Final = WORDS.cause("hand")
BY_LOANS: Final = WORDS.cause("loans")
BY_STACKS: Final = WORDS.cause("stacks")
BY_FINAL_HAND: Final = WORDS.cause("final_hand")
BY_FINAL_REPAYMENT: Final = WORDS.cause("final_repayment")
BY_RELATIVE: Final = WORDS.cause("relative")
BY_BUILDINGS: Final = WORDS.cause("buildings")
BY_MONEY: Final = WORDS.cause("money")
BY_POVERTY: Final = WORDS.cause("poverty")
BY_UNPAID_LOANS: Final = WORDS.cause("unpaid_loans")

DECK_OUT: Final = WORDS.ending("deck", "The city deck ran out.")
STALLED: Final = WORDS.ending("stalled", "The last round allowed went by.")

SETS: Final = ("A", "B", "C")
COLOURS: Final = ("brown", "blue", "pink", "grey")
GREY: Final = 3
KINDS: Final = ("building", "action", "pauper")


# In the order of their ledgers, so that an effect's `what` is the ledger that it changes.
RESOURCES: Final = ("prestige", "money", "poverty")

# What an amount can be counted per. The first three are in the order of COLOURS.
THINGS: Final = (
    "brown card|cards", "blue card|cards", "pink card|cards", "stack|stacks", "loan|loans",
    "borough|boroughs", "river borough|boroughs", "north borough|boroughs",
    "south borough|boroughs",
)  # fmt: skip
PER_STACK: Final = 3
PER_LOAN: Final = 4
PER_BOROUGH: Final = 5
PER_RIVER: Final = 6
PER_NORTH: Final = 7
PER_SOUTH: Final = 8

EFFECTS: Final = Vocabulary("Effects", {"resource": RESOURCES, "thing": THINGS})
GAIN: Final[i64] = EFFECTS.phrase(
    "gain {n} {resource} [per {thing}]", "Cards of a colour count if they are face up and on top."
)
LOSE: Final[i64] = EFFECTS.phrase(
    "lose {n} {resource} [per {thing}]", "Money and poverty stop at zero."
)
DRAW_CARDS: Final[i64] = EFFECTS.phrase("draw {n} [card|cards]", "From the deck or the board.")
HOUSE_PAUPERS: Final[i64] = EFFECTS.phrase(
    "discard up to {n} pauper|paupers for {n} {resource} each",
    "The reward is money or prestige gained, or poverty lost.",
)
SPREAD_POVERTY: Final[i64] = EFFECTS.phrase("others gain {n} poverty", "Each other player does.")
TAKE_MONEY: Final[i64] = EFFECTS.phrase(
    "take {n} money from each other player", "Each pays as much of it as they have."
)
STAND_IN: Final[i64] = EFFECTS.phrase(
    "flip this card in place of another", "Used when another card would flip. It stands alone."
)

ABILITIES: Final = Vocabulary("Ongoing abilities")
LARGER_HAND: Final[i64] = ABILITIES.phrase("hold {n} more card|cards", "A larger hand limit.")
CHEAPER_LAND: Final[i64] = ABILITIES.phrase("boroughs cost {n} [money] less", "Never below 0.")
CHEAPER_BUILDINGS: Final[i64] = ABILITIES.phrase(
    "buildings cost {n} [money] less", "Never below 0."
)
ANY_COLOUR: Final[i64] = ABILITIES.phrase(
    "discard any colour|color to build", "Brown, blue or pink, but not a pauper."
)
PAUPER_LABOUR: Final[i64] = ABILITIES.phrase(
    "discard paupers to build", "A pauper matches every colour."
)

ACTIVATION_COSTS: Final = Vocabulary("Activation costs")
COSTS_MONEY: Final[i64] = ACTIVATION_COSTS.phrase("{n} [money]", "Pay this much.")
COSTS_A_CARD: Final[i64] = ACTIVATION_COSTS.phrase("[a|1] card", "Discard a card of any colour.")
