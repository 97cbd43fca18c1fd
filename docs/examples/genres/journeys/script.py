"""Begins a row once its hand nearly pays for it, and lays the card that leaves the least gap."""

from game import OUTLAY

from evenhand import Bot


class Careful(Bot):
    def choose(self, view, actions):
        hand, tops = view.facts["hands"][view.seat], view.facts["tops"][view.seat]

        def held(colour):
            return sum(int(c[1]) for c in hand if c[0] == colour and int(c[1]) > tops[colour])

        def is_wanted(card):
            enough = OUTLAY - view.facts["deck"] // 4
            return int(card[1]) > tops[card[0]] and (tops[card[0]] or held(card[0]) >= enough)

        if lays := [a for a in actions if a.kind == "lay" and is_wanted(a.item)]:
            return min(lays, key=lambda a: int(a.item[1]) - tops[a.item[0]])
        discards = [a for a in actions if a.kind == "discard"]
        return min(discards, key=lambda a: (int(a.item[1]) > tops[a.item[0]], held(a.item[0])))
