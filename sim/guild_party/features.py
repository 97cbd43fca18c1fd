"""What `learned` is shown of Guild Party, beyond the ledgers and the zones."""

from mypy_extensions import i64

from evenhand.engine import NONE, Feature, bits, details, kind_of

from . import words as w
from .position import Phase, Position
from .stats import points


def observe(at: Position, seen: Feature) -> None:
    seen.of("phase").of(at.phase).add()
    seen.of("action").at(at.action).add()
    seen.of("handled").add(at.handled.size())
    seen.of("actions left").at(at.actions_left(at.seat)).add()
    seen.of("steps left").at(len(at.box.track) - at.round).add()
    rarities, needs, taken = seen.of("rarity"), seen.of("needs"), seen.of("taken on")
    for post in range(at.board.size()):
        quest = at.quest_at(post)
        (taken if bits.has(at.assigned, post) else rarities).at(quest.rarity).add()
        needs.add(quest.size // 4)
    for seat in range(at.players):
        own, guild = seen.of("own" if seat == at.seat else "others"), at.guilds[seat]
        cards, strength, ready = own.of("cards"), i64(0), i64(0)
        for piece in guild.pieces:
            size = points(piece.card.stats)
            strength += size
            ready += i64(0) if piece.exhausted or piece.post != NONE else size
            if seat == at.seat:
                cards.item(piece.card.item).add()
        own.of("strength").add(strength)
        own.of("ready").add(ready)
        own.of("extra parties").add(guild.extra_parties)
        own.of("scouted").add(i64(guild.scouted))


def observe_action(at: Position, action: i64, seen: Feature) -> None:
    kind, (first, _) = kind_of(action), details(action)
    seen.of(at.phase).add()
    if kind == w.ONBOARD and at.phase is not Phase.PICKING_MASTER:
        card, guild = at.box.adventurers[first], at.guilds[at.seat]
        seen.of("silver left").add(at.total(at.seat, w.SILVER) - card.cost)
        seen.of("new class").add(i64(not guild.classes & card.tags))
        seen.of("ability works").add(i64(guild.meets_condition(card)))
