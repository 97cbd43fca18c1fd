"""Turns what a seat remembers of a one-file game's hidden pieces into features."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.bots.attributes import Walker
from evenhand.engine.actions import NONE
from evenhand.engine.features import Feature
from evenhand.onefile.knowledge import Knowledge
from evenhand.onefile.memory import SEEN, Group
from evenhand.onefile.places import HOLE, SHARED, Place


@final
class Recollector:
    def __init__(self, root: Feature, walker: Walker) -> None:
        self.walker: Final = walker
        self.unseen: Final = root.of("unseen")
        self.shown: Final = root.of("shown")
        self.pieces: Final = root.of("pieces")

    def shown_in(self, place: Place) -> Feature:
        owner = i64(NONE) if place.owner == SHARED else self.walker.turned(place.owner)
        seen = self.shown.of(place.source.name).at(owner)
        return seen.of(place.path) if place.path else seen

    def look(self, knowledge: Knowledge, seat: int) -> None:
        """It knows some of the pieces, and among which places the rest lie."""
        known, groups = knowledge.known[seat], knowledge.groups[seat]
        closed: list[Place] = []
        for place in knowledge.places:
            if place.tokens and not place.is_open_to(seat):
                closed.append(place)
                if place.mask & known:
                    self.look_at_known(knowledge, place, known)
        for group in groups:
            homes = [place for place in closed if place.mask & group.mask]
            if homes:
                self.look_at_group(group, homes, len(groups) > 1)

    def look_at_known(self, knowledge: Knowledge, place: Place, known: int) -> None:
        seen = self.shown_in(place)
        for at, token in enumerate(place.tokens):
            if token != HOLE and known >> token & 1:
                name = knowledge.pieces[token].name
                seen.of(name).add()
                if not place.is_jumbled:
                    seen.at(at).of(name).add()
                    seen.of("from the end").at(len(place.tokens) - at).of(name).add()

    def look_at_group(self, group: Group, homes: list[Place], has_others: bool) -> None:
        faces, owner = [piece.face for piece in group.pieces], homes[0].owner
        unseen, is_ones = self.unseen.at(homes[0].source.number), owner != SHARED
        for place in homes:
            is_ones = is_ones and place.owner == owner
        if is_ones:
            turned = self.walker.turned(owner)
            self.walker.see_pile(unseen.at(turned), faces, self.pieces.at(turned), 1)
        else:
            self.walker.see_pile(unseen, faces, None, 1)
        for place in homes:
            if group.origin != SEEN:
                if has_others and not is_ones:  # Which pile the pieces here came from.
                    count = (place.mask & group.mask).bit_count()
                    self.shown_in(place).of("from").of(group.origin).add(count)
            elif len(homes) == 1 or (place.source.is_hand and not place.source.per_seat):
                seen = self.shown_in(place)
                seen = seen.of("perhaps") if group.mask & ~place.mask else seen
                for piece in group.pieces:
                    seen.of(piece.name).add()
