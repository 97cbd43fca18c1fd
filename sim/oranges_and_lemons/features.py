"""What `learned` is shown of Oranges and Lemons, beyond the ledgers and the zones."""

from mypy_extensions import i64

from evenhand.engine import NONE, Feature, details, kind_of

from . import words as w
from .position import Phase, Position


def observe(at: Position, seen: Feature) -> None:
    seen.of("phase").of(at.phase).add()
    seen.of("share price").add(at.share_price)
    seen.of("cubes owed").add(at.cubes_owed)
    seen.of("room").add(at.storage(at.seat) - at.all_goods(at.seat))
    seen.of("votes").add(at.votes(at.seat))
    for seat in range(at.players):
        own, player = seen.of("own" if seat == at.seat else "rivals"), at.holdings[seat]
        own.of("loans").at(player.loans).add()
        own.of("bells").at(player.bells).add()
        own.of("transport").at(player.transport).add()
        own.of("transactions").add(player.transactions)
    bells, market, workers = seen.of("bells"), seen.of("market"), seen.of("workers")
    for location in range(i64(len(at.bell_owners))):
        if at.bell_levels[location]:
            bells.at(i64(at.bell_owners[location] == at.seat)).at(location).add()
    for good in range(i64(len(at.empty_steps))):
        market.at(good).add(at.empty_steps[good])
    for spot in range(i64(0) if at.phase is Phase.PLACING else at.next_spot, len(at.occupants)):
        if at.occupants[spot] >= 0:
            workers.at(i64(at.occupants[spot] == at.seat)).at(at.box.spots[spot].location).add()
    unplaced = seen.of("unplaced")
    for place in range(at.placed, at.track.size()):
        unplaced.at(i64(at.track.items[place] == at.seat)).add()
    if at.spot != NONE and at.phase is not Phase.PLACING:
        seen.of("acting at").at(at.box.spots[at.spot].location).add()


def observe_action(at: Position, action: i64, seen: Feature) -> None:
    kind, (first, second) = kind_of(action), details(action)
    if kind == w.PLACE or kind == w.REDIRECT:
        spot = at.box.spots[first]
        seen.of("spot").at(spot.location).at(spot.position).add()
        seen.of("cost").add(spot.cost)
        seen.of("own bell").add(i64(at.bell_owners[spot.location] == at.seat))
    elif kind == w.SHARES:
        seen.of("shares").at(second).add(first)
    elif (
        kind == w.SELL
        or kind == w.BUY
        or (kind == w.DISCARD and at.phase is not Phase.RETURNING_SHIP)
    ):
        seen.of("count").add(second)
        if 0 <= first < w.GOOD_COUNT:
            seen.of("held").at(at.goods(first)).add()
    elif kind == w.DONE:
        seen.of(at.phase).add()
