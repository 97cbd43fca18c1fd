"""Buys the best mine that it can, or else gathers gems for the one that is best for its wait."""

from game import GEMS, price

from evenhand import Bot


class Miner(Bot):
    def choose(self, view, actions):
        gems, mines = view.facts["gems"][view.seat], view.facts["mines"][view.seat]
        buys = [action for action in actions if action.kind == "buy"]
        if buys:
            return max(buys, key=lambda a: (a.component.points, -mines[a.component.gives]))

        def lacking(card):
            return {gem: max(count - gems[gem], 0) for gem, count in price(card, mines).items()}

        aim = lacking(min(view.facts["market"], key=lambda c: sum(lacking(c).values()) - c.points))

        def help_of(action):
            taken = list(action.details[0]) if action.kind == "three" else [action.item] * 2
            return sum(min(taken.count(gem), aim[gem]) for gem in GEMS), len(taken)

        return max((a for a in actions if a.kind != "sweep"), key=help_of, default="sweep")
