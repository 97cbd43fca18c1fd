"""What `learned` is shown of Guilds of London, beyond the ledgers and the zones."""

from mypy_extensions import i64

from evenhand.engine import NONE, Feature, details, kind_of

from . import words as w
from .components import GUILDHALL
from .position import Phase, Position


def _best_rival(at: Position, site: i64) -> i64:
    most: i64 = 0
    for seat in range(at.players):
        if seat != at.seat:
            most = max(most, at.pawns_on(site, seat))
    return most


def _within(number: i64, reach: i64) -> i64:
    """From 0 to twice the reach."""
    return min(max(number, -reach), reach) + reach


def observe(at: Position, seen: Feature) -> None:
    player, sites = at.player, at.box.sites
    seen.of("phase").of(at.phase).add()
    seen.of("plays").at(at.plays).add()
    seen.of("owed").add(at.owed)
    seen.of("hand").at(player.hand.size()).add()
    seen.of("turns after").at(at.players - 1 - at.order.find(at.seat)).add()
    seen.of("face up").add(at.board.face_up.size())
    seen.of("guildhall").at(at.pawns_on(GUILDHALL, at.seat)).add()
    for seat in range(at.players):
        own, other = seen.of("own" if seat == at.seat else "rivals"), at.seats[seat]
        own.of("supply").add(other.supply)
        own.of("neutral pawns").add(other.neutrals)
        own.of("in the guildhall").add(at.pawns_on(GUILDHALL, seat))
        own.of("plantation wins").add(other.plantation_wins)
    contests, leads = seen.of("contests"), seen.of("leads")
    for site in player.sites.items:
        if site != GUILDHALL:
            lead = at.pawns_on(site, at.seat) - _best_rival(at, site)
            short = i64(-1) if sites[site].is_plantation else at.threshold(site) - at.crowd(site)
            contests.at(_within(lead, 2)).at(min(max(short, i64(-1)), i64(3))).add()
            leads.item(sites[site].item).add(i64(lead > 0))
    pairs = seen.of("pairs")
    pairs.at(0).add(at.board.adjacent_pairs(at.seat))
    if at.players == 2:
        pairs.at(1).add(at.board.adjacent_pairs(1 - at.seat))


def _observe_site(at: Position, site: i64, seen: Feature) -> None:
    if site == GUILDHALL:
        seen.add()
        return
    own = at.pawns_on(site, at.seat)
    lead = _within(own - _best_rival(at, site), 3)
    seen.of("own").at(min(own, i64(4))).add()
    if at.box.sites[site].is_plantation:
        seen.of("plantation").at(lead).add()
        return
    short = min(max(at.threshold(site) - at.crowd(site), i64(0)), i64(4))
    seen.of("lead").at(lead).at(short).add()
    seen.of("short").add(short)
    seen.of("masters beside").add(at.board.masters_beside(site, at.seat))
    seen.of("face up beside").add(at.board.face_up_beside(site))
    seen.of("at home").add(i64(at.board.owner(site) == at.seat))
    seen.of("beadle").add(at.beadles.count(site))


def observe_action(at: Position, action: i64, seen: Feature) -> None:
    kind, (target, source) = kind_of(action), details(action)
    if kind == w.MOVE or kind == w.COIN_MOVE:
        _observe_site(at, target, seen.of("to"))
        _observe_site(at, source, seen.of("from"))
    elif at.phase is Phase.CHOOSING_SLOT:
        seen.of("suit").at(source).add()
    elif (kind == w.REWARD or kind == w.VETO or kind == w.NEGOTIATE) and target != NONE:
        _observe_site(at, target, seen.of("to"))
