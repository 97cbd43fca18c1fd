"""`expert` and `search`: a tree search over information sets.

Each future starts from a fresh guess at what is hidden. A node is all that its decider knows, so
every seat chooses what is best for itself, and none on facts that it could not have. At the root,
every action meets the same guesses and the same luck, and the worse half is dropped at each stage.
"""

import math
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.bots.guides import Guide
from evenhand.bots.learned import ONE
from evenhand.bots.lookahead import shortlist
from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.pile import zero_floats
from evenhand.engine.state import State
from evenhand.engine.streams import Stream, scramble

DEEPEST: Final = 200
MOST_GUIDED: Final = 16
# A search that cannot afford so many futures for each action would learn too little.
FEWEST_FUTURES: Final = 4


def mix(key: i64, fact: i64) -> i64:
    """A 60-bit digest of the facts so far and one more."""
    low = scramble(key + scramble(fact) + (fact >> 32))
    return (((key >> 32) + scramble(low + 1)) & 0xFFFFFFF) << 32 | low


@final
class Edge:
    """An action at a node, and where it has led."""

    def __init__(self, action: i64, rating: float, players: i64) -> None:
        self.action, self.rating = action, rating
        self.prior = 0.0
        self.tries = 0.0
        self.settled = zero_floats(players)  # The sum of the futures that ended straight after it.
        self.leads_to: dict[Node, int] = {}
        self.worth = zero_floats(players)
        self.results: vec[float] = vec[float]()  # At the root, that of each future.

    def reckon(self) -> None:
        worth = self.settled[:]
        for node, times in self.leads_to.items():
            for seat in range(len(worth)):
                worth[seat] += float(times) * node.worth[seat]
        for seat in range(len(worth)):
            worth[seat] /= self.tries
        self.worth = worth


@final
class Node:
    """Its edges are made when it is met for the second time, which most nodes never are."""

    def __init__(self, seat: i64, first: vec[float]) -> None:
        self.seat, self.first, self.worth = seat, first, first
        self.edges: list[Edge] = []
        self.visits = 1.0

    def reckon(self) -> None:
        """The best of several rough estimates flatters, so the most tried ones count instead."""
        worth, total = self.first[:], 1.0
        for edge in self.edges:
            weight = edge.tries * edge.tries
            total += weight
            for seat in range(len(worth)):
                worth[seat] += weight * edge.worth[seat]
        for seat in range(len(worth)):
            worth[seat] /= total
        self.worth = worth

    def next_to_try(self, curiosity: float, stream: Stream) -> Edge:
        best, best_hope, doubt = self.edges[0], -1e18, math.log(self.visits + 1.0)
        for edge in self.edges:
            known = edge.worth if edge.tries else self.worth
            hope = known[self.seat] + curiosity * edge.prior * math.sqrt(doubt / (edge.tries + 0.1))
            hope += 1e-9 * stream.uniform()
            if hope > best_hope:
                best, best_hope = edge, hope
        return best


@final
class SearchBot(Bot):
    """`budget` is in imagined moves or, unless `counts_moves`, in futures."""

    def __init__(self, guide: Guide, budget: i64, counts_moves: bool, noise: float) -> None:
        super().__init__()
        self.guide, self.budget, self.counts_moves, self.noise = guide, budget, counts_moves, noise
        self.scratch = Actions()
        self.nodes: dict[int, Node] = {}
        self.futures: i64 = 0
        self.length: i64 = 1  # What a future cost, at the last search.
        self.curiosity = 1.0
        # The guide's ratings count as so many futures, in each of which a rating of 1 gained
        # this share of the futures' spread.
        self.trust, self.gain_of_a_rating = 6.0, 0.15
        self.bias = 0.0
        self.kept = 2

    def sit_down(self, stream: Stream) -> None:
        super().sit_down(stream)
        self.length = 1

    def edges(self, state: State, actions: Actions, banned: i64) -> list[Edge]:
        policy = self.guide.policy
        policy.shortlist(state, actions, banned, self.stream)
        policy.weigh(state, 0)
        edges = [
            Edge(policy.actions[n], float(policy.ratings[n]) / ONE, state.players)
            for n in range(policy.count)
        ]
        top = max([edge.rating for edge in edges])
        for edge in edges:  # A flatter belief than the guide's, so that it can be shown wrong.
            edge.prior = 1.0 / (1.0 + 0.5 * (top - edge.rating) * (1.0 + top - edge.rating))
        return edges

    def information_set(self, future: State, depth: i64) -> i64:
        """With the depth, so that the tree has no loop. The sums make light of order."""
        observer, seen, legal = self.guide.policy.observer, i64(0), i64(0)
        observer.look(future)
        for place in range(observer.position.count):
            entry = observer.position.entries[place]
            seen = (seen + mix(entry >> 32, entry & 0xFFFFFFFF)) & 0xFFFFFFFFFFFFFFF
        for index in range(self.scratch.count):
            legal = (legal + mix(1, self.scratch.at(index))) & 0xFFFFFFFFFFFFFFF
        return mix(mix(seen, legal), depth)

    def imagine(self, future: State, edge: Edge, seed: i64) -> float:
        """Follow the tree to its edge, have the guide judge the rest, and mark what came of it."""
        guide, actions, key = self.guide, self.scratch, i64(-1)
        edges, nodes = [edge], list[Node]()
        future.carry_out(edge.action)
        for depth in range(i64(DEEPEST)):
            guide.moves += 1
            if future.over:
                break
            banned = self.banned if future.seat == guide.seat else i64(0)
            future.fill(actions)
            actions.drop_kinds(banned)
            if actions.count == 1:
                future.carry_out(actions.at(0))
                continue
            found = self.information_set(future, depth)
            node = self.nodes.get(found)
            if node is None:
                key = found
                break
            node.edges = node.edges or self.edges(future, actions, banned)
            nodes.append(node)
            edges.append(node.next_to_try(self.curiosity, self.stream))
            future.carry_out(edges[-1].action)
        decider = future.seat
        values = guide.judge(future, seed)
        if key >= 0:
            self.nodes[key] = Node(decider, values)
            nodes.append(self.nodes[key])
        else:
            for seat in range(len(values)):
                edges[-1].settled[seat] += values[seat]
        for place in range(len(edges) - 1, -1, -1):
            last = edges[place]
            if place < len(nodes):
                nodes[place].visits += 1.0
                nodes[place].reckon()
                last.leads_to[nodes[place]] = last.leads_to.get(nodes[place], 0) + 1
            last.tries += 1.0
            last.reckon()
        self.futures += 1
        return values[guide.seat]

    def spent(self) -> i64:
        return self.guide.moves if self.counts_moves else self.futures

    def ranked(self, running: list[Edge], seat: i64) -> list[Edge]:
        """By what the futures showed, with the guide's ratings for a prior belief."""
        futures, squares = len(running[0].results), 0.0
        count = float(futures)
        for edge in running[1:]:
            gaps = [edge.results[n] - running[0].results[n] for n in range(futures)]
            mean = sum(gaps) / count
            squares += sum([(gap - mean) * (gap - mean) for gap in gaps]) / max(count - 1.0, 1.0)
        spread = math.sqrt(squares / (len(running) - 1)) + 1e-6
        belief = self.trust * self.gain_of_a_rating * spread + count * self.bias
        scores = [
            (-count * edge.worth[seat] - belief * edge.rating, place)
            for place, edge in enumerate(running)
        ]
        return [running[place] for _, place in sorted(scores)]

    def candidates(self, state: State, actions: Actions) -> list[Edge]:
        """The best first."""
        policy = self.guide.policy
        if policy.adviser is None and policy.judge is None:
            offered = shortlist(state, actions, self.stream)
            edges = [Edge(action, 0.0, state.players) for action in offered]
            most = len(edges)
        else:
            edges, most = self.edges(state, actions, self.banned), MOST_GUIDED
        if self.counts_moves:
            most = max(min(most, int(self.budget // (FEWEST_FUTURES * self.length))), 1)
        for edge in edges:  # The small error breaks ties by chance.
            edge.rating += (self.noise + 1e-6) * self.stream.bell()
        order = sorted([(-edge.rating, place) for place, edge in enumerate(edges)])
        return [edges[place] for _, place in order[:most]]

    def choose(self, state: State, actions: Actions) -> i64:
        guide, seat = self.guide, state.seat
        guide.seat, guide.round, guide.banned = seat, state.round, self.banned
        running = self.candidates(state, actions)
        self.nodes, self.futures, guide.moves = {}, 0, 0
        while len(running) > 1:
            stages = (len(running) - 1).bit_length()
            until, passes = self.spent() + (self.budget - self.spent()) // stages, 0
            while self.spent() < until or passes < 1 + int(self.counts_moves):
                guess, seed = state.sample(seat, self.stream), self.stream.new_seed()
                for edge in running:
                    edge.results = append(edge.results, self.imagine(guess.clone(), edge, seed))
                passes += 1
            running = self.ranked(running, seat)[: (len(running) + 1) // 2]
        # Futures grow shorter as the end nears, so a bot that could not afford one tries again.
        self.length = guide.moves // self.futures if self.futures else self.length * 15 // 16
        self.length = max(self.length, i64(1))
        return running[0].action
