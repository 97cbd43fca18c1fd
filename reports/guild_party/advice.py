"""What a person at Guild Party is asked, and told of each move beforehand."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import reduce
from itertools import takewhile
from operator import or_
from typing import Any

from evenhand.engine import seat_name
from evenhand.engine.transcript import Event, events
from evenhand.tabletop import Board, Option, Seen
from evenhand.tabletop.board import options_of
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
        going = [*free, *(x for x in guild.pieces if x.post == post)]
        is_led = any(seen.has_row(x.card.name, "guild_masters") for x in going)
        free = [x for x in free if is_led or not seen.has_row(x.card.name, "quests")]
        for piece in free if is_led or guild.spare_parties() or guild.is_on(post) else ():
            adds = pieces.strength_of(
                seen, seat, [piece], len(seats) > 1 or seat != at.leader
            ).values()
            for (stats, tags), paid in list(fees.items()):
                left = tuple(max(a - b, 0) for a, b in zip(stats, adds, strict=True))
                lack, paid = (left, tags & ~piece.card.tags), paid + fee * guild.is_paid(piece)
                if paid <= silver and paid < fees.get(lack, silver + 1):
                    fees[lack] = paid
    return fees.get(((0, 0, 0, 0), 0))


def _free_piece(seen: Seen, name: str) -> Any:
    own = seen.position.guilds[seen.decider].pieces
    return next(x for x in own if x.card.name == name and x.post < 0 and not x.exhausted)


def _later_seats(seen: Seen) -> list[int]:
    return list(range(seen.decider + 1, seen.players))


def _doubt(seen: Seen, post: int) -> str:
    if _least_fees(seen, post, [seen.decider]) is not None:
        return ""
    if _least_fees(seen, post, [seen.decider, *_later_seats(seen)]) is not None:
        return "You would need a later seat's help. It could afford that, but may refuse."
    return "The guilds cannot afford a party that is strong enough."


def _loot(seen: Seen, quest: str) -> str:
    loot = seen.row("quests", quest).text("loot")
    return f"Loot, {pieces.in_full(loot)}" if loot else ""


class Advice(Board):
    def stage(self, seen: Seen) -> str:
        # A completed quest keeps its place until its rewards have been given.
        is_rewarding = seen.position.phase.name in ("GIVING_EXP", "GIVING_LOOT")
        quests = counted(sum(map(bool, seen.facts["places"])) - is_rewarding, "quest")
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
            can_stop = any(x.kind == "done" for x in options_of(at, at.legal_actions()))
            must = "" if can_stop else "You can stop only once the party could succeed."
            return [f"{ask} {quest}?", f"{needs} You have {silver} silver left for members.", must]
        asked = {
            "GIVING_EXP": f"{quest} is completed. Who takes its experience?",
            "GIVING_LOOT": f"{quest} is completed. Who keeps it as loot?",
            "OVER_HAND_LIMIT": (
                f"You hold {at.guilds[seen.decider].hand.size()} cards. Discard down to "
                f"{rules['hand_limit']}"
            ),
        }
        return [asked[phase]] if phase in asked else super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        return option.kind not in ("quest", "discard") and event.cause in (option.kind, "ability")

    def on_finishing(self, seen: Seen, option: Option) -> str:
        """The cards and silver that the action brings once it is over, with any abilities."""
        twin, seat = self.tried(seen, option), seen.decider
        is_open = twin.phase.name == "TAKING_ACTION" and twin.seat == seat
        before = (twin.facts(seat) if is_open else seen.facts)["guilds"][seat]
        if is_open:
            twin.apply(twin.legal_actions()[-1])
        rows = [
            x for x in events(twin.ruleset, twin.log) if (x.seat, x.round) == (seat, seen.round)
        ]
        drawn = sum(row.kind == "drew" for row in rows)
        silver = sum(x.amount or 0 for x in rows if (x.kind, x.cause) == ("silver", "ability"))
        said = [f"draw {counted(drawn, 'card')}"] if drawn else []
        said += [f"gain {silver} more silver"] if silver and is_open else []
        parties = twin.guilds[seat].extra_parties - seen.position.guilds[seat].extra_parties
        is_extra = parties > 0 and twin.round == seen.round and option.kind != "regroup"
        said += [f"may send {parties} more party"] if is_extra else []
        own = takewhile(lambda row: row.kind != "step", events(twin.ruleset, twin.log))
        said += [f"discard the quest {row.item}" for row in own if row.kind == "replaced"]
        after = twin.facts(seat)["guilds"][seat] if twin.round == seen.round else []
        pairs = zip(before, after, strict=False)
        said += [f"ready {x['name']}" for x, now in pairs if x["exhausted"] > now["exhausted"]]
        used = [
            x for x in after if any((row.kind, row.item) == ("ability", x["name"]) for row in rows)
        ]
        by = listed(f"{x['name']} ({pieces.ability_of(seen, x)})" for x in used)
        when = "If the action ends here, you" if is_open else "You"
        if not said:
            return by and f"{when} use {by}"
        return f"{when} {listed(said)}" + (by and f". Abilities already counted: {by}")

    def sending(self, seen: Seen, name: str) -> list[str]:
        at = seen.position
        guild = at.guilds[seen.decider]
        piece = _free_piece(seen, name)
        adds = pieces.figures_of(pieces.strength_of(seen, seen.decider, [piece])) or "no strength"
        fee = f"{self.rules['quest_fee']} silver if the party sets out"
        lacks = _lacks(seen, at.post, piece)
        enough = "That is enough" if _lacks(seen, at.post) else ""
        said = [fee if guild.is_paid(piece) else "Free", f"Adds {adds}"]
        said += [f"Then it needs {lacks}" if lacks else enough]
        ability = pieces.ability_of(
            seen, next(x for x in seen.facts["guilds"][seen.decider] if x["name"] == name)
        )
        said += [f"Its ability is {ability}"] if "quest" in ability.partition(":")[0] else []
        if seen.has_row(name, "guild_masters") and any(
            x.card.can_go and x.post < 0 and seen.has_row(x.card.name, "quests")
            for x in guild.pieces
        ):
            said += ["You may then send loot along, piece by piece"]
        if not (guild.is_on(at.post) or seen.has_row(name, "guild_masters")):
            said += ["Unless a Guild Master goes too, this uses your extra party and earns no exp"]
        return said

    def afterwards(self, seen: Seen, option: Option) -> str:
        """Once a party is closed, supposing that no later seat joins it."""
        at, twin = seen.position, self.tried(seen, option)
        if _lacks(seen, at.post) or at.leader != seen.decider:
            return ""
        while twin.phase.name == "FORMING_PARTY":
            twin.apply(twin.legal_actions()[-1])
        if (twin.phase.name, twin.seat, twin.round) == ("CHOOSING_QUEST", at.seat, at.round):
            return "The quest will be completed. You are then asked about another"
        return "The quest will be completed. You can send no other party in this round"

    def rewarding(self, seen: Seen, option: Option) -> list[str]:
        quest, seat = option.details["quest"], option.details["seat"]
        if seen.position.phase.name == "GIVING_LOOT":
            return [_loot(seen, quest), "It works from the next round"]
        had = next(x["exp"] for x in seen.facts["guilds"][seat] if x["name"] == option.item)
        has, level = had + seen.row("quests", quest).number("exp"), self.rules["level_exp"]
        second = self.rules["second_master_exp"]
        return [
            f"From {had} exp to {has}"
            + (", which turns the card to its stronger side" if had < level <= has else ""),
            "That brings a second Guild Master, if the seat has only one"
            if had < second <= has
            else "",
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
            said += [] if f"ready {name}" in said[0] else ["It cannot go on a quest this round"]
        elif kind == "onboard":
            card = {"name": item, "exp": 0 if phase == "PICKING_MASTER" else None}
            said += [
                "" if details.get("price", 1) else "Free",
                *pieces.card_piece(seen, card, "").text,
            ]
        elif kind == "discard":
            said = [*pieces.card_piece(seen, {"name": item, "exp": None}, "").text]
        elif phase == "CHOOSING_QUEST" and item:
            row, post = seen.row("quests", name), seen.facts["places"].index(name)
            fees = _least_fees(seen, post, [seen.decider])
            alone = "" if fees is None else f"You can do it alone, for {fees} silver"
            said = [f"Needs {pieces.needs_of(row)}", alone]
            said += [f"{row.text('exp')} exp for a Guild Master who goes", _loot(seen, name)]
        elif kind == "quest":
            said = (
                self.sending(seen, name)
                if phase == "FORMING_PARTY"
                else self.rewarding(seen, option)
            )
        elif kind == "done" and phase == "FORMING_PARTY":
            usual, said = "", [self.afterwards(seen, option)]
        elif kind == "done" and phase != "TAKING_ACTION":
            step = next(x.text[0] for x in pieces.spawn_track(seen) if not x.spent)
            then = f"Once every seat has stopped, the parties set out. If any quest is left: {step}"
            usual = {"CHOOSING_ACTION": "Give up this action", "CHOOSING_QUEST": then}.get(
                phase, ""
            )
        return ". ".join(filter(None, (usual, *said)))

    def warning(self, seen: Seen, option: Option) -> str:
        at, phase = seen.position, seen.position.phase.name
        if phase == "CHOOSING_QUEST" and option.item:
            return _doubt(seen, seen.facts["places"].index(option.item))
        if (
            phase == "FORMING_PARTY"
            and option.item
            and not seen.has_row(option.item, "guild_masters")
        ):
            is_idle = _lack(seen, at.post, _free_piece(seen, option.item)) == _lack(seen, at.post)
            after, seats = copy(seen), [seen.decider, *_later_seats(seen)]
            after.position = self.tried(seen, option)
            if is_idle or _least_fees(after, at.post, seats) is not None:
                return "It adds nothing that is still needed." if is_idle else ""
            return "With it, the guilds could not afford all that is still needed."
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
