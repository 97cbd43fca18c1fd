"""The table of Oranges and Lemons: the order track, and the sixteen locations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from evenhand.engine import item_of, seat_name
from evenhand.engine.log import Log
from evenhand.engine.transcript import Event, events
from evenhand.tabletop import Area, Board, Chapter, Counter, Option, Piece, Seen, Token
from evenhand.words import counted, listed

GOODS = {"lemons": "#dcbc2a", "bricks": "#c8453b", "pancakes": "#96683f", "pans": "#33373d"}
FINAL_CAUSES = ("final_sale", "bells", "loans", "transactions", "election")
LEVELS = ("none", "I", "II", "III")
CHOICES = ("St Helen's", "Old Bailey", "Shoreditch", "Stepney")
TRANSPORTS = ("hand", "handcart", "horse and cart", "ship")
# Each is filled in from the switches.
BELLS = {
    "St Clement's": "{st_clements_bell} lemon each turn",
    "St Margaret's": "{st_margarets_bell} more gold here",
    "St Giles": "{st_giles_bell} brick each turn",
    "St Martin's": "{st_martins_bell} more gold a turn for each loan",
    "St Peter's": "pay {st_peters_bell} less here",
    "Whitechapel": "{whitechapel_bell} gold, once",
    "St Katherine's": "{st_katherines_bell} more gold a good, and sales here earn points",
    "St John's": "one worker is placed first each turn",
    "St Anne's": "pay {st_annes_bell} less here",
    "Aldgate": "{aldgate_bell} warehouse, once",
    "St Helen's": "{st_helens_bell} gold better on each share",
    "Old Bailey": "reveal {old_bailey_bell} more ship, and send one back",
    "Shoreditch": "{shoreditch_bell} gold each turn",
    "Stepney": "{stepney_bell} good of a cargo may be any colour",
    "St Paul's": "redirect {st_pauls_bell} worker each turn",
    "Bow": "draw {bow_bell} more tile, and keep one",
}


def _workers(seats: Iterable[int]) -> list[Token]:
    return [Token(seat + 1, seat, meaning=f"a worker of the {seat_name(seat)}") for seat in seats]


def _levels(rules: Mapping[str, Any], name: str) -> list[int]:
    return [rules[f"{name}_{level}"] for level in (1, 2, 3)]


def _transport_prices(rules: Mapping[str, Any]) -> list[int]:
    return [rules[f"{name.replace(' ', '_')}_price"] for name in TRANSPORTS[1:]]


def _prices(rules: Mapping[str, Any], location: str) -> list[int]:
    """By level, where a location has levels."""
    if location == "Aldgate":
        return _transport_prices(rules)
    name = {"St Martin's": "loan_price", "Whitechapel": "bell_price"}.get(location)
    return _levels(rules, name) if name else []


def _carries(rules: Mapping[str, Any], level: int) -> str:
    name = TRANSPORTS[level].replace(" ", "_")
    return str(rules.get(f"{name}_capacity", "any number of"))


def _level_gives(rules: Mapping[str, Any], location: str, level: int) -> str:
    if location == "Aldgate":
        points = f", and {counted(rules['ship_points'], 'point')} each turn" if level == 3 else ""
        carries = _carries(rules, level)
        return f"carry {carries} goods, store {rules['warehouse_size']} more{points}"
    if location == "Whitechapel":
        return f"a location's bell power, and {rules[f'bell_points_{level}']} points at the end"
    interest, points = rules[f"loan_interest_{level}"], rules[f"loan_points_{level}"]
    return f"{interest} gold each turn, and {points} points at the end"


def _spots(seen: Seen, location: str) -> dict[int, Any]:
    rows = seen.rows("spots")[0].table.column("location").choices
    return {x.position: x for x in seen.position.box.spots if rows[x.location] == location}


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
    spots, prices = _spots(seen, name), _prices(seen.rules, name)
    for position, spot in spots.items():
        key, row = f"{name} {position}", seen.row("spots", f"{name}, {position}")
        here = [workers[key]] if workers.get(key) is not None else []
        price = f" for {prices[spot.level - 1]} gold" if prices and spot.level > 0 else ""
        corner = f"pay {spot.cost} now" if spot.cost else ""
        parts.append(
            Piece(spot.text + price, corner=corner, tokens=_workers(here), key=key,
                  placeholder=row.is_placeholder)
        )  # fmt: skip
    parts.append(Piece(text=[f"Bell: {BELLS[name].format(**seen.rules)}"], key=name))
    return Area(f"{number} {name}", parts, layout="list")


def _cargo(seen: Seen, name: str | None) -> Piece:
    row = seen.row("cargoes", str(name))
    needs = [f"{n} {good[:-1] if n == 1 else good}" for good in GOODS if (n := row.number(good))]
    needs += [f"{row.number('grey')} of any good"] * bool(row.number("grey"))
    text = [", ".join(needs), *[f"Also gives {row.number('gold')} gold"] * bool(row.number("gold"))]
    return seen.card(name, "cargoes", text=text, corner=counted(row.number("points"), "point"))


def _ship(seen: Seen, name: str | None, key: str = "") -> Piece:
    return seen.card(name, "ships", text=[seen.row("ships", str(name)).text("reward")], key=key)


def _player(seen: Seen, seat: int) -> Area:
    own = seen.facts["players"][seat]
    level = TRANSPORTS.index(own["transport"])
    votes = seen.cards(seen.zone("own vote tiles", seat), "vote_tiles")
    return seen.player(seat, [
        Counter((
            "a worker carries"
        ), _carries(seen.rules, level).removesuffix(" of")),
        Counter("goods stored", (
            f"{sum(seen.total(good, seat) for good in GOODS)} of {own['storage']}"
        )),
        Counter("transport", "none" if own["transport"] == "hand" else own["transport"]),
        Counter("loans", LEVELS[own["loans"]]),
        Counter("bells", LEVELS[own["bells"]]),
        Counter("transactions", own["transaction marker"]),
        Area("Ships", [_ship(seen, name, "owned") for name in own["ships"]]),
        Area("Vote tiles", votes, layout="tiles"),
    ])  # fmt: skip


def _stall(seen: Seen, number: int, good: str) -> Piece:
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


def _idle_workers(seen: Seen, location: str | None, position: int = 0) -> dict[str, str]:
    """The decider's workers that would do nothing, each with why, if one more went to that spot.

    The turn is played out on a copy. Nobody places another worker, and rivals' workers decline. The
    decider's take each action in full, unless it is a choice among different things.
    """
    twin, seat = seen.position.clone(), seen.decider
    twin.log, items = Log(), list(twin.ruleset.items)
    legal = twin.legal_actions()
    wanted = (
        x
        for x in legal[:-1]
        if (items[item_of(x)], twin.details_of(x)["position"]) == (location, position)
    )
    twin.apply(next(wanted, legal[-1]))
    while twin.round == seen.round and not twin.over:
        legal, where = twin.legal_actions(), items[twin.box.spots[twin.spot].item]
        acts = twin.seat == seat and twin.phase.name == "ACTING" and where not in CHOICES
        twin.apply(legal[-2 if acts else -1])
    rows = [row for row in events(twin.ruleset, twin.log) if row.seat == seat]
    declined = (row for row in rows if row.kind == "declined" and row.cause != "choice")
    return {f"{row.item} {row.amount}": str(row.cause) for row in declined}


def _offered(seen: Seen, location: str, spot: Any) -> str:
    """What a spot's own words leave out."""
    at, rules = seen.position, seen.rules
    if (prices := _prices(rules, location)) and spot.level > 0:
        return f"For {prices[spot.level - 1]} gold: {_level_gives(rules, location, spot.level)}"
    if prices:
        return f"Your next level, for {listed(map(str, prices), 'or')} gold"
    return {
        "St Katherine's": (
            "Sell as many as you carry, which is "
            f"{_carries(rules, at.player.transport).removesuffix(' of')}"
        ),
        "St Helen's": (
            f"Buy up to {rules['shares_per_purchase']} or sell any, at {at.share_price} gold each"
        ),
        "Old Bailey": (
            f"Take one of the {rules['ships_drawn']} ships that will be revealed, at no more cost"
        ),
        "Shoreditch": "Buy or sell goods at the market's prices, as many as you carry",
        "Stepney": "Pay a cargo's goods, for its points and gold",
        "St Paul's": (
            f"Pay {at.recruit_cost()} goods of any colour, for another worker from next turn"
        ),
        "Bow": (
            f"Votes win {listed(map(str, rules['election_points']))} points at the end, by place"
        ),
    }.get(location, "This worker is placed early in the next turn" if "blue" in spot.text else "")


class OrangesAndLemonsBoard(Board):
    kinds: ClassVar = {
        "place": "Place a worker",
        "bell": "Place the bell",
        "redirect": "Redirect the worker",
    }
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

    def stage(self, seen: Seen) -> str:
        return f"Turn {seen.round} of {self.rules['rounds']}"

    def question(self, seen: Seen) -> Sequence[str]:
        at, seat, where = seen.position, seen.decider, seen.facts["acting on"]
        if at.phase.name == "PLACING":
            left = seen.facts["order track"].count(seat)
            said = (
                "Workers act once all are placed, from location 1 to 16. Pick a spot on the table."
            )
            return [f"Place a worker ({left} left in this turn)", said]
        asked = {
            "ACTING": f"Your worker acts at {where}",
            "REDIRECTING": f"Your St Paul's bell may redirect the worker at {where}",
            "MOVING_BELL": "Your bell was displaced. Where does it go?",
            "RETURNING_SHIP": "Your Old Bailey bell sends one ship back. Which?",
            "PAYING_CUBES": f"Pay {counted(at.cubes_owed, 'good')}, one at a time",
            "STORING": (
                f"You hold {at.all_goods(seat)} goods and can store {at.storage(seat)}. Give one up"
            ),
        }
        return [asked[at.phase.name]] if at.phase.name in asked else super().question(seen)

    def follows_from(self, option: Option, event: Event) -> bool:
        """The next workers may act at once, and the turn may end."""
        own = {"discard": ("cargo", "recruit", "overflow"), "sell": ("sell", "overflow")}
        is_a_bonus = option.kind in ("sell", "shares", "bell") and event.cause == "bell_power"
        is_here = event.item in ("St Katherine's", "St Helen's", "Whitechapel")
        return event.cause in own.get(option.kind, (option.kind,)) or (is_a_bonus and is_here)

    def preview(self, seen: Seen, option: Option, usual: str) -> str:
        kind, item, details = option
        rules, own, said = self.rules, seen.facts["players"][seen.decider], ""
        if kind in ("place", "redirect"):
            said = _offered(seen, str(item), _spots(seen, str(item))[details["position"]])
            usual = f"{usual} now" if usual else ""
        elif kind == "bell":
            held = seen.facts["bells"].get(item)
            said = f"Power: {BELLS[str(item)].format(**rules)}"
            said += f". It displaces the bell of the {seat_name(held['seat'])}" if held else ""
        elif kind == "lend":
            said = _level_gives(rules, "St Martin's", own["loans"] + 1)
        elif kind == "upgrade":
            said = _level_gives(
                rules, "Aldgate", TRANSPORTS.index(own["transport"]) + 1
            ).capitalize()
        elif item and seen.has_row(item, "ships"):
            said = f"Its reward is {seen.row('ships', item).text('reward')}"
        elif kind == "cargo":
            card = _cargo(seen, item)
            usual, said = (
                "",
                f"Pay {card.text[0]}, for {card.corner}. {''.join(card.text[1:])}".strip(". "),
            )
        elif kind == "recruit":
            said = f"Pay {seen.position.recruit_cost()} goods of your choice"
        elif kind == "vote":
            votes = (
                item and f"It has {counted(seen.row('vote_tiles', item).number('votes'), 'vote')}"
            )
            said = votes or "Keep a secret tile of votes, for the election at the end"
        elif kind == "shares" and details["buying"]:
            said = "Ships move the price. Shares are sold for you at the end"
        elif kind == "pass":
            said = "This worker does nothing, and is placed last in the next turn"
        return ". ".join(filter(None, (usual, said)))

    def warning(self, seen: Seen, option: Option) -> str:
        if option.kind != "place":
            return ""
        at, position = seen.position, option.details["position"]
        here, idle = f"{option.item} {position}", _idle_workers(seen, option.item, position)
        reasons = {
            "no_transport": f"a worker of yours carries only {at.capacity()}",
            "no_storage": "you will have too little room to store it",
            "no_gold": "you will have too little gold",
            "no_goods": "you will lack the goods",
            "wrong_level": "that will not be your next level",
            "none_left": "none will be left for you",
        }
        said = (
            [f"As things stand it will be wasted: {reasons[idle[here]]}."] if here in idle else []
        )
        already = _idle_workers(seen, None) if idle.keys() - {here} else {}
        others = ((spot, why) for spot, why in idle.items() if spot not in (here, *already))
        said += [f"It would waste your worker at {spot}: {reasons[why]}." for spot, why in others]
        is_a_good = option.item == "St John's" and any(
            x[:-1] in option.details["offer"] for x in GOODS
        )
        said += ["Your storage is full at present."] * (is_a_good and not at.room())
        return " ".join(said)

    def rulebook(self) -> Sequence[Chapter]:
        rules = self.rules
        sellers = (
            "the owner of its bell" if rules["transaction_marker"] == "bell_owner" else "any seller"
        )
        levels = (
            f"{location}, level {LEVELS[level]}, for {price} gold: "
            f"{_level_gives(rules, location, level)}."
            for location in ("St Martin's", "Whitechapel", "Aldgate")
            for level, price in enumerate(_prices(rules, location), 1)
        )
        return [
            ("A turn", [
                f"The game has {rules['rounds']} turns. Workers are placed one at a time, in the "
                "order of the track, and one to a spot. Only a cost marked 'now' is paid "
                "then.",
                "They then act from location 1 to 16, and in each from the top spot down. A worker "
                "that cannot pay, carry or store what its spot offers does nothing. Workers return "
                "to the track in the order in which they act.",
                "At the end of the turn come interest, ships' income and bells' powers.",
            ]),
            ("Carrying and storing", [
                f"A worker buys or sells at most {_carries(rules, 0)} good until you upgrade at "
                f"Aldgate. Each upgrade also stores {rules['warehouse_size']} more. You cannot "
                "take goods that you have no room for, except from a ship. Any that do not fit "
                "at the end of the turn are sold at Shoreditch, or thrown away.",
            ]),
            ("Loans, bells and transport", ["Each is bought in order, from level I.", *levels]),
            ("Scoring", [
                "The most points wins. During play they come from cargoes, St John's and owning "
                "a ship.",
                "At the end your shares are sold, and your loans and bells score.",
                f"The most votes score {listed(map(str, rules['election_points']))} points, by "
                "place. A seat with no votes scores none.",
                f"At St Katherine's, {sellers} gains a transaction for each type of good sold in a "
                f"turn. Each scores {rules['transaction_points']}.",
                *[f"Each {rules['gold_per_point']} gold scores 1."] * bool(rules["gold_per_point"]),
            ]),
        ]  # fmt: skip

    def concerns(self, option: Option) -> Sequence[str]:
        _, item, details = option
        return [f"{item} {details['position']}" if "position" in details else str(item)]

    def draw(self, seen: Seen) -> Sequence[Area]:
        facts, names = seen.facts, seen.rows("spots")[0].table.column("location").choices
        blue = [] if facts["returned to blue"] is None else [facts["returned to blue"]]
        track = [
            Area("Yet to be placed", _workers(facts["order track"])),
            Area("Returned to the blue spot", _workers(blue)),
            Area("Returned to white spots", _workers(facts["returned to white"])),
            Area("Passed", _workers(facts["passed"])),
        ]
        market = [_stall(seen, number, good) for number, good in enumerate(GOODS)]
        locations = [_location(seen, number, name) for number, name in enumerate(names, 1)]
        return [
            Area("", track, wide=True),
            Area("", locations, wide=True),
            Area("Vote tiles drawn", seen.cards(facts["drawn vote tiles"], "vote_tiles")),
            Area("", [
                Area("Cargoes at Stepney", [_cargo(seen, name) for name in seen.zone("cargoes")]),
                Counter("share price", facts["share price"]),
                Area("Docks", [_ship(seen, name) for name in seen.zone("docks")]),
                Area("The market at Shoreditch", market),
            ], wide=True),
            *(_player(seen, seat) for seat in range(seen.players)),
        ]  # fmt: skip
