"""Takes a card once its chips nearly pay for it, and sooner when it is short of them."""

from game import penalty

from evenhand import Bot


class Patient(Bot):
    def choose(self, view, actions):
        own = list(view.facts["taken"][view.seat])
        cost = penalty([*own, view.facts["card"]]) - penalty(own)
        worth_of_a_chip = 2 if view.total("chips") > 4 else 3
        return "take" if cost <= worth_of_a_chip * view.facts["pot"] else "refuse"
