"""Matches the places of a position to those that it had, and arriving pieces to those that left."""

from mypy_extensions import i64

from evenhand.onefile.alignment import NEW, in_a_bag
from evenhand.onefile.customs import Flow
from evenhand.onefile.memory import Piece
from evenhand.onefile.places import ROW, Finder, Place


def _succeed(place: Place, was: Place) -> None:
    place.things, place.tokens, place.mask = was.things, was.tokens, was.mask
    place.picks, place.is_jumbled = was.picks, was.is_jumbled
    place.has_moved = was.has_moved or was.owner != place.owner or was.source is not place.source


def _is_spent(place: Place) -> bool:
    return place.form == ROW and not place.holder


def inherit(places: list[Place], old: list[Place], is_dealing_anew: bool) -> list[Place]:
    """Give each place what it last held, and return the old places that are no more.

    A list is followed wherever it goes, as when hands pass. A new list takes over from the one that
    it replaces, unless that was emptied first, or all is being dealt anew.
    """
    left, new = old[:], places
    for is_by_holder in [True] if is_dealing_anew else [True, False]:
        waiting, new = new, []
        for place in waiting:
            for n, was in enumerate(left):
                if (
                    (was.holder is place.holder and was.key == place.key)
                    if is_by_holder
                    else was.is_at(place) and not _is_spent(was)
                ):
                    _succeed(place, left.pop(n))
                    break
            else:
                new.append(place)
    return left


def pass_on(places: list[Place], finder: Finder) -> bool:
    """Whether all the hands of a name have moved on, by having their pieces copied across."""
    for source in finder.sources:
        hands = [x for x in places if x.source is source and source.is_hand and not x.is_lone]
        new, count = [hand.read() for hand in hands], len(hands)
        if count != finder.players or sum([new[n] != hands[n].things for n in range(count)]) < 2:
            continue
        for turn in range(count):
            if all([NEW not in in_a_bag(hands[n - turn].things, new[n]) for n in range(count)]):
                were = [hand.twin({}) for hand in hands]
                for n, hand in enumerate(hands):
                    _succeed(hand, were[n - turn])
                if turn:
                    return True
                break
    return False


def _fits(flow: Flow, pieces: list[Piece], runs: list[int], place: i64) -> bool:
    is_alike = flow.target is None and flow.piece.key is pieces[place].key
    return is_alike and (not runs or not runs[place] or runs[place] == flow.shuffle)


def _length(
    loose: list[Flow], at: i64, way: i64, pieces: list[Piece], runs: list[int], start: i64, end: i64
) -> i64:
    """How many of the pieces, from `start`, left one place in a row with the loose one `at`."""
    first, length = loose[at], i64(1)
    while start + length < end and 0 <= at + length * way < len(loose):
        flow = loose[at + length * way]
        is_along = flow.origin is first.origin and flow.run == first.run
        if not (is_along and _fits(flow, pieces, runs, start + length)):
            break
        length += 1
    return length


def _very_same(piece: Piece, loose: list[Flow]) -> Flow | None:
    for flow in loose:
        if flow.piece is piece and flow.target is None:
            return flow
    return None


def runs_of(
    pieces: list[Piece],
    runs: list[int],
    loose: list[Flow],
    to: Place,
    targets: dict[int, int],
    takes_back: bool,
) -> list[Flow | None]:
    """The loose piece that each is, if any. `runs` may have the shuffle that each is from.

    Of like pieces it takes that which begins the longest run, in the order in which they left one
    place or the opposite, so that one deck laid on another stays two. But a hand is first taken
    to draw from a pile, and a pile to be given a hand's piece. What left the place itself comes
    last for a hand, and first if it `takes_back`.
    """
    found: list[Flow | None] = []
    held = sum(flow.origin is not None and flow.origin.is_bag for flow in loose)
    has_both = 0 < held < len(loose)
    while len(found) < len(pieces):
        start, best, best_way, longest, highest = i64(len(found)), i64(0), i64(1), i64(0), i64(0)
        same = None if pieces[start].is_constant else _very_same(pieces[start], loose)
        if same is not None:  # An object of its own leaves no doubt.
            same.target = to
            found.append(same)
            continue
        for at in range(i64(len(loose))):
            first = loose[at]
            if not _fits(first, pieces, runs, start):
                continue
            origin = first.origin
            is_likelier = (origin is not None and origin.is_bag) != to.is_bag
            rank = i64(2 if is_likelier else 1)
            if origin is not None and origin.is_at(to):
                rank = 3 if takes_back else 0 if to.source.is_hand else rank
            end = start + 1 if has_both and not is_likelier else i64(len(pieces))
            way, length = i64(1), _length(loose, at, 1, pieces, runs, start, end)
            if length < (backwards := _length(loose, at, -1, pieces, runs, start, end)):
                way, length = i64(-1), backwards
            merit = 4 * (length + len(loose) * rank) + (0 if origin is None else 2)
            if merit > highest and targets and origin is not None:
                merit -= i64(targets.get(first.fate_key(), first.end(to)) != first.end(to))
            if merit > highest:
                best, best_way, longest, highest = at, way, length, merit
        for step in range(longest):
            loose[best + step * best_way].target = to
            found.append(loose[best + step * best_way])
        if not longest and runs and runs[start] > 0:
            runs[start] = 0
        elif not longest:
            found.append(None)
    return found
