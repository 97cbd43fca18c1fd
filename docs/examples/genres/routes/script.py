"""Builds the shortest way between its two towns, and then the longest routes that are left."""

from game import ROUTES

from evenhand import Bot


class Builder(Bot):
    def choose(self, view, actions):
        owners, hand = view.facts["owners"], list(view.facts["hands"][view.seat])
        start, goal = view.facts["tickets"][view.seat]
        ways = {start: (0, [])}
        for _ in range(12):
            for n, (a, b, _, length) in enumerate(ROUTES):
                for here, there in ((a, b), (b, a)) if owners[n] in (None, view.seat) else ():
                    if here in ways:
                        cost, way = ways[here]
                        way = (cost, way) if owners[n] is not None else (cost + length, [*way, n])
                        ways[there] = min(ways.get(there, way), way)
        free = [
            n for n, x in enumerate(ROUTES) if owners[n] is None and x[3] <= view.total("trains")
        ]
        wanted = [n for n in ways.get(goal, (0, []))[1] if n in free]
        wanted = wanted or sorted(free, key=lambda n: -ROUTES[n][3])[:3]
        claims = [a for a in actions if a.kind == "claim" and a.details[0] in wanted]
        if claims:
            return max(claims, key=lambda action: ROUTES[action.details[0]][3])
        colours = {ROUTES[n][2] for n in wanted if hand.count(ROUTES[n][2]) < ROUTES[n][3]}
        takes = [a for a in actions if a.kind == "take" and a.item in colours]
        return max(takes, key=lambda action: hand.count(action.item), default="draw")
