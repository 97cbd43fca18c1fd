"""Keeps the card that adds most now, with a little for a set that there is time to finish."""

from game import points

from evenhand import Bot

PROMISE = {"pair": 2.2, "trio": 2.6, "run": 1.0, "flag": 1.8}


class Collector(Bot):
    def choose(self, view, actions):
        kept = list(view.facts["kept"][view.seat])

        def worth(action):
            gain = points([*kept, action.item]) - points(kept)
            is_begun = action.item in kept
            hope = PROMISE.get(action.item, 0) * (1 + 0.5 * is_begun) * (8 - len(kept)) / 7
            return gain + hope * (gain < 5)

        return max(actions, key=worth)
