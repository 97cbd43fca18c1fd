"""London's table: the development board, the land for sale, and each player's city."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from evenhand.engine.transcript import Event
from evenhand.tabletop import Area, Board, Chapter, Counter, Option, Piece, Seen, Token
from evenhand.words import counted, listed

FACE_DOWN = " (face down)"
FINAL_CAUSES = ("final_hand", "buildings", "final_repayment", "unpaid_loans", "relative")
RIVER = "#3f7fc4"
LAND = "#4c9a5a"


def _lines(seen: Seen, name: str) -> list[str]:
    row = seen.row("city_cards", name)
    price, effect, kind = row.text("activation_cost"), row.text("effect"), row.text("kind")
    if kind == "pauper":
        return ["Grey. It cannot be built."]
    fee = (
        ""
        if not price
        else f", pay £{price.split()[0]}"
        if "card" not in price
        else ", discard a card"
    )
    when = "When played" if kind == "action" else f"In a run{fee}"
    marks = [row.text("colour").capitalize(), *["action card"] * (kind == "action")]
    marks += [f"{row.number('prestige')} prestige at the end"] * bool(row.number("prestige"))
    lines = [
        " · ".join(marks),
        f"{when}: {effect}{'. Then it flips' if row.flag('flips') else ''}" if effect else "",
        f"Ongoing: {row.text('ongoing')}" if row.text("ongoing") else "",
    ]
    return [line for line in lines if line]


def _card(seen: Seen, name: str | None, place: str) -> Piece:
    if name is None:
        return seen.card(None)
    row = seen.row("city_cards", name)
    corner = "" if row.text("kind") == "pauper" else f"£{row.text('cost')}"
    text = _lines(seen, name)
    return seen.card(name, "city_cards", text=text, corner=corner, key=f"{place} {name}")


def _borough(seen: Seen, name: str | None, key: str = "") -> Piece:
    row = seen.row("boroughs", str(name))
    text = [
        f"At once: {row.text('prestige')} prestige, draw {row.text('cards')}, "
        f"\N{MINUS SIGN}{row.text('relief')} poverty",
        *[f"Each run: {row.text('run_effect')}"] * bool(row.text("run_effect")),
        *[f"Ongoing: {row.text('ongoing')}"] * bool(row.text("ongoing")),
        row.text("side") + ", on the river" * row.flag("river"),
    ]
    text = text[bool(key) :]  # What it gave when it was bought no longer matters.
    colour = RIVER if row.flag("river") else LAND
    return seen.card(
        name, "boroughs", text=text, corner=f"£{row.text('cost')}", colour=colour, key=key
    )


class LondonBoard(Board):
    ledgers: ClassVar = {"score": "prestige", "money": "money", "loans": "loan|loans"}
    kinds: ClassVar = {"draw": "Draw a card", "build": "Play a card", "discard": "Discard a card"}
    causes: ClassVar = {
        "setup": "set-up",
        "card": "card effects",
        "borough": "boroughs",
        "buy_land": "buying land",
        "build": "building",
        "activate": "activating",
        "repay": "repayment",
        "hand": "cards in hand",
        "stacks": "stacks in the city",
        "final_hand": "cards left in hand",
        "final_repayment": "the final repayment",
        "relative": "the least poverty at the table",
        "buildings": "cards in the city",
        "money": "money left",
        "poverty": "the poverty penalty",
    }
    notes: ClassVar = {"offered": "{item} comes up for sale, at £{amount}"}
    phases: ClassVar = {
        **dict.fromkeys(("hand", "stacks"), "Poverty is counted"),
        **dict.fromkeys(FINAL_CAUSES, "Final scoring"),
    }
    secret: ClassVar = {"dealt": ""}

    def tiebreaks(self) -> Sequence[str]:
        if self.rules["tiebreak"] == "money":
            return ["the most money"]
        return ["the least poverty", "the most boroughs", "the card of most prestige"]

    def describe(self, option: Option, usual: str) -> str:
        words = usual.replace("takes the run effect of", "uses the ability of")
        return words.replace(
            "spends the turn drawing cards", f"draws {self.rules['action_draw']} cards"
        )

    def stage(self, seen: Seen) -> str:
        if (left := seen.facts["turns left"]) is not None:
            return f"Round {seen.round}. The game ends in {counted(left, 'turn')}"
        return f"Round {seen.round}, with {len(seen.zone('city deck'))} cards to go"

    def question(self, seen: Seen) -> Sequence[str]:
        at = seen.position
        phase, building = at.phase.name, seen.facts["building"]
        source = list(at.ruleset.items)[at.script.item]
        if phase == "MATCHING_COLOUR":
            said = "The card that you discard goes to the development board."
            return [f"Discard a card, to finish building {building}", said]
        if phase == "PAYING_A_CARD":
            return [f"Discard a card, to activate {at.top_card(at.stack).name}"]
        if phase == "HOUSING_PAUPERS":
            return [f"{source}: {at.script.effect.text}"]
        asked = {
            "OPENING": "Begin your turn by drawing a card",
            "CHOOSING_ACTION": "Choose your one action for this turn",
            "DEVELOPING": "Play a card from your hand" + ", or stop" * bool(at.plays),
            "RUNNING": "Activate cards in your city, or finish the run",
            "DRAWING": f"Draw {counted(at.owed, 'card')}, one at a time"
            if at.owed > 1
            else "Draw a card",
            "OVER_HAND_LIMIT": f"Discard down to {at.hand_limit()} cards",
        }
        return [asked[phase]] if phase in asked else super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        return event.cause not in FINAL_CAUSES

    def poverty_of_a_run(self, seen: Seen) -> str:
        seat, rules = seen.decider, self.rules
        counts = {
            "card in hand": (len(seen.zone("hand", seat)), rules["poverty_per_hand_card"]),
            "loan": (seen.total("loans", seat), rules["poverty_per_loan"]),
            "stack": (len(seen.facts["stacks"][seat]), rules["poverty_per_stack"]),
        }
        each = listed(f"{rate} for each {what}" for what, (_, rate) in counts.items() if rate)
        total = sum(count * rate for count, rate in counts.values())
        return f"you gain poverty, {each}: {total} as things stand" if each else "the run ends"

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        kind, item, details = option
        said, is_a_card = "", bool(item) and seen.has_row(str(item), "city_cards")
        if kind == "develop":
            said = "Play one or more cards. A building costs its price, and a card of its colour"
        elif kind == "run":
            said = (
                "Activate your face-up cards and your top borough. Then "
                f"{self.poverty_of_a_run(seen)}"
            )
        elif kind == "draw_three":
            said = "From the deck or the development board. That ends your turn"
        elif kind == "buy_land" and item:
            row = seen.row("boroughs", item)
            lasting = _borough(seen, item, "own").text[:-1]
            said = ". ".join([f"Draw {row.text('cards')} cards, and end your turn", *lasting])
            said += ". It covers your top borough" if seen.zone("boroughs", seen.decider) else ""
        elif kind == "buy_land":
            usual, prices = "", seen.position.borough_deck.items
            costs = [seen.position.price_of_borough(number) for number in prices]
            said = (
                f"You must pay for it, with loans if need be: from £{min(costs)} to £{max(costs)}"
            )
        elif kind == "build" and details["stack"] is not None:
            said = f"You then discard a card. {'. '.join(_lines(seen, str(item)))}"
        elif kind in ("draw", "build", "activate") and is_a_card:
            lines = _lines(seen, str(item))
            price = f"£{seen.row('city_cards', str(item)).text('cost')}. " * (
                kind == "draw" and "Grey" not in lines[0]
            )
            said = price + ". ".join(lines if kind == "draw" else lines[1:])
            usual = usual.replace(" (card effects)", "")
        elif kind == "done" and seen.position.phase.name in ("DEVELOPING", "RUNNING"):
            said = "Your turn ends"
        return ". ".join(filter(None, (usual, said)))

    def warning(self, seen: Seen, option: Option) -> str:
        covered, rules = option.details.get("covers"), self.rules
        stack = (
            seen.facts["stacks"][seen.decider][option.details["stack"]] if covered else FACE_DOWN
        )
        said = [] if stack.endswith(FACE_DOWN) else [f"{covered} will no longer work."]
        if option.details.get("loan") and option.item:
            said += [
                f"A loan takes £{rules['loan_repayment']} to repay, or costs "
                f"{rules['unpaid_loan_penalty']} prestige at the end."
            ]
        return " ".join(said)

    def rulebook(self) -> Sequence[Chapter]:
        rules = self.rules
        scale = listed(map(str, rules["poverty_penalties"]))
        hidden = (
            "every card in your city" if rules["score_hidden_cards"] else "your face-up top cards"
        )
        last = (
            "the round is finished"
            if rules["ending"] == "finish_round"
            else "each other seat has a turn"
        )
        more = [
            f"Each £{rules['pounds_per_prestige']} left scores 1."
            * bool(rules["pounds_per_prestige"]),
            f"Each card in hand adds {rules['final_hand_poverty']} poverty."
            * bool(rules["final_hand_poverty"]),
            "Everyone sheds as much poverty as the seat with least has."
            * rules["relative_poverty"],
        ]
        return [
            ("Your turn", [
                f"Draw {counted(rules['turn_draw'], 'card')} from the deck or the development "
                f"board, take one action, and discard down to {rules['hand_limit']}.",
                "Develop: play cards. For a building, pay its price and discard another card of "
                "its colour. It starts a stack or covers an older card. An action card needs no "
                "discard.",
                "Buy land: pay for a borough and take what it gives at once. Only your newest "
                "borough's abilities work.",
                "Run the city: activate each face-up top card once if you wish, and use your top "
                f"borough. You then gain {rules['poverty_per_hand_card']} poverty for each card in "
                f"hand, {rules['poverty_per_loan']} for each loan and {rules['poverty_per_stack']} "
                "for each stack. A card that flips does no more.",
                f"Draw: take {rules['action_draw']} more cards.",
            ]),
            ("Loans", [
                f"A loan of £{rules['loan_amount']} is taken for you whenever you cannot pay. You "
                f"may repay it for £{rules['loan_repayment']} before your turn's draw.",
            ]),
            ("The end", [
                f"Once the city deck is empty, {last}. Add the prestige on {hidden}. Loans are "
                f"repaid if they can be, and each other costs {rules['unpaid_loan_penalty']}.",
                *filter(None, more),
                f"Poverty of 1, 2, 3 and so on costs {scale} prestige, and then "
                f"{rules['poverty_penalty_step']} more for each. The most prestige wins.",
            ]),
        ]  # fmt: skip

    def concerns(self, option: Option) -> Sequence[str]:
        kind, item, details = option
        stack = [f"own stack {details['stack']}"] if details.get("stack") is not None else []
        if kind == "draw":
            return [f"{details['row']} {item}" if details["row"] else "city deck"]
        if kind == "buy_land":
            return [item or "borough deck"]
        if kind == "activate":
            return stack or ["own borough"]
        covers = stack * bool(details.get("covers"))
        return [f"own {item}", *covers] if kind in ("build", "discard") else []

    @cached_property
    def _cards(self) -> dict[tuple[str | None, str], Piece]:
        return {}

    def card(self, seen: Seen, name: str | None, place: str) -> Piece:
        """A replay draws each card at each of some hundreds of moves."""
        if (name, place) not in self._cards:
            self._cards[name, place] = _card(seen, name, place)
        return self._cards[name, place]

    def city(self, seen: Seen, seat: int) -> Area:
        own, stacks = "own" if seat == seen.seat else "rival", []
        for place, top in enumerate(seen.facts["stacks"][seat]):
            card = self.card(seen, top.removesuffix(FACE_DOWN), own)
            card = replace(card, key=f"{own} stack {place}")
            if top.endswith(FACE_DOWN):
                card.spent, card.text, card.corner = True, [], "flipped"
            stacks.append(card)
        hand, boroughs = seen.zone("hand", seat), seen.zone("boroughs", seat)
        cards = [self.card(seen, name, own) for name in hand if name]
        cards += [Piece(face_down=True, count=hand.count(None))] * (None in hand)
        earlier = [Token(str(name), colour=LAND) for name in boroughs[:-1]]
        top = [_borough(seen, name, f"{own} borough") for name in boroughs[-1:]]
        covered = [self.card(seen, name, "covered") for name in seen.zone("covered", seat)]
        building = (
            [seen.facts["building"]] if seen.facts["building"] and seat == seen.decider else []
        )
        is_counted = any(one.label == "poverty" for one in seen.counters(seat))
        return seen.player(seat, [
            *([] if is_counted else [Counter("poverty", 0)]),
            Area("Being built", [self.card(seen, name, "built") for name in building]),
            Area("City", stacks),
            Area("Boroughs", [*top, Area("", earlier)]),
            Area("Hand", cards, folded=seen.seat is None and seat != seen.decider),
            Area("Covered", covered, folded=True),
        ])  # fmt: skip

    def draw(self, seen: Seen) -> Sequence[Area]:
        rows = [
            Area(
                f"{row.title()} row",
                [self.card(seen, name, row) for name in seen.zone(f"{row} row")],
            )
            for row in ("top", "bottom")
        ]
        decks = [
            Piece(name.capitalize(), face_down=True, count=len(seen.zone(name)), key=name)
            for name in ("city deck", "borough deck")
        ]
        left, land = seen.facts["turns left"], seen.zone("land for sale")
        ending = [Counter("turns left", left)] if left is not None else []
        return [
            Area("Development board", [*ending, decks[0], Area("", rows, layout="list")]),
            Area("Land for sale", [decks[1], *(_borough(seen, name) for name in land)]),
            *(self.city(seen, seat) for seat in range(seen.players)),
        ]
