"""Remembers the hidden pieces that each seat has been shown, and follows them as they move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from evenhand.engine.streams import Stream
from evenhand.engine.zones import ZoneView
from evenhand.errors import AuthorError
from evenhand.onefile.secrets import SHARED, Secret, lists_of, name_of, pools, sort_key

ANYWHERE = -1


class Address(NamedTuple):
    hidden: int
    """The place of its declaration in the game's `hidden`."""
    name: str
    owner: int


class Sight(NamedTuple):
    """A piece that lies ANYWHERE is in one of its owner's `hands`."""

    seat: int
    at: Address
    place: int
    key: str
    piece: str


Layout = dict[Address, list[str]]


def _lists(position: Any) -> dict[Address, Secret]:
    return {
        Address(number, secret.name, secret.owner): secret
        for number, hidden in enumerate(position.hidden)
        for secret in lists_of(position, hidden)
    }


def _hands_with(position: Any, at: Address) -> list[Address]:
    """All the owner's hands, if this is one of them."""
    names = position.hidden[at.hidden].hands
    return [at._replace(name=name) for name in names if at.name in names]


def _place_after(old: list[str], new: list[str], place: int) -> int | None:
    """Where a piece of a pile now lies, if it has not been moved itself."""
    grown, shorter = len(new) - len(old), min(len(old), len(new))
    if not grown or old[:shorter] == new[:shorter]:
        return place if place < len(new) and new[place] == old[place] else None
    if place + grown >= 0 and old[place:] == new[place + grown :]:
        return place + grown
    return place if old[: place + 1] == new[: place + 1] else None


def _followed(position: Any, sight: Sight, before: Layout, now: Layout) -> Sight | None:
    def lost(addresses: list[Address]) -> Counter[str]:
        old, new = (Counter(key for at in addresses for key in one[at]) for one in (before, now))
        return old - new

    at, kin = sight.at, [at for at in now if at.hidden == sight.at.hidden]
    if hands := _hands_with(position, at):
        if all(before[hand] == now[hand] for hand in hands):
            return sight
        # Whatever left the hand and stayed hidden, it might have been this piece.
        is_lost = sight.key in lost(hands) or lost(hands) - lost(kin)
        return None if is_lost else sight._replace(at=hands[0], place=ANYWHERE)
    if (place := _place_after(before[at], now[at], sight.place)) is not None:
        return sight._replace(place=place)
    homes = [
        to for to in kin if now[to].count(sight.key) + (to == at) > before[to].count(sight.key)
    ]
    if len(homes) != 1:
        return None
    if hands := _hands_with(position, homes[0]):
        return sight._replace(at=hands[0], place=ANYWHERE)
    old, new = before[homes[0]], now[homes[0]]
    places = (n for n, key in enumerate(new) if key == sight.key and old[n : n + 1] != [key])
    return next((sight._replace(at=homes[0], place=place) for place in places), None)


def _slots(lists: list[Secret]) -> Iterator[tuple[Secret, int]]:
    return ((secret, place) for secret in lists for place in range(len(secret.items)))


@dataclass(frozen=True)
class Sights:
    """It never changes, so copies of a game share it. `layout` is as it last saw the lists."""

    seen: tuple[Sight, ...] = ()
    layout: Layout = field(default_factory=dict)

    @classmethod
    def of(cls, position: Any, seen: list[Sight]) -> Sights:
        lists = _lists(position) if seen else {}
        kept = (sight for sight in seen if not lists[sight.at].is_open_to(sight.seat))
        layout = {at: list(map(sort_key, secret.items)) for at, secret in lists.items()}
        return cls(tuple(kept), layout)

    def followed(self, position: Any) -> Sights:
        now = self.of(position, list(self.seen))
        if now.layout == self.layout or now.layout.keys() != self.layout.keys():
            return self if now.layout == self.layout else Sights()
        seen = (_followed(position, sight, self.layout, now.layout) for sight in self.seen)
        return self.of(position, [sight for sight in seen if sight])

    def shown(self, position: Any, seats: list[int], items: Any, place: int | None) -> Sights:
        found = [at for at, secret in _lists(position).items() if secret.items is items]
        if not found:
            raise AuthorError(
                "`show_to` takes a list that `hidden` names, and then a place in it, as in "
                "self.show_to(seat, self.deck, -1)"
            )
        at, places = found[0], range(len(items))
        seen, hands = list(self.followed(position).seen), _hands_with(position, at)
        for seat in seats:
            for n in places if place is None else [places[place]]:
                new = Sight(seat, at, n, sort_key(items[n]), name_of(items[n]))
                vague = new._replace(at=[*hands, at][0], place=ANYWHERE)
                if new not in seen and vague in seen:
                    seen.remove(vague)
                seen += [new] * (new not in seen)
        return self.of(position, seen)

    def shuffled(self, position: Any, items: Any) -> Sights:
        """To be asked just after the shuffle, and having followed the pieces up to it."""
        lists, seen = _lists(position), list[Sight]()
        for sight in self.seen:
            if lists[sight.at].items is not items:
                seen.append(sight)
            elif hands := _hands_with(position, sight.at):
                seen.append(sight._replace(at=hands[0], place=ANYWHERE))
        return self.of(position, seen)

    def known_to(self, seat: int) -> list[Sight]:
        return [sight for sight in self.seen if sight.seat == seat]

    def kept(self, position: Any, seat: int) -> dict[str, Any]:
        """The pieces that the seat knows of, by key, from before they are dealt afresh."""
        keys = {sight.key for sight in self.known_to(seat)}
        items = (item for secret in _lists(position).values() for item in secret.items)
        return {key: item for item in items if (key := sort_key(item)) in keys}

    def restored(self, position: Any, seat: int, kept: dict[str, Any], stream: Stream) -> Sights:
        """After a fresh deal, swap what the seat knows back to where it knows it to be."""
        lists, fixed = _lists(position), set[tuple[Secret, int]]()
        by_items = {id(secret.items): secret for secret in lists.values()}
        for sight in sorted(self.known_to(seat), key=lambda sight: -sight.place):
            hidden, home = position.hidden[sight.at.hidden], lists[sight.at]
            homes = [lists[at] for at in _hands_with(position, sight.at)]
            free = [(home, sight.place)] if sight.place != ANYWHERE else list(_slots(homes))
            if not (free := [slot for slot in free if slot not in fixed]):
                continue
            home, place = free[stream.below(len(free))]
            groups = pools(position, hidden, seat)
            pool = [by_items[id(one.items)] for one in groups.get(home.owner) or groups[SHARED]]
            alike = [
                (secret, n)
                for secret, n in _slots(pool)
                if (secret, n) not in fixed and sort_key(secret.items[n]) == sight.key
            ]
            if hidden.among:
                home.items[place] = kept[sight.key]
            elif alike:
                other, n = alike[stream.below(len(alike))]
                home.items[place], other.items[n] = other.items[n], home.items[place]
            fixed.add((home, place))
        return self.of(position, list(self._guessed(position, lists, seat, stream)))

    def _guessed(
        self, position: Any, lists: dict[Address, Secret], seat: int, stream: Stream
    ) -> Iterator[Sight]:
        """The seat knows that others were shown something, but not what."""
        unpicked: dict[tuple[int, Address], list[Any]] = {}
        for sight in self.seen:
            if sight._replace(seat=seat) in self.seen or lists[sight.at].is_open_to(seat):
                yield sight
                continue
            if sight.place == ANYWHERE:
                held = [x for at in _hands_with(position, sight.at) for x in lists[at].items]
                if not (left := unpicked.setdefault((sight.seat, sight.at), held)):
                    continue
                item = left.pop(stream.below(len(left)))
            else:
                item = lists[sight.at].items[sight.place]
            yield sight._replace(key=sort_key(item), piece=name_of(item))

    def marked(self, zone: ZoneView, seat: int) -> ZoneView:
        """With the pieces that the seat knows. Those with no known place take the first free."""
        pieces, owner = list(zone.pieces), SHARED if zone.owner is None else zone.owner
        for sight in sorted(self.known_to(seat), key=lambda sight: -sight.place):
            if sight.at[1:] == (zone.name, owner) and None in pieces:
                pieces[pieces.index(None) if sight.place == ANYWHERE else sight.place] = sight.piece
        return zone._replace(pieces=pieces)

    def facts(self, seat: int) -> list[dict[str, object]]:
        return [
            {
                "list": sight.at.name,
                "owner": None if sight.at.owner == SHARED else sight.at.owner,
                "place": None if sight.place == ANYWHERE else sight.place,
                "piece": sight.piece,
            }
            for sight in self.known_to(seat)
        ]
