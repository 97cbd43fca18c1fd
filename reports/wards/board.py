"""The table of Guilds of London: each ward with its tiles in place, or else the one grid."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from evenhand.engine import seat_name
from evenhand.engine.transcript import Event
from evenhand.tabletop import Area, Board, Chapter, Counter, Option, Piece, Seen, Token
from evenhand.words import counted, listed

SUITS = {
    "cloth": "#8a63b8", "food": "#4c9a5a", "metal": "#6b7785", "craft": "#b5762f",
    "trade": "#2f9aa8",
}  # fmt: skip
BEADLES = (("silver", "#aab0b8"), ("golden", "#d9ac26"))
IN_A_GRID = -1
REWORDED = {
    "a pawn": "a Liveryman",
    "passes on": "passes in the negotiation on",
    "goes no further with": "leaves unused the rest of",
}
WON = {
    "unopposed": "unopposed",
    "majority": "with the most Liverymen",
    "home_tie": "on a tie in its own ward",
    "adjacent_masters": "on a tie, by its Masters next to the tile",
}
HIRE = "One Liveryman goes from your supply to the Guildhall"


def _in_book_words(text: str) -> str:
    for ours, theirs in (
        (r"neutral pawn", "Neutral pawn"),
        ("pawns", "Liverymen"),
        ("pawn", "Liveryman"),
    ):
        text = re.sub(ours, theirs, text)
    return text


def _pawns(counts: Sequence[int]) -> list[Token]:
    return [
        Token(count, seat, meaning=f"{count} of the {seat_name(seat)}")
        for seat, count in enumerate(counts)
        if count
    ]


def _reward(text: str) -> str:
    return _in_book_words(text.replace("gain ", "")) or "nothing"


def _tile(seen: Seen, name: str, tile: Mapping[str, Any], top: int, left: int) -> Piece:
    row, at = seen.row("tiles", name), (tile["row"] - top, tile["column"] - left)
    if "master" in tile:
        seat = tile["master"]
        tokens = (
            []
            if seat is None
            else [Token("Master", seat, meaning=f"Master of the {seat_name(seat)}")]
        )
        return Piece(
            name, [f"{tile['suit']}, resolved"], at=at, seat=seat, spent=True, tokens=tokens
        )
    suits, tokens = row.text("suits").split(", "), _pawns(tile["pawns"])
    for (metal, colour), place in zip(BEADLES, seen.facts["beadles"], strict=False):
        tokens += [Token("Beadle", colour=colour, meaning=f"the {metal} Beadle")] * (place == name)
    crowd = sum(tile["pawns"]) + seen.facts["beadles"].count(name)
    tokens += [Token("Veto", colour="#c8453b")] * (name in seen.facts["vetoed"])
    kind = {"special": "special building", "ward": "Ward tile"}.get(row.text("kind"))
    text = [
        " · ".join(filter(None, [f"No. {row.text('number')}", *suits, kind])),
        f"1st: {_reward(row.text('reward'))}",
    ]
    if tile["token"]:
        text.append(f"2nd: {_reward(seen.row('reward_tokens', tile['token']).text('reward'))}")
    colour, corner = SUITS.get(suits[0], ""), f"{crowd} of {tile['threshold']}"
    return Piece(name, text, corner, colour, tokens=tokens, at=at, placeholder=row.is_placeholder)


def _site(seen: Seen, name: str) -> int:
    return [site.name for site in seen.position.box.sites].index(name)


def _ward(seen: Seen, number: int, tiles: Mapping[str, Any]) -> Area:
    top, left = (min(tile[axis] for tile in tiles.values()) for axis in ("row", "column"))
    pieces = [_tile(seen, name, tile, top, left) for name, tile in tiles.items()]
    if number == IN_A_GRID:
        return Area("The city", pieces, layout="tiles")
    first = next(iter(tiles))
    is_far = seen.seat is not None and not seen.position.board.reaches(
        seen.seat, _site(seen, first)
    )
    far = ", out of your reach" if is_far else ""
    if number % 2:
        pair = f"{number // 2 + 1} and {(number // 2 + 1) % seen.players + 1}"
        return Area(f"Neutral ward between seats {pair}{far}", pieces, layout="tiles")
    whose = "Your ward" if number // 2 == seen.seat else f"Ward of the {seat_name(number // 2)}"
    return Area(whose + far, pieces, number // 2, "tiles")


def _plantation(seen: Seen, name: str, pawns: Sequence[int]) -> Piece:
    row = seen.row("plantations", ", ".join(name.rsplit(" ", 1)))
    text = [
        "Plantation",
        f"1st: {_reward(row.text('first'))}",
        f"2nd: {_reward(row.text('second'))}",
    ]
    tokens = _pawns(pawns) + [Token("Veto", colour="#c8453b")] * (name in seen.facts["vetoed"])
    return Piece(name, text, tokens=tokens, placeholder=row.is_placeholder)


def _actions(seen: Seen, names: Sequence[str | None], key: str) -> list[Piece]:
    cards = seen.cards(names, "action_cards")
    for card in (card for card in cards if not card.face_down):
        row = seen.row("action_cards", card.name)
        ability = _in_book_words(row.text("ability"))
        card.text = [
            f"Suit: {row.text('suit')}",
            f"Ability: {ability}" if ability else "No ability",
        ]
        card.corner, card.colour = counted(row.number("cost"), "coin"), SUITS[row.text("suit")]
        card.key = f"{key} {card.name}"
    return cards


def _mayoral(seen: Seen, zone: str, seat: int) -> list[Piece]:
    cards = seen.cards(seen.zone(zone, seat), "mayoral_cards")
    for card in (card for card in cards if not card.face_down):
        card.text = [
            f"At the end: {_in_book_words(seen.row('mayoral_cards', card.name).text('scoring'))}"
        ]
        card.key = f"{zone} {card.name}"
    return cards


def _player(seen: Seen, seat: int) -> Area:
    facts, is_aside = seen.facts, seen.seat is None and seat != seen.decider and not seen.over
    return seen.player(seat, [
        Counter("Liverymen in supply", facts["supplies"][seat]),
        Counter("in the Guildhall", facts["guildhall"][seat]),
        Counter("Neutral Liverymen", facts["neutral pawns"][seat]),
        Area("To choose from", _mayoral(seen, "mayoral cards to choose from", seat)),
        Area("Hand", _actions(seen, seen.zone("hand", seat), "hand"), folded=is_aside),
        Area("Mayoral cards", _mayoral(seen, "mayoral cards", seat), folded=is_aside),
    ])  # fmt: skip


def _standing(seen: Seen, name: str, more: int = 0) -> str:
    """Who has Liverymen there, once the decider has brought so many more."""
    tile = seen.facts["tiles"].get(name)
    pawns = [*(tile["pawns"] if tile else seen.facts["plantations"][name])]
    pawns[seen.decider] += more
    rivals = (f"the {seat_name(n)}'s {x}" for n, x in enumerate(pawns) if x and n != seen.decider)
    said = f"You {'will ' * bool(more)}have {pawns[seen.decider]} on {name}"
    said += f", against {against}" if (against := listed(rivals)) else ""
    if not (tile and more):
        return said
    lacks = tile["threshold"] - sum(pawns) - seen.facts["beadles"].count(name)
    return f"{said}. It will be {f'{lacks} short of' if lacks > 0 else 'ready for'} a vote"


def _source(seen: Seen) -> str:
    """The card, tile or token whose text is being carried out."""
    at = seen.position
    return str(list(at.ruleset.items)[at.script.item])


class WardsBoard(Board):
    kinds: ClassVar = {
        "hire": "Play a card to hire a Liveryman",
        "move": "Play a card to move a Liveryman",
        "ability": "Play a card for its ability",
        "coin_move": "Pay coins to move a Liveryman between tiles",
        "veto": "Place a Veto token",
        "reward": "Choose where",
    }
    ledgers: ClassVar = {
        "score": "point|points",
        "coins": "Coin token|Coin tokens",
        "vetoes": "Veto token|Veto tokens",
        "masters": "Master|Masters",
    }
    causes: ClassVar = {
        "tile": "tiles won",
        "token": "second places",
        "plantation": "Plantations",
        "mayoral": "Mayoral cards",
        "adjacent_masters": "adjacent Masters",
        "ability": "card abilities",
    }
    notes: ClassVar = {
        "ballot": "in the vote on {item}, {who} has {amount}",
        "deadlock": "the vote on {item} is tied, and the tile stays face up",
        "plantation_vote": "the vote on {item} is tied",
        "second": "{who} comes second, and takes the second reward ({item})",
        "starting_ward": "{who} starts in {item}",
        "neutral_pawn": "{who} takes {amount} from the pool of Neutral Liverymen",
        "jump": "the board is resolved, so play jumps to the neutral wards",
    }
    phases: ClassVar = {
        **dict.fromkeys(("ballot", "vote", "deadlock", "plantation_vote"), "Resolution"),
        "growth": "Growth",
        "adjacent_masters": "Final scoring",
        "mayoral": "Final scoring",
    }
    secret: ClassVar = {"keep": "keeps a Mayoral card", "mayoral_offer": "", "mayoral_card": ""}

    def tell(self, event: Event) -> str:
        if event.kind in ("vote", "plantation_vote") and event.seat is not None:
            how = WON.get(event.cause or "", "")
            return f"The {seat_name(event.seat)} wins {event.item} {how}".strip()
        if event.kind == "tile" and event.cause == "growth":
            return f"{event.item} is laid"
        is_told = event.kind == "masters" and event.cause == "tile"
        return "" if is_told else super().tell(event)

    def describe(self, option: Option, usual: str) -> str:
        """The tile itself shows how near it is to its threshold."""
        words = re.sub(r" \(\d+ of \d+\)$", "", usual)
        if option.kind == "negotiate":
            words += ", with a Neutral Liveryman"
        for said, better in REWORDED.items():
            words = words.replace(said, better)
        return _in_book_words(words)

    def number(self, switch: str) -> int:
        return int(self.rules[switch])

    def votes_in(self, round_: int) -> bool:
        return round_ % self.number("resolve_every") == 0 or round_ == self.number("rounds")

    def stage(self, seen: Seen) -> str:
        if not seen.round:
            return f"Set-up. The game has {self.number('rounds')} rounds"
        ends = ["votes" if self.votes_in(seen.round) else "no votes"]
        ends += ["Growth"] * (seen.round in self.rules["growth_rounds"])
        return f"Round {seen.round} of {self.number('rounds')}, which ends with {listed(ends)}"

    def question(self, seen: Seen) -> Sequence[str]:
        at = seen.position
        site, phase = at.box.sites[at.site].name, at.phase.name
        if phase == "PLAYING":
            return ["Play cards, or end your turn", "Pick a card or a tile to list only its moves."]
        if phase == "KEEPING":
            return [f"Keep {counted(at.owed, 'Mayoral card')}", "The rest are discarded."]
        if phase == "PAYING":
            what = _source(seen) or "the move"
            said = "Each card that you discard pays 1, and so does each Coin token."
            return [f"Pay {counted(at.owed, 'coin')} for {what}", said]
        if phase == "OVER_HAND_LIMIT":
            return [f"Discard down to {self.number('hand_limit')} cards"]
        if phase == "TARGETING":
            left = f"You have {at.owed} to go." if at.owed > 1 else ""
            return [f"{_source(seen)}: {_in_book_words(at.effect().text)}", left]
        if phase == "NEGOTIATING":
            return [f"Negotiate before the vote on {site}", f"{_standing(seen, site)}."]
        if phase == "CHOOSING_SLOT":
            said = "The tile will count as that suit, for Mayoral cards."
            return [f"You win {site}. Choose your Master's slot", said]
        return super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        is_own = event.cause in ("ability", "coin_move", "veto")
        return is_own or (
            option.kind == "reward" and "suit" in option.details and event.cause == "tile"
        )

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        kind, item, details = option
        at, said = seen.position, ""
        if kind == "keep":
            said = f"At the end: {seen.row('mayoral_cards', str(item)).text('scoring')}"
        elif kind == "hire":
            said = HIRE
        elif kind == "ability":
            cost = seen.row("action_cards", str(item)).number("cost")
            said = (
                f"Costs {counted(cost, 'coin')}, in other cards or Coin tokens" if cost else "Free"
            )
        elif "from" in details:
            price = f"Costs {counted(self.number('coin_move_cost'), 'coin')}, in cards or tokens. "
            said = price * (kind == "coin_move") + _standing(seen, details["to"], 1)
        elif kind == "veto":
            said = "No negotiation there in this round"
        elif kind == "negotiate":
            said = "Spends a Neutral Liveryman. Theirs goes back to the Guildhall"
        elif kind == "reward" and not details:
            said = f"It needs {self.number('threshold_reduction')} fewer for a vote, in this round"
        elif kind == "done" and at.phase.name == "PLAYING":
            draws = counted(self.number("turn_draw" if at.plays else "pass_draw"), "card")
            said = f"You draw {draws}, and may keep {self.number('hand_limit')}"
        return ". ".join(filter(None, (_in_book_words(said), usual)))

    def warning(self, seen: Seen, option: Option) -> str:
        if option.kind != "ability":
            return ""
        text = seen.row("action_cards", str(option.item)).text("ability")
        if "neutral pawn" in text and not seen.facts["neutral pool"]:
            return "The pool has no Neutral Liverymen left."
        is_empty = "hire" in text and not seen.facts["supplies"][seen.decider]
        return "Your supply has no Liverymen left to hire." if is_empty else ""

    def rulebook(self) -> Sequence[Chapter]:
        rules, n = self.rules, self.number
        every = "every round" if n("resolve_every") == 1 else f"every {n('resolve_every')} rounds"
        growth = listed(str(one) for one in rules["growth_rounds"] if one)
        reach = " in your ward or one beside it" if rules["limited_reach"] else ""
        home = "the ward's owner, and then to " if rules["home_wins_ties"] else ""
        spare = "supply" if rules["winner_pawns_to"] == "supply" else "place in the Guildhall"
        first = "first" if rules["turn_order"] == "leader_first" else "last"
        tokens = [
            f"For {n('coin_move_cost')} coins you may move a Liveryman from one tile to another"
            f"{reach}, whatever its suit." * bool(rules["coin_moves"]),
            "A Veto token stops the negotiation on one tile for the round." * rules["veto_tokens"],
        ]
        return [
            ("The aim", [
                f"Have the most points after {n('rounds')} rounds. Most come from winning tiles. "
                "At the end, each pair of your Masters on touching tiles scores "
                f"{n('adjacent_master_points')}, and your Mayoral cards score as they say.",
            ]),
            ("Your turn", [
                f"The leader plays {first} in each round. Play as many cards as you like, each in "
                "one of three ways.",
                f"To hire: {HIRE[0].lower()}{HIRE[1:]}. 'Hire 2' in any text does that twice.",
                "To move: one of your Liverymen goes from the Guildhall, or from a face-up tile, "
                f"to a tile of the card's suit{reach}.",
                "For its ability: pay the coins in its corner, by discarding other cards or Coin "
                "tokens, and then do what it says.",
                *filter(None, tokens),
                f"Then draw {n('turn_draw')} cards, or {n('pass_draw')} if you played none, and "
                f"discard down to {n('hand_limit')}.",
            ]),
            ("Votes", [
                f"At the end of {every}, each tile that has enough pieces is voted on, from the "
                "lowest number up. '2 of 5' in its corner means that it has 2 and needs 5. All "
                "seats' Liverymen count, and so do Beadles.",
                "First comes the negotiation. Anyone on the tile may spend a Neutral Liveryman to "
                "send a rival's Liveryman back to the Guildhall. The Neutral one casts no vote.",
                f"The most Liverymen wins. A tie goes to {home}the most Masters on touching tiles, "
                "and otherwise the tile stays as it is.",
                "The winner takes the reward marked 1st, and the runner-up that marked 2nd. One of "
                f"the winner's Liverymen stays as Master, and the rest return to their {spare}. "
                "Other seats' go to the Guildhall.",
            ]),
            ("Growth", [
                f"After rounds {growth}, each Plantation is voted on, however few Liverymen it "
                "has. They get there only by abilities and rewards, and cannot leave until they "
                "come first or second. Then the Beadles move.",
            ] if growth else []),
        ]  # fmt: skip

    def tiebreaks(self) -> Sequence[str]:
        return ["the most Masters"]

    def concerns(self, option: Option) -> Sequence[str]:
        kind, item, details = option
        places = [details[end] for end in ("from", "to") if end in details]
        if kind in ("hire", "move", "ability", "discard"):
            return [f"hand {item}", *places]
        return [f"mayoral cards to choose from {item}"] if kind == "keep" else places or [str(item)]

    def draw(self, seen: Seen) -> Sequence[Area]:
        facts, wards = seen.facts, dict[int, dict[str, Any]]()
        for name, tile in facts["tiles"].items():
            wards.setdefault(tile["ward"], {})[name] = tile
        order = [Token(seat_name(seat), seat) for seat in facts["turn order"]]
        centre: list[Area | Piece] = [
            Piece("Guildhall", tokens=_pawns(facts["guildhall"])),
            *(_plantation(seen, name, pawns) for name, pawns in facts["plantations"].items()),
            Area(
                "Turn order",
                [*order, Counter("Neutral Liverymen in the pool", facts["neutral pool"])],
            ),
            Area("Played this turn", _actions(seen, seen.zone("played"), "played"), folded=True),
        ]
        board = [_ward(seen, number, wards[number]) for number in sorted(wards)]
        return [
            Area("", centre, wide=True),
            Area("", board, wide=True),
            *(_player(seen, seat) for seat in range(seen.players)),
        ]
