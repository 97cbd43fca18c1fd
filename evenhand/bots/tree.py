"""The tree of a search: what each decision and each action has been found to be worth."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine.pile import zero_floats
from evenhand.engine.streams import Stream

# Of the rewards at a game's end, a win's is above this and a loss's below.
WON: Final = 0.25


def add_to(total: vec[float], values: vec[float]) -> None:
    for seat in range(len(values)):
        total[seat] += values[seat]


def sum_of(values: vec[float]) -> float:
    total = 0.0
    for value in values:
        total += value
    return total


@final
class Edge:
    """An action at a node, and where it has led."""

    def __init__(self, action: i64, rating: float, players: i64) -> None:
        self.action, self.rating = action, rating
        self.prior = 1.0
        self.tries = 0.0
        self.total = zero_floats(players)  # The sum of its futures.
        self.leads_to: dict[Node, int] = {}
        self.only: Node | None = None  # Where it must lead, if no luck or secret has a say.
        self.worth = zero_floats(players)
        self.is_proved = False
        self.results: vec[float] = vec[float]()  # At the root, that of each future.

    def reckon(self) -> None:
        """The mean of its own futures, and what better play gains at the nodes that they met.

        A node's worth will not do, since its decider may not see which action led there.
        """
        worth = self.total[:]
        for node, times in self.leads_to.items():
            if self.is_proved:
                self.worth = node.worth
                return
            for seat in range(len(worth)):
                worth[seat] += float(times) * (node.worth[seat] - node.total[seat] / node.visits)
        for seat in range(len(worth)):
            worth[seat] /= self.tries
        self.worth = worth

    def surely(self, seat: i64) -> float:
        """Its worth, less the doubt that is left."""
        return self.worth[seat] - (0.0 if self.is_proved else 1.0 / math.sqrt(self.tries))


@final
class Node:
    """Its edges are made when it is met for the second time, which most nodes never are."""

    def __init__(self, seat: i64, first: vec[float], legal: i64 = 0) -> None:
        self.seat, self.first, self.worth = seat, first, first
        self.legal = legal  # A digest of its actions.
        self.edges: list[Edge] = []
        self.visits = 0.0
        self.total = zero_floats(len(first))  # The sum of the futures that met it.
        self.proof: Edge | None = None

    def prove(self) -> None:
        """Where nothing is left to chance, one sure win settles it, as does knowing every end."""
        best, known = self.edges[0], 0
        for edge in self.edges:
            if edge.is_proved:
                if not known or edge.worth[self.seat] > best.worth[self.seat]:
                    best = edge
                known += 1
        is_settled = known == len(self.edges) or (known and best.worth[self.seat] > WON)
        self.proof = best if is_settled else None

    def reckon(self) -> None:
        """The best of several rough estimates flatters, so the most tried ones count instead."""
        if self.proof is not None:
            self.worth = self.proof.worth
            return
        worth, total = self.first[:], 1.0
        for edge in self.edges:
            is_lost = edge.is_proved and edge.worth[self.seat] < -WON
            weight = 0.0 if is_lost else edge.tries * edge.tries
            total += weight
            for seat in range(len(worth)):
                worth[seat] += weight * edge.worth[seat]
        for seat in range(len(worth)):
            worth[seat] /= total
        for edge in self.edges:  # The decider need never take less than what is sure.
            if edge.is_proved and edge.worth[self.seat] > worth[self.seat]:
                worth = edge.worth
        self.worth = worth

    def next_to_try(self, stream: Stream, is_certain: bool) -> Edge:
        """Where nothing is left to chance, an action that is proved has no more to show."""
        if self.proof is not None:
            return self.proof
        best, best_hope, doubt = self.edges[0], -1e18, math.log(self.visits + 2.0)
        for edge in self.edges:
            if is_certain and edge.is_proved:
                continue
            known = edge.worth if edge.tries else self.worth
            hope = known[self.seat] + edge.prior * math.sqrt(doubt / (edge.tries + 0.1))
            hope += 1e-9 * stream.uniform()
            if hope > best_hope:
                best, best_hope = edge, hope
        return best
