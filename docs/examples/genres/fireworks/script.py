"""Plays what it knows to fit, tells its neighbour of a card that fits, or discards its oldest."""

from evenhand import Bot


class Plain(Bot):
    def choose(self, view, actions):
        facts, other = view.facts, (view.seat + 1) % view.players
        heights, told = facts["heights"], facts["told"]
        by = {(a.kind, a.item, a.details[0]): a for a in actions}

        def fits(card):
            return card[1] != "?" and all(
                heights[c] + 1 == int(card[1]) for c in (heights if card[0] == "?" else card[0])
            )

        for place, card in enumerate(told[view.seat]):
            if fits(card):
                return by["play", None, place]
        for card, known in zip(facts["hands"][other], told[other], strict=False):
            if facts["hints"] and fits(card) and not fits(known):
                return by["hint", card[1] if known[1] == "?" else card[0], 1]
        if facts["hints"] == 8:
            return self.random.choice([a for a in actions if a.kind == "hint"])
        spent = [
            n
            for n, c in enumerate(told[view.seat])
            if c[1] != "?" and int(c[1]) <= heights.get(c[0], min(heights.values()))
        ]
        return by[
            "discard",
            None,
            (spent + [n for n, c in enumerate(told[view.seat]) if c == "??"] + [0])[0],
        ]
