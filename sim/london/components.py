"""London's cards and boroughs, and the values of its switches, in the form that play needs."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import (
    CHOICE,
    WHEN,
    Dispatch,
    Effect,
    Part,
    Pieces,
    Pile,
    Problems,
    Row,
    Ruleset,
    Setup,
    bits,
)

from . import words as w

# The row of the board, as a draw's second detail.
TOP_ROW: Final = 0
BOTTOM_ROW: Final = 1


def _holds(effects: list[Effect], verb: i64) -> bool:
    return any(effect.verb == verb for effect in effects)


@final
class Abilities(Part):
    """Ongoing abilities: those of one card, or all that a player has."""

    def __init__(
        self, cards: i64 = 0, land: i64 = 0, buildings: i64 = 0, colours: i64 = 0, paupers: i64 = 0
    ) -> None:
        self.extra_cards = cards
        self.land_discount = land
        self.building_discount = buildings
        self.any_colour = colours > 0
        self.pauper_labour = paupers > 0
        # A card's that depend on the position, or on what is bought.
        self.text: list[Effect] | None = None
        self.triggers: list[Effect] | None = None
        self.discounts: dict[int, int] | None = None  # A player's, on single items.

    def add(self, other: "Abilities") -> None:
        self.extra_cards += other.extra_cards
        self.land_discount += other.land_discount
        self.building_discount += other.building_discount
        self.any_colour = self.any_colour or other.any_colour
        self.pauper_labour = self.pauper_labour or other.pauper_labour

    def discount_on(self, item: i64) -> i64:
        discounts = self.discounts
        return i64(0) if discounts is None else i64(discounts.get(item, 0))


ability = Dispatch[i64, [i64], Abilities]({
    w.LARGER_HAND: lambda amount: Abilities(cards=amount),
    w.CHEAPER_LAND: lambda amount: Abilities(land=amount),
    w.CHEAPER_BUILDINGS: lambda amount: Abilities(buildings=amount),
    w.ANY_COLOUR: lambda _: Abilities(colours=1),
    w.PAUPER_LABOUR: lambda _: Abilities(paupers=1),
}, phrases=w.ABILITIES)  # fmt: skip

money_cost = Dispatch[i64, [i64], i64](
    {w.COSTS_MONEY: lambda amount: amount, w.COSTS_A_CARD: lambda _: 0}, phrases=w.ACTIVATION_COSTS
)


def _abilities(row: Row, others: list[Effect]) -> Abilities | None:
    """A trigger among the card's other effects is an ongoing ability too."""
    effects, abilities = row.effects("ongoing"), Abilities()
    for effect in effects:
        if effect.verb == CHOICE:
            raise row.error("ongoing", "an ongoing ability has no choice or price. Remove that.")
        if effect.is_plain:
            abilities.add(ability(effect.verb, effect.amount))
    abilities.text = [one for one in effects if not one.is_plain and one.verb != WHEN] or None
    abilities.triggers = [one for one in effects + others if one.verb == WHEN] or None
    return abilities if effects or abilities.triggers else None


@final
class Card:
    def __init__(self, row: Row, item: i64) -> None:
        costs, effects = row.effects("activation_cost"), row.effects("effect")
        self.name: Final = row.text("name")
        self.item: Final = item
        self.set: Final[i64] = row.choice("set")
        self.colour: Final[i64] = row.choice("colour")
        self.is_pauper: Final = row.text("kind") == "pauper"
        self.is_action: Final = row.text("kind") == "action"
        self.cost: Final[i64] = row.number("cost")
        self.fee: Final[i64] = sum([int(money_cost(cost.verb, cost.amount)) for cost in costs])
        self.needs_a_card: Final = _holds(costs, w.COSTS_A_CARD)
        self.stands_in: Final = _holds(effects, w.STAND_IN)
        self.effects: Final = [
            one
            for one in effects
            if one.verb != w.STAND_IN and (one.verb != WHEN or self.is_action)
        ]
        self.flips: Final = row.flag("flips")
        self.prestige: Final[i64] = row.number("prestige")
        self.ongoing: Final = _abilities(row, [] if self.is_action else effects)

    def is_one_of(self, colours: i64) -> bool:
        return bits.has(colours, self.colour)


@final
class Borough:
    def __init__(self, row: Row, item: i64) -> None:
        self.name: Final = row.text("name")
        self.item: Final = item
        self.starter: Final = row.flag("starter")
        self.north: Final = row.text("side") == "north"
        self.river: Final = row.flag("river")
        self.cost: Final[i64] = row.number("cost")
        self.cards: Final[i64] = row.number("cards")
        self.prestige: Final[i64] = row.number("prestige")
        self.relief: Final[i64] = row.number("relief")
        self.run_effects: Final = [one for one in row.effects("run_effect") if one.verb != WHEN]
        self.ongoing: Final = _abilities(row, row.effects("run_effect"))


def _check_card(row: Row, card: Card) -> None:
    """Refuse what the rules would silently ignore."""
    if card.is_pauper != (card.colour == w.GREY):
        raise row.error("colour", "paupers are grey, and no other card is. Change colour or kind.")
    when_activated = {"activation_cost": card.fee > 0 or card.needs_a_card, "flips": card.flips}
    if card.is_pauper or card.is_action:
        for_buildings = {
            **when_activated,
            "prestige": card.prestige != 0,
            "ongoing": card.ongoing is not None,
            "effect": card.stands_in,
        }
        _refuse_any(row, for_buildings, "only a building can use this. Empty it, or change kind.")
    if card.is_pauper:
        when_played = {"cost": card.cost > 0, "effect": len(card.effects) > 0}
        _refuse_any(row, when_played, "a pauper is never played. Empty this, or change kind.")
    if len(row.effects("activation_cost")) > 1:
        raise row.error("activation_cost", "a card has one activation cost. Keep one.")
    if card.stands_in and (card.effects or when_activated["activation_cost"]):
        raise row.error(
            "effect", "a card that flips in place of another has no other effect or activation "
            "cost. Remove them.",
        )  # fmt: skip
    for column in ("effect", "ongoing"):
        _check_stand_in(row, column)
    if not card.effects and not card.stands_in:
        when_activated["flips"] &= not row.effects("effect")
        advice = "a card with no effect is never activated. Empty this, or give it an effect."
        _refuse_any(row, when_activated, advice)


def _check_stand_in(row: Row, column: str) -> None:
    for effect in row.effects(column):
        is_an_effect = column != "ongoing" or effect.verb == WHEN
        if is_an_effect and not effect.is_plain and _holds(effect.within(), w.STAND_IN):
            raise row.error(
                column, "flipping in place of another card stands alone. Remove the rest."
            )


def _refuse_any(row: Row, filled: dict[str, bool], message: str) -> None:
    for column in filled:
        if filled[column]:
            raise row.error(column, message)


@final
class Components:
    """All that is in the box, and every number in the rules."""

    def __init__(self, setup: Setup, ruleset: Ruleset) -> None:
        card_rows, borough_rows = setup.rows("city_cards"), setup.rows("boroughs")
        self.cards: Final = vec[Card](
            [Card(row, ruleset.item(row.text("name"))) for row in card_rows]
        )
        self.boroughs: Final = vec[Borough](
            [Borough(row, ruleset.item(row.text("name"))) for row in borough_rows]
        )
        # The sets come in order, so everyone knows which set each unseen card is from.
        self.city_cards: Final = Pieces(
            "card", [card.name for card in self.cards], [row.choice("set") for row in card_rows]
        )
        self.land: Final = Pieces("borough", [borough.name for borough in self.boroughs])
        self.sets: Final = [Pile() for _ in w.SETS]
        for number, row in enumerate(card_rows):
            for _ in range(row.copies):
                self.sets[row.choice("set")].add(number)

        self.poverty_per_stack: Final[i64] = setup.number("poverty_per_stack")
        self.score_hidden_cards: Final = setup.flag("score_hidden_cards")
        self.final_hand_poverty: Final[i64] = setup.number("final_hand_poverty")
        self.pounds_per_prestige: Final[i64] = setup.number("pounds_per_prestige")
        self.relative_poverty: Final = setup.flag("relative_poverty")
        self.blind_boroughs: Final = setup.flag("blind_boroughs")
        self.finish_round: Final = setup.word("ending") == "finish_round"
        self.money_breaks_ties: Final = setup.word("tiebreak") == "money"
        self.starting_money: Final = vec[i64](setup.by_seat("starting_money"))
        self.starting_hand: Final = vec[i64](setup.by_seat("starting_hand"))
        self.cards_dealt: Final[i64] = sum(setup.by_seat("starting_hand"))
        self.hand_limit: Final[i64] = setup.number("hand_limit")
        self.turn_draw: Final[i64] = setup.number("turn_draw")
        self.action_draw: Final[i64] = setup.number("action_draw")
        self.board_row: Final[i64] = setup.number("board_row")
        self.loan_amount: Final[i64] = setup.number("loan_amount")
        self.loan_repayment: Final[i64] = setup.number("loan_repayment")
        self.unpaid_loan_penalty: Final[i64] = setup.number("unpaid_loan_penalty")
        self.poverty_per_loan: Final[i64] = setup.number("poverty_per_loan")
        self.poverty_per_hand_card: Final[i64] = setup.number("poverty_per_hand_card")
        self.poverty_penalties: Final = [0, *setup.numbers("poverty_penalties")]
        self.poverty_penalty_step: Final[i64] = setup.number("poverty_penalty_step")
        self.max_rounds: Final[i64] = setup.number("max_rounds")

    def poverty_penalty(self, poverty: i64) -> i64:
        last: i64 = len(self.poverty_penalties) - 1
        if poverty <= last:
            return self.poverty_penalties[poverty]
        return i64(self.poverty_penalties[last]) + (poverty - last) * self.poverty_penalty_step


def unpack(setup: Setup, ruleset: Ruleset) -> Components:
    box, problems = Components(setup, ruleset), Problems()
    for number, row in enumerate(setup.rows("city_cards")):
        with problems.at():
            _check_card(row, box.cards[number])
    card_names = {card.name for card in box.cards}
    for row in setup.rows("boroughs"):
        if row.text("name") in card_names:
            problems.add(row.place.in_column("name"), "a city card has this name too. Change one.")
        if any(_holds(effect.within(), w.STAND_IN) for effect in row.effects("run_effect")):
            problems.add(row.place.in_column("run_effect"), "a borough cannot flip. Remove that.")
    problems.raise_any()
    cards = sum([row.copies for row in setup.rows("city_cards")])
    if cards <= box.cards_dealt:
        raise setup.error(
            "city_cards",
            f"{cards} cards are too few to deal {box.cards_dealt} to {setup.players} "
            "players and leave a deck. Add cards, or lower starting_hand.",
        )
    if not any(borough.starter for borough in box.boroughs):
        raise setup.error("boroughs", "no borough is a starter. Mark those that begin face up.")
    return box
