"""Moves pieces to where a position wants them, so that none is made or lost."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from evenhand.engine.log import NO_SEAT
from evenhand.errors import quoted
from evenhand.positions.glossary import Glossary
from evenhand.positions.names import among, called, one_of
from evenhand.positions.parts import is_a_record
from evenhand.tables.document import Entry

GAP = object()


@dataclass(eq=False)
class Heap:
    """Some pieces that lie together, with the top one last."""

    things: list[Any]
    write: Callable[[list[Any]], None]
    owner: int = NO_SEAT
    is_stock: bool = False
    """Whether it is there to be drawn from, so that its size does not matter."""
    sort: object = None
    """Pieces go only between heaps of one sort."""
    wanted: list[Entry] | None = None
    """From the top down."""
    is_whole: bool = False
    """Whether it is to hold nothing else."""
    laid: list[Any] = field(default_factory=list)


class Dealer:
    def __init__(self, heaps: list[Heap], glossary: Glossary) -> None:
        self.heaps, self.glossary = heaps, glossary
        self.spare: list[tuple[Heap, Any]] = []
        self.moved = set[str]()
        self.copies = Counter(called(x) for heap in heaps for x in heap.things if x is not None)
        self.homes = {id(heap): set(map(self._kind, heap.things)) for heap in heaps}

    def _kind(self, piece: Any) -> object:
        return self.glossary.tables.get(called(piece)) or type(piece)

    def _is_within_reach(self, heap: Heap, other: Heap) -> bool:
        """A seat's own deck is no source for its rivals."""
        is_private = other.is_stock and other.owner != NO_SEAT
        return heap.sort is other.sort and (not is_private or other.owner == heap.owner)

    def _sources(self, heap: Heap) -> list[Heap]:
        others = (other for other in self.heaps if self._is_within_reach(heap, other))
        return sorted(others, key=lambda x: (x is not heap, not x.is_stock, x.owner != heap.owner))

    def _fetch(self, heap: Heap, name: str) -> Any:
        for place, (origin, piece) in enumerate(self.spare):
            if called(piece) == name and origin.sort is heap.sort:
                return self.spare.pop(place)[1]
        for source in self._sources(heap):
            for place, piece in enumerate(source.things):
                if piece is not GAP and called(piece) == name:
                    source.things[place] = GAP
                    return piece
        return GAP

    def _piece(self, heap: Heap, entry: Entry, asked: Counter[str]) -> Any:
        """One that lies in no heap, as if in the box, is made anew."""
        glossary, typed = self.glossary, entry.as_typed()
        text = ", ".join(map(str, typed)) if isinstance(typed, list) else entry.text("a piece")
        known = [*self.copies, *glossary.pieces]
        if text.isdecimal() and among(text, known) is None and int in self.homes[id(heap)]:
            return int(text)
        asked[name := one_of(text, known, "piece called", entry)] += 1
        self.moved.add(name)
        if (piece := self._fetch(heap, name)) is not GAP:
            return piece
        if asked[name] > (most := max(self.copies[name], glossary.copies[name], 1)):
            raise entry.error(f"the game has only {most} of {quoted(name)}. Lay out fewer.")
        if heap.sort is not None or name not in glossary.pieces:
            raise entry.error(f"{quoted(name)} cannot be moved here. Name another piece.")
        piece = glossary.pieces[name]
        return copy.copy(piece) if is_a_record(piece) else piece

    def _stock_for(self, heap: Heap, kinds: set[object]) -> Heap | None:
        stocks = [x for x in self._sources(heap) if x.is_stock and not x.is_whole]
        fitting = [x for x in stocks if self.homes[id(x)] & kinds]
        return max(fitting, key=lambda x: (x.owner == heap.owner, len(x.things)), default=None)

    def _refill(self, heap: Heap) -> Any:
        """In place of a piece that was taken from a hand or a row."""
        kinds = self.homes[id(heap)]
        for place, (origin, piece) in enumerate(self.spare):
            if origin.sort is heap.sort and self._kind(piece) in kinds:
                return self.spare.pop(place)[1]
        stock = self._stock_for(heap, kinds)
        while stock and stock.things:
            if (piece := stock.things.pop()) is not GAP:
                return piece
        return GAP

    def deal(self) -> None:
        """What is displaced fills the gaps, and then goes under its deck or out of the game."""
        before = [list(heap.things) for heap in self.heaps]
        fixed, asked = [heap for heap in self.heaps if heap.wanted is not None], Counter[str]()
        for heap in (heap for heap in fixed if heap.is_whole):
            self.spare += [(heap, piece) for piece in heap.things if piece is not None]
            self.moved.update(map(called, heap.things))
            heap.things = []
        for heap in fixed:
            heap.laid = [self._piece(heap, entry, asked) for entry in heap.wanted or ()][::-1]
        for heap in (heap for heap in self.heaps if not (heap.is_stock or heap.laid)):
            heap.things = [self._refill(heap) if x is GAP else x for x in heap.things]
        for origin, piece in self.spare:
            if stock := self._stock_for(origin, {self._kind(piece)}):
                gaps = [place for place, x in enumerate(stock.things) if x is GAP]
                place = gaps[0] if gaps else 0
                stock.things[place : place + bool(gaps)] = [piece]
        for heap, old in zip(self.heaps, before, strict=True):
            new = [piece for piece in heap.things if piece is not GAP] + heap.laid
            if list(map(id, new)) != list(map(id, old)):
                heap.write(new)
