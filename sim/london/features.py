"""What `learned` is shown of London, beyond the ledgers and the zones."""

from mypy_extensions import i64

from evenhand.engine import NONE, Feature, details, kind_of

from . import words as w
from .position import FACE_DOWN, Position


def observe(at: Position, seen: Feature) -> None:
    player, cards = at.player, at.box.cards
    seen.of("phase").of(at.phase).add()
    seen.of("turns left").at(at.turns_left).add()
    seen.of("deck").at(at.deck.size() // (2 * at.players)).add()
    seen.of("owed").add(at.owed)
    seen.of("plays").add(at.plays)
    seen.of("hand").at(player.hand.size()).add()
    if at.card != NONE:
        seen.of("building").item(cards[at.card].item).add()
    face_up, count = seen.of("face up"), i64(0)
    for stack in range(player.tops.size()):
        if player.faces.items[stack] != FACE_DOWN:
            face_up.item(at.top_card(stack).item).add()
            count += 1
    face_up.at(count).add()
    seen.of("face down").at(player.tops.size() - count).add()
    least = at.total(at.seat, w.POVERTY)
    for seat in range(at.players):
        least = min(least, at.total(seat, w.POVERTY))
    seen.of("poverty over the least").add(at.total(at.seat, w.POVERTY) - least)


def observe_action(at: Position, action: i64, seen: Feature) -> None:
    kind, (first, second) = kind_of(action), details(action)
    player, cards = at.player, at.box.cards
    if kind == w.BUILD and second < player.tops.size():
        if player.faces.items[second] == FACE_DOWN:
            seen.of("covers a spent card").add()
        else:
            seen.of("covers").item(at.top_card(second).item).add()
    if kind == w.BUY_LAND and first != NONE:
        seen.of("money short").add(max(at.price_of_borough(first) - at.money(), i64(0)))
    if (kind == w.BUILD or kind == w.DRAW or kind == w.DISCARD) and first != NONE:
        alike: i64 = 0
        for number in player.hand.items:
            alike += i64(cards[number].colour == cards[first].colour)
        seen.of("of its colour in hand").at(alike).add()
        seen.of("money short").add(max(at.price_of_card(cards[first]) - at.money(), i64(0)))
