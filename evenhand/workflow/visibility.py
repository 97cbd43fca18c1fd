"""Says in a few lines what each seat of a one-file game can see, to be laid beside the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from evenhand.onefile.customs import BOXED, SET_UP
from evenhand.onefile.probing import flattened, picture
from evenhand.onefile.values import own_attributes
from evenhand.words import listed

MOST_NAMED = 24


def _named(names: Iterable[str], marks: str = "`") -> str:
    words = [f"{marks}{name}{marks}" for name in dict.fromkeys(names)]
    words[MOST_NAMED:] = [f"{len(words) - MOST_NAMED} more"] * (len(words) > MOST_NAMED)
    return listed(words)


def _pieces(plugin: Any, singles: set[str]) -> Iterator[str]:
    sources, kinds = plugin.customs.finder.sources, list(plugin.words.actions)
    if piles := _named(x.name for x in sources if not (x.is_hand or x.faces_out)):
        yield f"Nobody sees into {piles}."
    if hands := _named(x.name for x in sources if x.is_hand):
        yield f"Each seat sees only its own part of {hands}."
    if hands := _named(x.name for x in sources if x.faces_out):
        yield f"Each seat sees all of {hands} but its own part."
    if lone := _named(x.name for x in sources if x.name in singles and None not in x.among):
        yield f"But all see whether {lone} has been filled in."
    for source in sources:
        for words, is_boxed in (("all see it", False), ("it is put away unseen", True)):
            own = [
                kinds[fate.kind]
                for fate in plugin.customs.fates.values()
                if fate.source == source.name and (fate.sort == BOXED) == is_boxed
            ]
            if own:
                by = _named(own, "'") + " for no other hidden place"
                yield f"When a piece leaves `{source.name}` in {by}, {words}."


def _moves(plugin: Any, seen: Sequence[str]) -> Iterator[str]:
    """`seen` names the open attributes."""
    customs = plugin.customs
    kinds = {n: f"'{name}'" for n, name in enumerate(plugin.words.actions)} | {SET_UP: "the set-up"}
    for kind, source, is_to_all in sorted(customs.peeks):
        viewers = "all" if is_to_all else "only some seats"
        shown = f"something of `{source}`" if source else "a seat's faction"
        yield f"In {kinds[kind]}, {viewers} are shown {shown}."
    for source, told in groupby(sorted(customs.notes_shown), itemgetter(0)):
        if names := _named(name for _, name in told if name in seen):
            yield f"What `{source}` held comes out in {names}, which all see."
    for kind in sorted(customs.feints):
        yield f"The others cannot tell whether {kinds[kind]} is real or only pretended."
    for kind, other in sorted(customs.mimics):
        yield (
            f"All see whether a seat chooses {kinds[other]} or {kinds[kind]}. If they should not, "
            f"make it one kind of action with True or False, as in ({kinds[other]}, ..., False)."
        )


def _factions(plugin: Any) -> Iterator[str]:
    kinds, customs = list(plugin.words.actions), plugin.customs
    yield "Each seat knows only its own faction."
    for name, known in plugin.roles.knows.items():
        others = " or ".join(f"'{one}'" for one in known)
        yield f"But '{name}' knows which seats are {others}."
    if own := _named((kinds[n] for n in sorted(customs.role_kinds - {*customs.public_kinds})), "'"):
        yield f"A choice that offers {own} is not told to the others."


def who_sees_what(plugin: Any, shuffled: Sequence[str]) -> list[str]:
    """`shuffled` names the open lists that came from a shuffle."""
    state, ledgers = plugin.start(0), list(plugin.words.ledgers)
    places = state.knowledge().places if plugin.has_places else []
    lines = list(_pieces(plugin, {x.source.name for x in places if x.things == [None]}))
    if secret := _named((ledgers[n] for n in plugin.secret_ledgers), "'"):
        lines.append(f"Each seat sees only its own {secret}.")
    lines += _factions(plugin) if plugin.hides_factions else []
    if sealed := _named((list(plugin.words.actions)[n] for n in plugin.sealed), "'"):
        lines.append(f"Nobody sees a choice of {sealed} until all have chosen.")
    hidden = {source.name for source in plugin.customs.finder.sources}
    inside = {name.partition(".")[0] for name in hidden}
    parts = [x for x in own_attributes(state.position) if x not in hidden]
    lines += _moves(plugin, parts)
    facts = picture(state)
    names = [y for x in parts for y, _ in (flattened(x, facts[x]) if x in inside else [(x, "")])]
    seen = [
        f"`{name}`" for name in names if not any(f"{name}.".startswith(f"{x}.") for x in hidden)
    ]
    seen += [f"'{x}'" for n, x in enumerate(ledgers) if n not in plugin.secret_ledgers]
    if seen:
        lines.append(f"Everyone sees {_named(seen, '')}.")
    if shuffled:
        lines.append(f"That includes the order of {_named(shuffled)}, which came from a shuffle.")
    return lines
