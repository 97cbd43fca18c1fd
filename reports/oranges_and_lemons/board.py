"""The table of Oranges and Lemons: the order track, and the sixteen locations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import ClassVar

from evenhand.engine import seat_name
from evenhand.tabletop import Area, Board, Counter, Option, Piece, Seen, Token

GOODS = {"lemons": "#dcbc2a", "bricks": "#c8453b", "pancakes": "#96683f", "pans": "#33373d"}
FINAL_CAUSES = ("final_sale", "bells", "loans", "transactions", "election")
LEVELS = ("none", "I", "II", "III")


def _workers(seats: Iterable[int]) -> list[Token]:
    return [Token(seat + 1, seat, meaning=f"a worker of the {seat_name(seat)}") for seat in seats]


def _location(seen: Seen, number: int, name: str) -> Area:
    workers = {
        spot.partition(" (")[0]: seat for spot, seat in seen.facts["workers yet to act"].items()
    }
    if acting := seen.facts["acting on"]:
        workers.setdefault(acting.partition(" (")[0], seen.decider)
    parts: list[Piece | Token] = []
    if bell := seen.facts["bells"].get(name):
        meaning = f"the bell of the {seat_name(bell['seat'])}"
        parts.append(Token(f"Bell {LEVELS[bell['level']]}", bell["seat"], meaning=meaning))
    for row in seen.rows("spots"):
        if row.text("location") == name and row.number("least_players") <= seen.players:
            key, cost = f"{name} {row.text('position')}", row.number("placement_cost")
            here = [workers[key]] if workers.get(key) is not None else []
            corner = f"pay {cost}" if cost else ""
            parts.append(
                Piece(row.text("offer"), corner=corner, tokens=_workers(here), key=key,
                      placeholder=row.is_placeholder)
            )  # fmt: skip
    return Area(f"{number} {name}", parts, layout="list")


def _cargo(seen: Seen, name: str | None) -> Piece:
    row = seen.row("cargoes", str(name))
    needs = [f"{n} {good[:-1] if n == 1 else good}" for good in GOODS if (n := row.number(good))]
    needs += [f"{row.number('grey')} of any good"] * bool(row.number("grey"))
    text = [", ".join(needs), *[f"Pays {row.number('gold')} gold"] * bool(row.number("gold"))]
    return seen.card(name, "cargoes", text=text, corner=f"{row.text('points')} pts")


def _ship(seen: Seen, name: str | None, key: str = "") -> Piece:
    return seen.card(name, "ships", text=[seen.row("ships", str(name)).text("reward")], key=key)


def _player(seen: Seen, seat: int) -> Area:
    own = seen.facts["players"][seat]
    votes = seen.cards(seen.zone("own vote tiles", seat), "vote_tiles")
    return seen.player(seat, [
        Counter("transport", "none" if own["transport"] == "hand" else own["transport"]),
        Counter("storage", own["storage"]),
        Counter("loans", LEVELS[own["loans"]]),
        Counter("bells", LEVELS[own["bells"]]),
        Counter("transactions", own["transaction marker"]),
        Area("Ships", [_ship(seen, name, "owned") for name in own["ships"]], layout="tiles"),
        Area("Vote tiles", votes, layout="tiles"),
    ])  # fmt: skip


class OrangesAndLemonsBoard(Board):
    ledgers: ClassVar = {
        "score": "point|points",
        **{name: f"{name[:-1]}|{name}" for name in (*GOODS, "workers", "shares")},
    }
    causes: ClassVar = {
        "setup": "set-up",
        "cargo": "cargoes",
        "reward": "free rewards",
        "place": "placing",
        "buy": "a purchase",
        "sell": "a sale",
        "lend": "a loan",
        "invest": "investing",
        "bell_power": "a bell's power",
        "transport": "owning a ship",
        "overflow": "no room to store it",
        "final_sale": "the final sale",
        "transactions": "the transaction track",
        "election": "the election",
        "gold": "gold left",
        "choice": "by choice",
        "no_gold": "too little gold",
        "no_goods": "too few goods",
        "no_transport": "too little transport",
        "no_storage": "no room in storage",
        "wrong_level": "the wrong level",
        "none_left": "none is left",
    }
    notes: ClassVar = {
        "declined": "a worker of {who} does not act at {item} ({cause})",
        "bell_displaced": "the bell of {who} is displaced from {item}",
        "docked": "the {item} docks, and shares stand at {amount} gold",
        "displayed": "the cargo {item} comes on display",
        "votes": "{who} keeps a tile of {amount} for the election",
        "ships_changed": "the ships in the bag are changed",
    }
    phases: ClassVar = {
        **dict.fromkeys(("ship_income", "interest", "transport", "refill"), "The end of the turn"),
        **dict.fromkeys(FINAL_CAUSES, "Final scoring"),
    }
    secret: ClassVar = {"vote": "draws or keeps a vote tile", "votes": ""}

    def explain(self, seen: Seen) -> Sequence[str]:
        tiles = (seen.zone("own vote tiles", seat) for seat in range(seen.players))
        votes = (sum(seen.row("vote_tiles", str(n)).number("votes") for n in own) for own in tiles)
        rate = self.rules["gold_per_point"]
        return [
            f"Votes in the election, by seat: {', '.join(map(str, votes))}.",
            *[f"Each {rate} gold left over scores a point."] * bool(rate),
        ]

    def tiebreaks(self) -> Sequence[str]:
        return ["the most gold"]

    def concerns(self, option: Option) -> Sequence[str]:
        _, item, details = option
        return [f"{item} {details['position']}" if "position" in details else str(item)]

    def draw(self, seen: Seen) -> Sequence[Area]:
        facts, names = seen.facts, seen.rows("spots")[0].table.column("location").choices
        blue = [] if facts["returned to blue"] is None else [facts["returned to blue"]]
        track = [
            Area("Order track", _workers(facts["order track"])),
            Area("Returned to the blue spot", _workers(blue)),
            Area("Returned to white spots", _workers(facts["returned to white"])),
            Area("Passed", _workers(facts["passed"])),
        ]
        market = [
            Piece(good, [" ".join(map(str, prices)) or "none left"], colour=GOODS[good])
            for good, prices in facts["market"].items()
        ]
        locations = [_location(seen, number, name) for number, name in enumerate(names, 1)]
        return [
            Area("", track, wide=True),
            Area("", locations, wide=True),
            Area("Vote tiles drawn", seen.cards(facts["drawn vote tiles"], "vote_tiles")),
            Area("", [
                Area("Cargoes at Stepney", [_cargo(seen, name) for name in seen.zone("cargoes")]),
                Counter("share price", facts["share price"]),
                Area("Docks", [_ship(seen, name) for name in seen.zone("docks")]),
                Area("For sale at Shoreditch, at these prices", market, layout="tiles"),
            ], wide=True),
            *(_player(seen, seat) for seat in range(seen.players)),
        ]  # fmt: skip
