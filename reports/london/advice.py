"""What a person at London is asked, and told of each move beforehand."""

from __future__ import annotations

from collections.abc import Sequence

from evenhand.engine.transcript import Event
from evenhand.tabletop import Board, Option, Seen
from evenhand.tabletop.board import options_of
from evenhand.words import counted, listed

from . import pieces


def _draws(seen: Seen, count: int) -> str:
    left = seen.position.cards_to_draw()
    return f"You draw {counted(count, 'card')}" if count <= left else f"You draw the last {left}"


def _building(seen: Seen, name: str) -> list[str]:
    at = seen.position
    colours = seen.row("city_cards", name).table.column("colour").choices
    allowed = at.colours_that_pay(next(card for card in at.box.cards if card.name == name))
    which = listed((colour for n, colour in enumerate(colours) if allowed >> n & 1), "or")
    return [f"You then discard a {which} card", *pieces.card_lines(seen, name)]


class Advice(Board):
    def stage(self, seen: Seen) -> str:
        deck, left = len(seen.zone("city deck")), seen.facts["turns left"]
        if left is None and deck:
            return (
                f"Round {seen.round}. The game ends after the deck's last {counted(deck, 'card')}"
            )
        return (
            f"Round {seen.round}. The deck is empty, so this is the last turn for each seat to come"
        )

    def question(self, seen: Seen) -> Sequence[str]:
        at = seen.position
        phase, source = at.phase.name, list(at.ruleset.items)[at.script.item]
        if phase == "MATCHING_COLOUR":
            said = "The card that you discard goes to the development board."
            return [f"Discard a card, to finish building {seen.facts['building']}", said]
        if phase == "PAYING_A_CARD":
            return [f"Discard a card, to activate {at.top_card(at.stack).name}"]
        if phase == "HOUSING_PAUPERS":
            return [f"{source}: {pieces.in_full(at.script.effect.text)}"]
        if phase == "RUNNING":
            said = "Your top borough has yet to act. It does so when you finish, if not before."
            return [
                "Activate cards in your city, or finish the run",
                said if at.borough_waits else "",
            ]
        if phase == "CHOOSING_ACTION":
            can_develop = any(x.kind == "develop" for x in options_of(at, at.legal_actions()))
            why = "You cannot develop, since no building in your hand has a card to discard for it."
            is_late = (
                0 < len(seen.zone("city deck")) <= seen.players * (1 + self.rules["action_draw"])
            )
            late = "So few cards are left that this may be your last turn." if is_late else ""
            return ["Choose your one action for this turn", "" if can_develop else why, late]
        asked = {
            "OPENING": "Begin your turn by drawing a card",
            "DEVELOPING": "Play another card, or stop"
            if at.plays
            else "Play a card from your hand",
            "DRAWING": f"Draw {at.owed} cards, one at a time" if at.owed > 1 else "Draw a card",
            "OVER_HAND_LIMIT": (
                f"You hold {at.player.hand.size()} cards. Discard down to {at.hand_limit()}"
            ),
        }
        return [asked[phase]] if phase in asked else super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        return event.cause not in pieces.FINAL_CAUSES

    def running(self, seen: Seen) -> list[str]:
        seat, rules = seen.decider, self.rules
        counts = {
            "card in hand": (len(seen.zone("hand", seat)), rules["poverty_per_hand_card"]),
            "loan": (seen.total("loans", seat), rules["poverty_per_loan"]),
            "stack": (len(seen.facts["stacks"][seat]), rules["poverty_per_stack"]),
        }
        each = listed(f"{rate} for each {what}" for what, (_, rate) in counts.items() if rate)
        total = sum(count * rate for count, rate in counts.values())
        first = "First your cards and top borough act. Poverty that they shed stops at 0"
        return [
            first,
            f"Then, on top of what they do, you gain {total} poverty: {each}" if each else "",
        ]

    def buying(self, seen: Seen, name: str | None) -> list[str]:
        at = seen.position
        covers = "It covers your top borough" if seen.zone("boroughs", seen.decider) else ""
        if not name:
            costs = sorted(map(at.price_of_borough, at.borough_deck.items))
            price = " to ".join(f"£{cost}" for cost in dict.fromkeys((costs[0], costs[-1])))
            return [f"You must pay for it, with loans if need be: {price}", covers]
        draws = _draws(seen, seen.row("boroughs", name).number("cards"))
        return [
            f"{draws}, and your turn ends",
            *pieces.borough_piece(seen, name, "own").text[:-1],
            covers,
        ]

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        kind, item, details = option
        name, said = str(item), list[str]()
        if kind == "develop":
            said = ["Play one or more cards. A building costs its price, and a card of its colour"]
        elif kind == "run":
            said = self.running(seen)
        elif kind == "draw_three":
            said = [f"{_draws(seen, self.rules['action_draw'])}, from the deck or the board"]
        elif kind == "buy_land":
            said = self.buying(seen, item)
        elif kind == "build" and details["stack"] is not None:
            said = _building(seen, name)
        elif kind == "draw" and item:
            card = pieces.card_piece(seen, name, "")
            said = [f"Free to take, and {card.corner} to play" if card.corner else "", *card.text]
        elif kind in ("build", "activate") and seen.has_row(name, "city_cards"):
            said, usual = pieces.card_lines(seen, name)[1:], usual.replace(" (card effects)", "")
            said = (
                [x.replace("Then it flips", "It stays face up") for x in said]
                if details.get("flips")
                else said
            )
        elif kind == "done" and seen.position.phase.name in ("DEVELOPING", "RUNNING"):
            said = ["Your turn ends"]
        return ". ".join(filter(None, (usual, *said)))

    def forfeit(self, seen: Seen, name: str) -> str:
        prestige = (
            0
            if self.rules["score_hidden_cards"]
            else seen.row("city_cards", name).number("prestige")
        )
        return f"{name} will not score its {prestige} prestige at the end." if prestige else ""

    def warning(self, seen: Seen, option: Option) -> str:
        (kind, item, details), rules, said = option, self.rules, list[str]()
        if covered := details.get("covers"):
            is_up = not seen.facts["stacks"][seen.decider][details["stack"]].endswith(
                pieces.FACE_DOWN
            )
            said += [self.forfeit(seen, covered), f"{covered} will do no more."] if is_up else []
        elif kind == "activate" and details["stack"] is not None:
            after = self.tried(seen, option)
            is_idle = after.phase.name == "RUNNING" and after.log.rows() == 1
            said += ["It does nothing just now."] if is_idle else []
            flips = seen.row("city_cards", str(item)).flag("flips")
            said += [self.forfeit(seen, details["flips"] or str(item))] if flips else []
        if details.get("loan") and kind != "develop":
            penalty = f"or costs {rules['unpaid_loan_penalty']} prestige at the end"
            said += [f"A loan takes £{rules['loan_repayment']} to repay, {penalty}."]
        return " ".join(filter(None, said))
