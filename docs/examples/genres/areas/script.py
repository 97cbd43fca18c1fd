"""Takes the lead where that swings most points, with as few cubes as will do."""

from evenhand import Bot


class Swing(Bot):
    def choose(self, view, actions):
        cubes, worth = view.facts["cubes"], view.facts["worth"]

        def swing(action):
            area, count = action.item, action.details[0]
            rivals = max(own[area] for seat, own in enumerate(cubes) if seat != view.seat)
            lead = cubes[view.seat][area] - rivals
            before, after = ((x > 0) - (x < 0) for x in (lead, lead + count))
            return worth[area] * (after - before) - 0.1 * count

        return max(actions, key=swing)
