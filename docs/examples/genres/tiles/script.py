"""Takes what fills its lines best right now, and minds the floor."""

from game import FLOOR, column_of, gain

from evenhand import Bot


class Greedy(Bot):
    def choose(self, view, actions):
        facts = view.facts
        wall, lines, floor = (facts[name][view.seat] for name in ("walls", "lines", "floors"))

        def worth(action):
            pile, row = action.details
            count = list(facts["piles"][pile]).count(action.item)
            room = row + 1 - len(lines[row]) if row < 5 else 0
            placed = min(count, room)
            dropped = count - placed + (pile == 0 and facts["starter"] is None)
            value = FLOOR[min(floor, 7)] - FLOOR[min(floor + dropped, 7)] + 0.3 * placed
            if placed:
                value += gain(wall, row, column_of(row, action.item)) * (
                    1 if placed == room else 0.5 * placed / (row + 1)
                )
            return value

        return max(actions, key=worth)
