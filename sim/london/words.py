"""The words of London's log, and of its cards."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import SCORE, SeenBy, Terms, Vocabulary, Words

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
CHOOSE: Final = WORDS.choice("choose")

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

# What any card text can count, pay and wait for.
TERMS: Final = Terms(WORDS, ends=True)
TERMS.ledger(SCORE, "prestige", pays=True)
TERMS.ledger(MONEY, pays=True)
FACE_UP_CARDS: Final = TERMS.thing("card|cards|building|buildings", "city_cards")
CITY_CARDS: Final = TERMS.thing("card|cards|building|buildings in [your|their] city", "city_cards")
FACE_DOWN_CARDS: Final = TERMS.thing("face-down card|cards|building|buildings", "city_cards")
BOARD_CARDS: Final = TERMS.thing("card|cards on the [development] board", "city_cards")
TERMS.zone("stack|stacks", "stacks", "city_cards")
TERMS.zone("covered card|cards|building|buildings", "covered", "city_cards")
TERMS.zone("card|cards out of the game", "out of the game", "city_cards")
TERMS.zone("card|cards in the [city] deck", "city deck", "city_cards", SeenBy.NOBODY)
TERMS.zones("card|cards", "city_cards", SeenBy.OWNER, "hand")
TERMS.zones("card|cards", "city_cards", SeenBy.ALL, "top row", "bottom row")
TERMS.zone("borough|boroughs", "boroughs", "boroughs")
TERMS.zone("borough|boroughs for sale", "land for sale", "boroughs")
TERMS.zone("borough|boroughs in the [borough] deck", "borough deck", "boroughs", SeenBy.NOBODY)
TERMS.event(RUN, "run|runs your|their|the city")
TERMS.event(DEVELOP, "develop|develops your|their|the city")
TERMS.event(BUY_LAND, "buy|buys", "borough|boroughs", "boroughs")
TERMS.event(BUILD, "build|builds", "card|cards|building|buildings", "city_cards")
TERMS.event(ACTIVATE, "activate|activates", "card|cards|building|buildings", "city_cards")
TERMS.event(REPAY, "repay|repays a loan")
TERMS.event(TERMS.gain_of(LOANS), "take|takes a loan")
TERMS.event(TERMS.gain_of(LOANS), "loan|loans|borrow|borrows")
PLAYING_A_CARD: Final = TERMS.moment("play|plays", "card|cards", "city_cards")
TURN_START: Final = TERMS.moment("start|starts a|your|their turn")

EFFECTS: Final = Vocabulary("Effects", {"resource": RESOURCES, "thing": THINGS}, terms=TERMS)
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

ABILITIES: Final = Vocabulary("Ongoing abilities", terms=TERMS, then=EFFECTS)
LARGER_HAND: Final[i64] = ABILITIES.phrase("hold {n} more card|cards", "A larger hand limit.")
CHEAPER_LAND: Final[i64] = ABILITIES.phrase(
    "{boroughs:boroughs|borough} cost|costs {n} [money] less", "Never below 0."
)
CHEAPER_BUILDINGS: Final[i64] = ABILITIES.phrase(
    "{city_cards:buildings|building} cost|costs {n} [money] less", "Never below 0."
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
