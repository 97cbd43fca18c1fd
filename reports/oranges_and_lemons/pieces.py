"""How the pieces of Oranges and Lemons are drawn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from evenhand.engine import seat_name
from evenhand.tabletop import Area, Counter, Piece, Seen, Token
from evenhand.words import counted

GOODS = {"lemons": "#dcbc2a", "bricks": "#c8453b", "pancakes": "#96683f", "pans": "#33373d"}
FINAL_CAUSES = ("final_sale", "bells", "loans", "transactions", "election", "gold")
LEVELS = ("none", "I", "II", "III")
TRANSPORTS = ("hand", "handcart", "horse and cart", "ship")
# Each is filled in from the switches.
BELLS = {
    "St Clement's": "{st_clements_bell} lemon each turn",
    "St Margaret's": "{st_margarets_bell} more gold here",
    "St Giles": "{st_giles_bell} brick each turn",
    "St Martin's": "{st_martins_bell} more gold a turn for each loan",
    "St Peter's": "pay {st_peters_bell} less here",
    "Whitechapel": "{whitechapel_bell} gold, once",
    "St Katherine's": (
        "{st_katherines_bell} more gold a good, and {transaction_points} point at the end for "
        "each type that you sell here in a turn"
    ),
    "St John's": "one worker is placed first each turn",
    "St Anne's": "pay {st_annes_bell} less here",
    "Aldgate": "{aldgate_bell} warehouse for {warehouse_size} goods, once",
    "St Helen's": "{st_helens_bell} gold better on each share",
    "Old Bailey": "reveal {old_bailey_bell} more ship, and send one back",
    "Shoreditch": "{shoreditch_bell} gold each turn",
    "Stepney": "{stepney_bell} good of a cargo may be any colour",
    "St Paul's": "redirect {st_pauls_bell} of your workers each turn",
    "Bow": "draw {bow_bell} more tile, and keep one",
}


def worker_tokens(seats: Iterable[int]) -> list[Token]:
    return [Token(seat + 1, seat, meaning=f"a worker of the {seat_name(seat)}") for seat in seats]


def by_level(rules: Mapping[str, Any], name: str) -> list[int]:
    return [rules[f"{name}_{level}"] for level in (1, 2, 3)]


def transport_prices(rules: Mapping[str, Any]) -> list[int]:
    return [rules[f"{name.replace(' ', '_')}_price"] for name in TRANSPORTS[1:]]


def prices_at(rules: Mapping[str, Any], location: str) -> list[int]:
    """By level, where a location has levels."""
    if location == "Aldgate":
        return transport_prices(rules)
    name = {"St Martin's": "loan_price", "Whitechapel": "bell_price"}.get(location)
    return by_level(rules, name) if name else []


def carries(rules: Mapping[str, Any], level: int) -> str:
    name = TRANSPORTS[level].replace(" ", "_")
    return str(rules.get(f"{name}_capacity", "any number of"))


def level_gives(rules: Mapping[str, Any], location: str, level: int) -> str:
    if location == "Aldgate":
        points = f", and {counted(rules['ship_points'], 'point')} each turn" if level == 3 else ""
        return f"carry {carries(rules, level)} goods, store {rules['warehouse_size']} more{points}"
    if location == "Whitechapel":
        return f"a location's bell power, and {rules[f'bell_points_{level}']} points at the end"
    interest, points = rules[f"loan_interest_{level}"], rules[f"loan_points_{level}"]
    return f"{interest} gold each turn, and {points} points at the end"


def spot_words(text: str) -> str:
    return text.replace("return to blue", "go first next turn")


def spots_at(seen: Seen, location: str) -> dict[int, Any]:
    rows = seen.rows("spots")[0].table.column("location").choices
    return {x.position: x for x in seen.position.box.spots if rows[x.location] == location}


def location_area(seen: Seen, number: int, name: str) -> Area:
    workers = {
        spot.partition(" (")[0]: seat for spot, seat in seen.facts["workers yet to act"].items()
    }
    if acting := seen.facts["acting on"]:
        workers.setdefault(acting.partition(" (")[0], seen.decider)
    parts: list[Piece | Token] = []
    if bell := seen.facts["bells"].get(name):
        meaning = f"the bell of the {seat_name(bell['seat'])}"
        parts.append(Token(f"Bell {LEVELS[bell['level']]}", bell["seat"], meaning=meaning))
    spots, prices = spots_at(seen, name), prices_at(seen.rules, name)
    for position, spot in spots.items():
        key, row = f"{name} {position}", seen.row("spots", f"{name}, {position}")
        here = [workers[key]] if workers.get(key) is not None else []
        price = f" for {prices[spot.level - 1]} gold" if prices and spot.level > 0 else ""
        corner = f"pay {spot.cost} now" if spot.cost else ""
        text = spot_words(spot.text) + price
        tokens = worker_tokens(here)
        parts.append(
            Piece(text, (), corner, tokens=tokens, key=key, placeholder=row.is_placeholder)
        )
    parts.append(Piece(text=[f"Bell: {BELLS[name].format(**seen.rules)}"], key=name))
    return Area(f"{number} {name}", parts, layout="list")


def cargo_piece(seen: Seen, name: str | None) -> Piece:
    row = seen.row("cargoes", str(name))
    needs = [f"{n} {good[:-1] if n == 1 else good}" for good in GOODS if (n := row.number(good))]
    needs += [f"{row.number('grey')} of any good"] * bool(row.number("grey"))
    text = [", ".join(needs), *[f"Also gives {row.number('gold')} gold"] * bool(row.number("gold"))]
    return seen.card(name, "cargoes", text=text, corner=counted(row.number("points"), "point"))


def ship_piece(seen: Seen, name: str | None, key: str = "") -> Piece:
    row = seen.row("ships", str(name))
    move = row.number("price_move")
    text = [
        row.text("reward"),
        *([f"Shares {move:+} as it docks"] if move and key != "owned" else []),
    ]
    return seen.card(name, "ships", text=text, key=key)


def player_area(seen: Seen, seat: int) -> Area:
    own = seen.facts["players"][seat]
    level = TRANSPORTS.index(own["transport"])
    votes = seen.cards(seen.zone("own vote tiles", seat), "vote_tiles")
    goods = sum(seen.total(good, seat) for good in GOODS)
    tiles = seen.zone("own vote tiles", seat)
    count = (
        "?" if None in tiles else sum(seen.row("vote_tiles", str(x)).number("votes") for x in tiles)
    )
    return seen.player(seat, [
        Counter("a worker carries", carries(seen.rules, level).removesuffix(" of")),
        Counter("goods stored", f"{goods} of {own['storage']}"),
        Counter("votes", count),
        Counter("transport", "none" if own["transport"] == "hand" else own["transport"]),
        Counter("loans up to", LEVELS[own["loans"]]),
        Counter("bells up to", LEVELS[own["bells"]]),
        Counter("transactions", own["transaction marker"]),
        Area("Ships", [ship_piece(seen, name, "owned") for name in own["ships"]]),
        Area("Vote tiles", votes, layout="tiles"),
    ])  # fmt: skip


def market_stall(seen: Seen, number: int, good: str) -> Piece:
    at = seen.position
    prices, empty = list(at.box.ladders[number].prices), at.empty_steps[number]
    buy, sell = (
        ", then ".join(map(str, own[:3])) for own in (prices[empty:], prices[:empty][::-1])
    )
    text = [
        f"Buy at {buy}" if buy else "None to buy",
        f"Sell at {sell}" if sell else "No room to sell",
    ]
    return Piece(good, text, colour=GOODS[good])
