"""The table of Oranges and Lemons: the order track, and the sixteen locations."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import ClassVar

from evenhand.engine.transcript import Event
from evenhand.tabletop import Area, Chapter, Counter, Option, Seen

from . import pieces
from .advice import Advice
from .rulebook import chapters


class OrangesAndLemonsBoard(Advice):
    kinds: ClassVar = {
        "place": "Place a worker",
        "bell": "Place the bell",
        "redirect": "Redirect the worker",
    }
    ledgers: ClassVar = {
        "score": "point|points",
        **{name: f"{name[:-1]}|{name}" for name in (*pieces.GOODS, "workers", "shares")},
    }
    causes: ClassVar = {
        "setup": "set-up",
        "cargo": "cargoes",
        "reward": "spots that give points",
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
        **dict.fromkeys(pieces.FINAL_CAUSES, "Final scoring"),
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

    def describe(self, option: Option, usual: str) -> str:
        usual = pieces.spot_words(usual)
        return re.sub(r"^redirects the worker on .*?\) to ", "redirects a worker to ", usual)

    def tell(self, event: Event) -> str:
        is_a_bell = event.cause == "bell_power" and event.total is not None
        item = f"the {event.item} bell" if is_a_bell else event.item
        is_named_twice = event.kind == "score" and event.cause == "transport"
        return super().tell(event._replace(item=None if is_named_twice else item))

    def tiebreaks(self) -> Sequence[str]:
        return ["the most gold"]

    def rulebook(self) -> Sequence[Chapter]:
        return chapters(self.rules)

    def concerns(self, option: Option) -> Sequence[str]:
        _, item, details = option
        return [f"{item} {details['position']}" if "position" in details else str(item)]

    def draw(self, seen: Seen) -> Sequence[Area]:
        facts, names = seen.facts, seen.rows("spots")[0].table.column("location").choices
        blue = [] if facts["returned to blue"] is None else [facts["returned to blue"]]
        whites = facts["returned to white"]
        is_acting = facts["acting on"] and facts["deciding"] in (
            "a worker's action",
            "a good to pay",
        )
        whites = whites[:-1] if is_acting else whites  # It is drawn on its spot.
        bag = dict.fromkeys(sorted(filter(None, seen.zone("ships in the bag"))))
        track = [
            Area(
                "Yet to be placed", pieces.worker_tokens([] if seen.over else facts["order track"])
            ),
            Area("Next turn, first (blue)", pieces.worker_tokens(blue)),
            Area("Next turn's order (white)", pieces.worker_tokens(whites)),
            Area("Passed", pieces.worker_tokens(facts["passed"])),
        ]
        market = [
            pieces.market_stall(seen, number, good) for number, good in enumerate(pieces.GOODS)
        ]
        locations = [
            pieces.location_area(seen, number, name) for number, name in enumerate(names, 1)
        ]
        cargoes = [pieces.cargo_piece(seen, name) for name in seen.zone("cargoes")]
        staying = self.rules["cargo_display"] - self.rules["cargo_turnover"]
        for cargo in cargoes[: max(len(cargoes) - staying, 0)]:
            cargo.text = [*cargo.text, "Among the oldest, so it may go when this turn ends"]
        trade: list[Area | Counter] = [
            Area("Cargoes at Stepney", cargoes),
            Counter("share price", facts["share price"]),
            Area("Docks", [pieces.ship_piece(seen, name) for name in seen.zone("docks")]),
            Area("The market at Shoreditch", market),
            Area("Ships in the bag", [pieces.ship_piece(seen, x, "bag") for x in bag], folded=True),
        ]
        return [
            Area("", track, wide=True),
            Area("", locations, wide=True),
            Area("Vote tiles drawn", seen.cards(facts["drawn vote tiles"], "vote_tiles")),
            Area("", trade, wide=True),
            *(pieces.player_area(seen, seat) for seat in range(seen.players)),
        ]
