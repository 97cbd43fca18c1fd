"""Wins a trick as cheaply as it can, or throws its lowest card. It leads high, and keeps trumps."""

from game import RANKS, strength

from evenhand import Bot


class Thrifty(Bot):
    def choose(self, view, actions):
        trick = list(view.facts["trick"])
        if not trick:
            return max(actions, key=lambda a: (a.item[1] != "S", RANKS.index(a.item[0])))
        best = max(strength(card, trick[0][1]) for card in trick)
        winners = [action for action in actions if strength(action.item, trick[0][1]) > best]
        return min(winners or actions, key=lambda a: (a.item[1] == "S", RANKS.index(a.item[0])))
