"""What a seat may be told of a rival's move, by the record of what it knows.

`state` is the adapter's, of which a compiled game has its own class.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from evenhand.engine.actions import kind_of
from evenhand.engine.streams import Stream
from evenhand.onefile.customs import Flow, is_named_by
from evenhand.onefile.guessing import dealt_with, swapped, with_factions
from evenhand.onefile.places import HOLE, SHARED
from evenhand.onefile.probing import after, forgiving, picture
from evenhand.onefile.values import name_of
from evenhand.util.lists import evenly

OTHER_DEALS = 12


def _has_a_secret_role(state: Any) -> bool:
    is_shown = all(shown >> state.seat & 1 for shown in state.shown or [0])
    return state.plugin.hides_factions and not (is_shown or state.over)


def depends_on_the_role(state: Any) -> bool:
    """Whether a seat with another secret faction would not have just this choice.

    Every move in it must then be kept quiet, or the silence would tell.
    """
    plugin, seat, legal = state.plugin, state.seat, sorted(state.legal_actions())
    if not _has_a_secret_role(state):
        return False
    if any(kind_of(action) in plugin.customs.role_kinds for action in legal):
        return True
    for name in dict.fromkeys(plugin.roles.names) if state.factions[seat] else ():
        factions = list(state.factions)
        if name in factions:
            factions[factions.index(name)] = factions[seat]
        factions[seat], is_alike = name, False
        with forgiving():
            is_alike = sorted(with_factions(state, factions).legal_actions()) == legal
        if not is_alike:
            return True
    return False


def _follows_the_role(state: Any, again: Callable[[list[str]], Any], is_night: bool) -> bool:
    """`again` comes to the same point with other factions."""

    def scene(one: Any) -> object:
        return picture(one), set(map(kind_of, one.legal_actions()))

    for rival in state.seats_left():
        with forgiving():
            other = again(swapped(state.factions, state.seat, rival))
            is_anothers = other and not other.over and other.seat != state.seat
            if is_anothers and (is_night or scene(other) == scene(state)):
                return True
    return False


def is_called_first(opening: Any) -> bool:
    """Whether the first turn is this seat's because of its secret faction."""
    return _has_a_secret_role(opening) and _follows_the_role(
        opening, lambda x: dealt_with(opening.plugin, opening.seed, x), depends_on_the_role(opening)
    )


def is_called_next(before: Any, action: int, state: Any, was_called: bool) -> bool:
    """The same for the turn that follows an action, as when the Wolves are woken."""
    if not _has_a_secret_role(state):
        return False
    is_night = depends_on_the_role(state) or (was_called and picture(before) == picture(state))
    if was_called and is_night:
        return True
    return _follows_the_role(state, lambda x: after(with_factions(before, x), action), is_night)


def moves_with_calls(state: Any, actions: Iterable[int]) -> Iterator[tuple[Any, int, bool]]:
    """Makes each move, and gives the game before it, the action, and if its seat was called."""
    is_called = is_called_first(state)
    for action in actions:
        before = state.clone()
        state.carry_out(action)
        yield before, action, is_called
        is_called = is_called_next(before, action, state, is_called)


def is_kept_from(state: Any, action: int, viewer: int, is_called: bool) -> bool:
    """Whether the viewer may not even know who moves. Those of one faction who meet, may."""
    if viewer == state.seat or kind_of(action) in state.plugin.customs.public_kinds:
        return False
    if not state.plugin.hides_factions:
        return False
    is_a_fellow = viewer in state.plugin.roles.fellows(state.factions, state.seat)
    return not is_a_fellow and (is_called or depends_on_the_role(state))


def _needs_the_piece(before: Any, action: int, viewer: int) -> bool:
    """A bid of 2 is not about a die that shows 2, since it would be as legal on any other deal."""
    with forgiving():
        deals = (before.sample(viewer, Stream(n, "telling", viewer)) for n in range(OTHER_DEALS))
        return not all(action in other.legal_actions() for other in deals)
    return True


def _is_written_down(before: Any, action: int, state: Any, viewer: int) -> bool:
    """Whether it differs from another of its kind only in a secret note, as where a ship lies."""

    def notes(end: Any) -> list[object]:
        return [x.things for x in end.tracker.knowledge.places if x.source.among]

    def seen(end: Any) -> object:
        return picture(end, viewer), end.zones_seen_by(viewer)

    others = [x for x in before.legal_actions() if x != action and kind_of(x) == kind_of(action)]
    others = evenly(others, OTHER_DEALS) if notes(state) and not before.held else []
    ends = filter(None, (after(before.clone(), other) for other in others))
    return any(notes(end) != notes(state) and seen(end) == seen(state) for end in ends)


def _is_seen(state: Any, flow: Flow, viewer: int) -> bool:
    """Whether the viewer can tell that it was this piece which moved. The last card into a pot
    may come out again at once, but among the others."""
    tracker = state.tracker
    detour = tracker.customs.detours.get(flow.route())
    is_pooled = any(
        x.is_public and x.origin and x.origin.owner == SHARED and detour.is_by_way_of(x.start())
        for x in (tracker.flows if detour and not flow.target else ())
    )
    is_put_away = flow.target and flow.token not in flow.target.tokens and not flow.is_public
    if is_pooled or is_put_away:
        return False
    return flow.is_public or bool(tracker.knowledge.knows(viewer, flow.token))


def _names_a_secret(state: Any, parts: tuple[object, ...], viewer: int) -> bool:
    """Whether they name a piece that the mover knows, and the viewer does not."""
    knowledge, mover = state.knowledge(), state.seat
    tokens = (token for place in knowledge.places for token in place.tokens if token != HOLE)
    own = (x for x in tokens if knowledge.knows(mover, x) and not knowledge.knows(viewer, x))
    return any(is_named_by(parts, knowledge.pieces[token]) for token in own)


def parts_told(before: Any, action: int, state: Any, viewer: int) -> list[object] | None:
    """None if the whole action may be told. Otherwise only its parts that name what was shown."""
    authored, mover = before.plugin.authored(action), before.seat
    is_aloud = viewer == mover or kind_of(action) in before.plugin.customs.public_kinds
    if is_aloud or state.tracker is None or not isinstance(authored, tuple):
        return None
    flows = [flow for flow in state.tracker.flows if flow.mover == mover]
    chosen = [flow for flow in flows if flow.was_known]
    seen = [flow for flow in chosen if _is_seen(state, flow, viewer)]
    unseen = [flow for flow in chosen if flow not in seen]
    feint = before.plugin.customs.feints.get(kind_of(action))
    parts = [x for n, x in enumerate(authored) if n and n != feint and x is not None]
    told = [
        part
        for part in parts
        if any(is_named_by(part, flow.piece) for flow in seen)
        and not any(is_named_by(part, flow.piece) for flow in unseen)
    ]
    if feint and feint < len(authored):
        return [part for part in parts if not _names_a_secret(before, (part,), viewer)]
    if len(told) == len(parts):
        return None
    if unseen or _is_written_down(before, action, state, viewer):
        return told
    is_named = _names_a_secret(before, tuple(part for part in parts if part not in told), viewer)
    return told if is_named and _needs_the_piece(before, action, viewer) else None


def unspoken(state: Any, viewer: int) -> set[str]:
    """The names that the log's latest rows must leave out, since each may be of a hidden piece."""
    if state.tracker is None or state.over:
        return set()
    knowledge, flows = state.tracker.knowledge, state.tracker.flows
    pieces = [piece for group in knowledge.groups[viewer] for piece in group.pieces]
    names = {piece.name for piece in pieces}
    names |= {str(x.face["name"]) for x in pieces if isinstance(x.face, dict) and "name" in x.face}
    names |= {name_of(thing) for place in knowledge.places for thing in place.source.among}
    unseen = [x for x in flows if not x.is_public and not knowledge.knows(viewer, x.token)]
    lying_open = "" if unseen else repr(state.facts(viewer))
    seen = [flow.piece for flow in flows if flow not in unseen]
    names = {name for name in names if not any(is_named_by(name, piece) for piece in seen)}
    return {name for name in names if name.isdecimal() or name not in lying_open}
