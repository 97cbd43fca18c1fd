"""What a person at Guilds of London is asked, and told of each move beforehand."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.engine import seat_name
from evenhand.engine.transcript import Event
from evenhand.tabletop import Board, Option, Seen
from evenhand.words import counted, listed

from . import pieces

TURNS = 0  # The stage of a round that comes before its votes.


def _has_votes(rules: Mapping[str, Any], round_: int) -> bool:
    return bool(round_ % rules["resolve_every"] == 0 or round_ == rules["rounds"])


def _pawns_on(seen: Seen, name: str) -> list[int]:
    tile = seen.facts["tiles"].get(name)
    return [*(tile["pawns"] if tile else seen.facts["plantations"][name])]


def _standing(seen: Seen, name: str, more: int = 0) -> str:
    """Who has Liverymen there, once the decider has brought so many more."""
    pawns = _pawns_on(seen, name)
    rivals = (f"the {seat_name(n)}'s {x}" for n, x in enumerate(pawns) if x and n != seen.decider)
    said = f"You {'will have' if more else 'have'} {pawns[seen.decider] + more} on {name}"
    return f"{said}, against {against}" if (against := listed(rivals)) else said


def _readiness(seen: Seen, name: str, nearer: int, is_joined: bool = False) -> str:
    threshold, crowd = seen.facts["tiles"][name]["threshold"], sum(_pawns_on(seen, name))
    lacks = threshold - crowd - seen.facts["beadles"].count(name) - nearer
    lacks = lacks if crowd or is_joined else max(lacks, 1)  # It takes at least one Liveryman.
    if lacks > 0:
        return f"{name} will be {lacks} short of a vote"
    if name in seen.facts["still to vote on"]:
        return f"{name} is still to be voted on in this round"
    is_too_late, rules = seen.position.stage != TURNS, seen.rules
    later = range(seen.round + is_too_late, rules["rounds"] + 1)
    when = next((n for n in later if _has_votes(rules, n)), None)
    if when is None:
        return f"{name} will have enough, but too late for the last votes"
    return f"{name} will have enough for a vote at the end of round {when}"


def _prizes(seen: Seen, name: str) -> str:
    tile = seen.facts["tiles"].get(name)
    piece = (
        pieces.tile_piece(seen, name, tile, 0, 0)
        if tile
        else pieces.plantation_piece(seen, name, [])
    )
    return " · ".join(line for line in piece.text if line.startswith(("1st", "2nd")))


def _rivalry(seen: Seen, name: str) -> str:
    """Who would win a tie there, and who could send a Liveryman back."""
    board, site, seat = seen.position.board, pieces.site_number(seen, name), seen.decider
    owner = board.owner(site) if seen.rules["home_wins_ties"] else None
    said = []
    for rival in (n for n, count in enumerate(_pawns_on(seen, name)) if count and n != seat):
        mine, theirs = ((n == owner, board.masters_beside(site, n)) for n in (seat, rival))
        tie = "loses ties to you" if mine > theirs else "wins ties with you"
        tie = "would tie with you to no result, on equal numbers" if mine == theirs else tie
        neutrals = seen.facts["neutral pawns"][rival] * (name not in seen.facts["vetoed"])
        could = f", and has {neutrals} Neutral to replace yours with" if neutrals else ""
        said.append(f"The {seat_name(rival)} {tie}{could}")
    return ". ".join(said)


def _source(seen: Seen) -> str:
    """The card, tile or token whose text is being carried out."""
    name = str(list(seen.position.ruleset.items)[seen.position.script.item])
    return "Your reward for second place" if seen.has_row(name, "reward_tokens") else name


def _idle_ability(seen: Seen, text: str) -> str:
    at, facts, seat = seen.position, seen.facts, seen.decider
    tiles = {name: tile for name, tile in facts["tiles"].items() if "pawns" in tile}
    can_hire = "hire" in text and facts["supplies"][seat]
    free = facts["guildhall"][seat] + sum(tile["pawns"][seat] for tile in tiles.values())
    near = (name for name in tiles if at.board.reaches(seat, pieces.site_number(seen, name)))
    suits = " ".join(seen.row("tiles", name).text("suits") for name in near)
    wanted = re.findall(rf"to ({'|'.join(pieces.SUITS)})", text)
    if any(int(count) > facts["neutral pool"] for count in re.findall(r"(\d+) neutral pawn", text)):
        return f"Neutral Liverymen left in the pool: {facts['neutral pool']}."
    if "hire" in text and not can_hire:
        return "Your supply has no Liverymen left to hire."
    if re.search(r"pawns? to", text) and not (free or can_hire):
        return "You have no Liveryman to move."
    return "".join(f"No {x} tile is within your reach." for x in wanted if x not in suits)


class Advice(Board):
    def stage(self, seen: Seen) -> str:
        rounds, now = self.rules["rounds"], seen.round
        if not now:
            return f"Set-up. The game has {rounds} rounds"
        ends = ["votes" if _has_votes(self.rules, now) else "no votes"]
        ends += ["Growth"] if now in self.rules["growth_rounds"] else []
        ends += ["neutral wards"] if now == self.rules["neutral_ward_round"] else []
        return f"Round {now} of {rounds}, which ends with {listed(ends)}"

    def question(self, seen: Seen) -> Sequence[str]:
        at = seen.position
        site, phase = at.box.sites[at.site].name, at.phase.name
        if phase == "PLAYING":
            return ["Play cards, or end your turn", "Pick a card or a tile to list only its moves."]
        if phase == "KEEPING":
            return [f"Keep {counted(at.owed, 'Mayoral card')}", "The rest are discarded."]
        if phase == "PAYING":
            said = "Each card that you discard pays 1, and so does each Coin token."
            return [f"Pay {counted(at.owed, 'coin')} for {_source(seen) or 'the move'}", said]
        if phase == "OVER_HAND_LIMIT":
            return [f"Discard down to {self.rules['hand_limit']} cards"]
        if phase == "TARGETING":
            left = f"You have {at.owed} to go." if at.effect().amount > 1 else ""
            left = left if at.legal_actions()[1:] else "You have no piece that can make that move."
            return [f"{_source(seen)}: {pieces.in_book_words(at.effect().text, self.rules)}", left]
        if phase == "NEGOTIATING":
            said = f"{_standing(seen, site)}. {_rivalry(seen, site)}. {_prizes(seen, site)}."
            return [f"Negotiate before the vote on {site}", said]
        if phase == "CHOOSING_SLOT":
            said = "The tile will count as that suit, for Mayoral cards."
            return [f"You win {site}. Choose your Master's slot", said]
        return super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        return event.cause in ("ability", "coin_move", "veto")

    def arrival(self, seen: Seen, option: Option) -> list[str]:
        name = option.details["to"]
        price = f"Costs {counted(self.rules['coin_move_cost'], 'coin')}, in cards or tokens"
        said = [price] if option.kind == "coin_move" else []
        if beadle := option.details.get("beadle"):
            said += [f"It leaves {seen.facts['beadles'][beadle == 'golden']}"]
        else:
            said += [_standing(seen, name, 1), _rivalry(seen, name)]
        said += [_readiness(seen, name, 1, not beadle)] if name in seen.facts["tiles"] else []
        if (source := option.details.get("from")) and "pawns" in seen.facts["tiles"].get(
            source, ()
        ):
            left = _pawns_on(seen, source)[seen.decider] - 1
            said += [f"That leaves you {left} on {source}"]
        return [*said, _prizes(seen, name)]

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        (kind, item, details), at, rules = option, seen.position, self.rules
        name, said = str(item), list[str]()
        if kind == "keep":
            said = [f"At the end: {seen.row('mayoral_cards', name).text('scoring')}"]
        elif kind == "hire":
            said = [pieces.HIRE]
        elif kind == "ability":
            cost = seen.row("action_cards", name).number("cost")
            said = [
                f"Costs {counted(cost, 'coin')}, in other cards or Coin tokens" if cost else "Free"
            ]
        elif "to" in details:
            said = self.arrival(seen, option)
        elif "suit" in details:
            said = [
                f"You then take {pieces.reward_words(seen, seen.row('tiles', name).text('reward'))}"
            ]
        elif kind == "veto":
            said = ["No negotiation there in this round"]
        elif kind == "negotiate":
            left = _pawns_on(seen, name)[details["rival"]] - 1
            said = [
                f"Theirs goes back to the Guildhall, which leaves them {left}. The Neutral one "
                "casts no vote"
            ]
        elif kind == "reward":
            said = [_readiness(seen, name, rules["threshold_reduction"]), _standing(seen, name)]
        elif kind == "done" and at.phase.name == "PLAYING":
            draws = counted(rules["turn_draw" if at.plays else "pass_draw"], "card")
            said = [f"You draw {draws}, and may keep {rules['hand_limit']}"]
            said += ["This is your last turn"] if seen.round == rules["rounds"] else []
        return pieces.in_book_words(". ".join(filter(None, (*said, usual))), rules)

    def warning(self, seen: Seen, option: Option) -> str:
        if "master" in seen.facts["tiles"].get(option.details.get("from"), ()):
            return "The tile will be nobody's, for Mayoral cards and for touching Masters."
        if option.kind != "ability":
            return ""
        return _idle_ability(seen, seen.row("action_cards", str(option.item)).text("ability"))
