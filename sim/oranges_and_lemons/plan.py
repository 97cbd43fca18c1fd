"""What a bot expects to hold at some point of this turn."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from . import words as w
from .position import NO_LIMIT, Phase, Position

# A plan is copied for every action rated, so its four counts of goods share one number.
BITS: Final = 14
MASK: Final = 16383
MOST_COUNTED: Final = 1000


def packed(counts: vec[i64]) -> i64:
    return counts[0] | counts[1] << BITS | counts[2] << 2 * BITS | counts[3] << 3 * BITS


def goods_to_arrive(at: Position) -> i64:
    """The goods that bells and ships will bring at turn end, which need storing too."""
    if at.phase is Phase.STORING:
        return 0
    count = at.power(at.seat, w.ST_CLEMENTS) + at.power(at.seat, w.ST_GILES)
    for ship in at.player.ships.items:
        for good in range(i64(w.GOOD_COUNT)):
            count += at.box.ships[ship].each_turn[1 + good]
    return count


@final
class Plan:
    def __init__(self) -> None:
        self.points = 0.0  # The worth of all gained so far, but for gold and goods.
        self.gold: i64 = 0
        self.packed_goods: i64 = 0
        self.all_goods: i64 = 0
        self.loans: i64 = 0
        self.bells: i64 = 0
        self.transport: i64 = 0
        self.storage: i64 = 0  # What is left of it for goods that are kept,
        self.limit: i64 = 0  # and the most that a worker may bring them up to.
        self.workers: i64 = 0
        self.shares: i64 = 0
        self.powers: i64 = 0  # A bit for each location whose bell is the player's.
        self.cargoes_taken: i64 = 0  # A bit for each place on the display.
        # Shoreditch: the empty steps of each ladder, the trades in hand, and the types traded.
        self.packed_steps: i64 = 0
        self.trades: i64 = 0
        self.bought: i64 = 0
        self.sold: i64 = 0

    def start_from(self, at: Position) -> None:
        seat, player = at.seat, at.player
        self.points, self.gold = 0.0, at.gold()
        self.packed_goods, self.all_goods, self.packed_steps = 0, 0, packed(at.empty_steps)
        for good in range(i64(w.GOOD_COUNT)):
            self.add(good, min(at.goods(good), i64(MOST_COUNTED)))
        self.loans, self.bells, self.transport = player.loans, player.bells, player.transport
        self.storage = max(at.storage(seat) - goods_to_arrive(at), i64(0))
        self.limit = at.storage(seat) if at.box.storage_binds else i64(NO_LIMIT)
        self.workers = at.total(seat, w.WORKERS)
        self.shares = at.total(seat, w.SHARES_HELD)
        self.powers = self.cargoes_taken = self.trades = self.bought = self.sold = 0
        for location in range(i64(w.LOCATION_COUNT)):
            if at.bell_owners[location] == seat:
                self.powers |= 1 << location
        if at.phase is Phase.ACTING:
            self.bought, self.sold = at.bought, at.sold

    def copy_from(self, source: "Plan") -> None:
        self.points, self.gold = source.points, source.gold
        self.packed_goods, self.all_goods = source.packed_goods, source.all_goods
        self.loans, self.bells, self.transport = source.loans, source.bells, source.transport
        self.storage, self.workers, self.shares = source.storage, source.workers, source.shares
        self.powers, self.cargoes_taken = source.powers, source.cargoes_taken
        self.packed_steps, self.trades = source.packed_steps, source.trades
        self.bought, self.sold, self.limit = source.bought, source.sold, source.limit

    def room(self) -> i64:
        return max(self.limit - self.all_goods, i64(0))

    def add_storage(self, spaces: i64) -> None:
        self.storage += spaces
        self.limit += spaces

    def goods(self, good: i64) -> i64:
        return (self.packed_goods >> (BITS * good)) & MASK

    def shortfall(self, packed_wants: i64) -> i64:
        missing, goods = i64(0), self.packed_goods
        while packed_wants:
            missing += max((packed_wants & MASK) - (goods & MASK), i64(0))
            packed_wants >>= BITS
            goods >>= BITS
        return missing

    def worth_of_goods(self, worths: vec[float]) -> float:
        worth, goods, good = 0.0, self.packed_goods, i64(0)
        while goods:
            worth += worths[good] * float(goods & MASK)
            goods >>= BITS
            good += 1
        return worth

    def add(self, good: i64, count: i64) -> None:
        self.packed_goods += count << (BITS * good)
        self.all_goods += count

    def remove(self, good: i64, count: i64) -> None:
        self.packed_goods -= count << (BITS * good)
        self.all_goods -= count

    def empty_steps(self, good: i64) -> i64:
        return (self.packed_steps >> (BITS * good)) & MASK

    def buy_at_market(self, good: i64, price: i64) -> None:
        self.add(good, 1)
        self.gold -= price
        self.packed_steps += 1 << (BITS * good)
        self.bought |= 1 << good
        self.trades -= 1

    def sell_at_market(self, good: i64, price: i64) -> None:
        self.remove(good, 1)
        self.gold += price
        self.packed_steps -= 1 << (BITS * good)
        self.sold |= 1 << good
        self.trades -= 1

    def has_bell(self, location: i64) -> bool:
        return (self.powers >> location) & 1 == 1
