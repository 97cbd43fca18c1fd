"""Keeps its commonest face or its run, and writes whatever beats that box's usual score by most."""

from game import BOXES, points

from evenhand import Bot

USUAL = dict(zip(BOXES, [2, 5, 8, 11, 14, 17, 20, 12, 18, 24, 24, 12, 24], strict=False))


class Usual(Bot):
    def choose(self, view, actions):
        dice, boxes = list(view.facts["dice"]), view.facts["open"][view.seat]
        best = max(boxes, key=lambda box: points(box, dice) - USUAL[box])
        write = next(a for a in actions if a.item == best)
        is_made = best in ("full house", "long run", "five alike") and points(best, dice)
        if not view.facts["left"] or is_made:
            return write
        face = max(dice, key=lambda f: (dice.count(f) + 0.9 * (BOXES[f - 1] in boxes), f))
        kept = (face,) * dice.count(face)
        for run in ((2, 3, 4, 5), (3, 4, 5, 6), (1, 2, 3, 4)):
            if set(run) <= set(dice) and ("long run" in boxes or "short run" in boxes):
                kept = run
        return next((a for a in actions if a.kind == "keep" and tuple(a.details[0]) == kept), write)
