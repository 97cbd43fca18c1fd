"""What a person at Guild Party is asked, and told of each move beforehand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any

from evenhand.engine import seat_name
from evenhand.engine.transcript import Event, events
from evenhand.tabletop import Board, Option, Seen
from evenhand.words import counted, listed

from . import pieces

Lack = tuple[tuple[int, ...], int]
"""What a quest still needs of each stat, and the set of classes and skills."""


def _lack(seen: Seen, post: int, joiner: Any = None) -> Lack:
    quest, parties = seen.position.quest_at(post), pieces.parties_on(seen, post, joiner)
    needs = pieces.unpacked(quest.needs)
    for seat, party in parties.items():
        needs.subtract(pieces.strength_of(seen, seat, party, len(parties) > 1))
    tags = reduce(or_, (piece.card.tags for party in parties.values() for piece in party), 0)
    return tuple(max(amount, 0) for amount in needs.values()), quest.requires & ~tags


def _lacks(seen: Seen, post: int, joiner: Any = None) -> str:
    """What the parties still need for the quest. Nothing, if they would complete it."""
    stats, tags = _lack(seen, post, joiner)
    names = seen.rows("quests")[0].table.column("requires").choices
    figures = pieces.figures_of(dict(zip(pieces.NEEDS.values(), stats, strict=True)))
    return " · ".join(filter(None, [figures, *(x for n, x in enumerate(names) if tags >> n & 1)]))


def _least_fees(seen: Seen, post: int, seats: Sequence[int]) -> int | None:
    """The last of these seats' silver, if they can afford to make up what the quest lacks."""
    at, fee = seen.position, seen.rules["quest_fee"]
    fees = {_lack(seen, post): 0}
    for seat in seats:
        guild, silver, fees = at.guilds[seat], at.unpromised_silver(seat), dict.fromkeys(fees, 0)
        free = [x for x in guild.pieces if x.card.can_go and x.post < 0 and not x.exhausted]
        is_led = any(seen.has_row(x.card.name, "guild_masters") for x in free)
        free = [x for x in free if is_led or not seen.has_row(x.card.name, "quests")]
        for piece in free if is_led or guild.spare_parties() else ():
            adds = pieces.strength_of(
                seen, seat, [piece], len(seats) > 1 or seat != at.leader
            ).values()
            for (stats, tags), paid in list(fees.items()):
                left = tuple(max(a - b, 0) for a, b in zip(stats, adds, strict=True))
                lack, paid = (left, tags & ~piece.card.tags), paid + fee * guild.is_paid(piece)
                if paid <= silver and paid < fees.get(lack, silver + 1):
                    fees[lack] = paid
    return fees.get(((0, 0, 0, 0), 0))


def _later_seats(seen: Seen) -> list[int]:
    return list(range(seen.decider + 1, seen.players))


def _prospect(seen: Seen, post: int) -> str:
    """Nothing, if the quest is out of reach."""
    if (fees := _least_fees(seen, post, [seen.decider])) is not None:
        return f"You can do it alone, for {fees} silver"
    can_be_helped = _least_fees(seen, post, [seen.decider, *_later_seats(seen)]) is not None
    return "You would need a later seat's help, which it could afford" if can_be_helped else ""


def _loot(seen: Seen, quest: str) -> str:
    loot = seen.row("quests", quest).text("loot")
    return f"Loot, {loot}" if loot else ""


class Advice(Board):
    def stage(self, seen: Seen) -> str:
        quests = counted(sum(map(bool, seen.facts["places"])), "quest")
        last = seen.round + sum(not step.spent for step in pieces.spawn_track(seen)) - 1
        return f"Round {seen.round} of {last}, with {quests} left"

    def question(self, seen: Seen) -> Sequence[str]:
        at, facts, rules = seen.position, seen.facts, self.rules
        phase, post = at.phase.name, facts["quest under way"]
        quest = "" if post is None else facts["places"][post]
        if phase == "CHOOSING_ACTION":
            number = rules["actions_per_round"] + 1 - facts["actions left"][seen.decider]
            return [f"Choose action {number} of {rules['actions_per_round']}"]
        if phase == "TAKING_ACTION":
            return [f"{facts['action under way'].capitalize()} more cards, or finish the action"]
        if phase == "CHOOSING_QUEST":
            failed = listed(facts["places"][n] for n in facts["called off"])
            return ["Take on a quest, or stop", failed and f"The party for {failed} fell short."]
        if phase == "FORMING_PARTY":
            lacks, is_own = _lacks(seen, post), at.leader == seen.decider
            needs = f"It still needs {lacks}." if lacks else "The party is strong enough already."
            ask = "Who goes to" if is_own else f"Will you join the {seat_name(at.leader)} at"
            silver = at.unpromised_silver(seen.decider)
            return [f"{ask} {quest}?", f"{needs} You have {silver} silver left for members."]
        asked = {
            "GIVING_EXP": f"{quest} is completed. Who takes its experience?",
            "GIVING_LOOT": f"{quest} is completed. Who keeps it as loot?",
            "OVER_HAND_LIMIT": f"Discard down to {rules['hand_limit']} cards",
        }
        return [asked[phase]] if phase in asked else super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        return option.kind != "quest" and event.cause in (option.kind, "ability")

    def on_finishing(self, seen: Seen, option: Option) -> str:
        """The cards and silver that the action brings once it is over, with any abilities."""
        twin = self.tried(seen, option)
        is_open = twin.phase.name == "TAKING_ACTION" and twin.seat == seen.decider
        if is_open:
            twin.apply(twin.legal_actions()[-1])
        gains = Counter[str]()
        for row in events(twin.ruleset, twin.log):
            if (row.seat, row.round) == (seen.decider, seen.round):
                is_silver = is_open and (row.kind, row.cause) == ("silver", "ability")
                gains[row.kind] += row.amount or 0 if is_silver or row.kind == "drew" else 0
        said = [f"draw {counted(gains['drew'], 'card')}"] if gains["drew"] else []
        said += [f"gain {gains['silver']} more silver by abilities"] if gains["silver"] else []
        return (
            f"{'If the action ends here, you' if is_open else 'You'} {listed(said)}" if said else ""
        )

    def sending(self, seen: Seen, name: str) -> list[str]:
        at = seen.position
        guild = at.guilds[seen.decider]
        piece = next(
            x for x in guild.pieces if x.card.name == name and x.post < 0 and not x.exhausted
        )
        adds = pieces.figures_of(pieces.strength_of(seen, seen.decider, [piece])) or "no strength"
        fee = f"{self.rules['quest_fee']} silver if the party sets out"
        lacks = _lacks(seen, at.post, piece)
        enough = "That is enough" if _lacks(seen, at.post) else "It is not needed"
        said = [fee if guild.is_paid(piece) else "Free", f"Adds {adds}"]
        said += [f"Then it needs {lacks}" if lacks else enough]
        if not (guild.is_on(at.post) or seen.has_row(name, "guild_masters")):
            said += ["Unless a Guild Master goes too, this uses your extra party and earns no exp"]
        return said

    def rewarding(self, seen: Seen, option: Option) -> list[str]:
        quest, seat = option.details["quest"], option.details["seat"]
        if seen.position.phase.name == "GIVING_LOOT":
            return [_loot(seen, quest), "It works from the next round"]
        had = next(x["exp"] for x in seen.facts["guilds"][seat] if x["name"] == option.item)
        has, level = had + seen.row("quests", quest).number("exp"), self.rules["level_exp"]
        return [
            f"From {had} exp to {has}"
            + (", which turns the card to its stronger side" if had < level <= has else ""),
            f"The quest is counted to the {seat_name(seat)}",
        ]

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        (kind, item, details), rules, phase = option, self.rules, seen.position.phase.name
        name, said = str(item), list[str]()
        if phase in ("CHOOSING_ACTION", "TAKING_ACTION"):
            said = [self.on_finishing(seen, option)]
        if kind == "regroup":
            said += [f"You may send {rules['regroup_parties']} more party, with no Guild Master"]
        elif kind == "contract":
            said += ["It cannot go on a quest this round"]
        elif kind == "onboard":
            card = {"name": item, "exp": 0 if phase == "PICKING_MASTER" else None}
            said += [
                "" if details.get("price", 1) else "Free",
                *pieces.card_piece(seen, card, "").text,
            ]
        elif phase == "CHOOSING_QUEST" and item:
            row, post = seen.row("quests", name), seen.facts["places"].index(name)
            said = [f"Needs {pieces.needs_of(row)}", _prospect(seen, post)]
            said += [f"{row.text('exp')} exp for a Guild Master who goes", _loot(seen, name)]
        elif kind == "quest":
            said = (
                self.sending(seen, name)
                if phase == "FORMING_PARTY"
                else self.rewarding(seen, option)
            )
        elif kind == "done" and phase != "TAKING_ACTION":
            step = next(x.text[0] for x in pieces.spawn_track(seen) if not x.spent)
            then = f"Once every seat has stopped, the parties set out. Then the spawn step: {step}"
            usual = {"CHOOSING_ACTION": "Give up this action", "CHOOSING_QUEST": then}.get(
                phase, ""
            )
        return ". ".join(filter(None, (usual, *said)))

    def warning(self, seen: Seen, option: Option) -> str:
        at, phase = seen.position, seen.position.phase.name
        if phase == "CHOOSING_QUEST" and option.item:
            can_be_done = _prospect(seen, seen.facts["places"].index(option.item))
            return "" if can_be_done else "The guilds cannot afford a party that is strong enough."
        if option.kind != "done" or phase != "FORMING_PARTY" or not _lacks(seen, at.post):
            return ""
        fate = "Nobody can make that up, so the party will stay at home, at no cost."
        if _least_fees(seen, at.post, _later_seats(seen)) is not None:
            fate = "A later seat could make that up. If none does, the party stays at home."
        return f"The party lacks {_lacks(seen, at.post)}. {fate}"

    def remark(self, before: Seen, after: Seen) -> str:
        at, post = before.position, before.facts["quest under way"]
        if at.phase.name != "FORMING_PARTY" or after.position.phase.name == "FORMING_PARTY":
            return ""
        lacks, seats = _lacks(before, post), listed(map(seat_name, pieces.parties_on(before, post)))
        return lacks and (
            f"The party of the {seats} for {at.quest_at(post).name} lacks {lacks}, and is not sent"
        )
