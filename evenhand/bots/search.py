"""Every bot that looks ahead: a tree search over information sets.

Each future starts from a fresh guess at what is hidden. A node is all that its decider knows, so
every seat chooses what is best for itself, and none on facts that it could not have. At the root,
every action meets the same guesses and the same luck, and the worse half is dropped at each stage.
Where there is no luck, none is dropped, and wins and losses are proved.

`expert` and `search` grow the tree. In a game with no bot of its own, `novice` and a `standard`
with weights keep to its root, which is far quicker.
"""

import math
from typing import Final, final

from librt.vecs import append
from mypy_extensions import i64

from evenhand.bots.guides import Guide
from evenhand.bots.learned import ONE, Policy
from evenhand.bots.playouts import shortlist
from evenhand.bots.tree import Edge, Node, add_to, sum_of
from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.pile import zero_floats
from evenhand.engine.state import State
from evenhand.engine.streams import Stream, scramble

DEEPEST: Final = 200
MOST_GUIDED: Final = 16
COST_OF_A_COPY: Final = 5  # In moves.
# A search that cannot afford so many futures for each action would learn too little.
FEWEST_FUTURES: Final = 4
# The guide's ratings count as so many futures, in each of which a rating of 1 gained this share of
# the futures' spread.
TRUST: Final = 6.0
GAIN_OF_A_RATING: Final = 0.15
# In a stalemate, full thought at every turn would take hours. So after so many choices in a row at
# which no future differed, a search with no tree gives it to few.
AIMLESS: Final = 25
FULL_THOUGHTS_APART: Final = 200


def mix(key: i64, fact: i64) -> i64:
    """A 60-bit digest of the facts so far and one more."""
    low = scramble(key + scramble(fact) + (fact >> 32))
    return (((key >> 32) + scramble(low + 1)) & 0xFFFFFFF) << 32 | low


def digest_of(actions: Actions) -> i64:
    legal: i64 = 0
    for index in range(actions.count):
        legal = (legal + mix(1, actions.at(index))) & 0xFFFFFFFFFFFFFFF
    return legal


@final
class SearchBot(Bot):
    """`budget` is in imagined moves or, unless `counts_moves`, in futures.

    With no `policy` it grows no tree, and has the whole budget for each stage.
    """

    def __init__(
        self, guide: Guide, policy: Policy | None, budget: i64, counts_moves: bool, noise: float
    ) -> None:
        super().__init__()
        self.guide, self.policy, self.horizon = guide, policy, guide.horizon
        self.budget, self.counts_moves, self.noise = budget, counts_moves, noise
        self.aimless: i64 = 0
        self.budget_without_luck = budget
        self.scratch = Actions()
        self.nodes: dict[int, Node] = {}
        self.futures: i64 = 0
        self.length: i64 = 1  # What a future cost, at the last search.
        self.is_certain = True  # Whether every action has so far had but one result.

    def sit_down(self, stream: Stream) -> None:
        super().sit_down(stream)
        self.length, self.imagined, self.aimless = 1, 0, 0

    def edges(self, policy: Policy, state: State, actions: Actions, banned: i64) -> list[Edge]:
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

    def information_set(self, policy: Policy, future: State, legal: i64, depth: i64) -> i64:
        """With the depth, so that the tree has no loop. The sums make light of order."""
        observer = policy.observer
        observer.look(future, future.seat)
        seen = i64(observer.walker.digest & 0xFFFFFFFFFFFFFFF)
        for place in range(observer.position.count):
            entry = observer.position.entries[place]
            seen = (seen + mix(entry >> 32, entry & 0xFFFFFFFF)) & 0xFFFFFFFFFFFFFFF
        return mix(mix(seen, legal), depth)

    def imagine(self, future: State, edge: Edge, seed: i64) -> float:
        """Follow the tree to its edge, have the guide judge the rest, and mark what came of it."""
        guide, policy, actions, key = self.guide, self.policy, self.scratch, i64(-1)
        future.carry_out(edge.action)
        self.futures += 1
        if policy is None:
            return guide.judge(future, seed)[guide.seat]
        edges, nodes, moves = [edge], list[Node](), guide.moves
        legal, is_foregone = i64(0), False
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
            legal, is_foregone, node = digest_of(actions), future.is_foregone(), edges[-1].only
            if node is None or not is_foregone or node.legal != legal:
                found = self.information_set(policy, future, legal, depth)
                node = self.nodes.get(found)
                if node is None:
                    key = found
                    break
                edges[-1].only = node if is_foregone else None
            node.edges = node.edges or self.edges(policy, future, actions, banned)
            nodes.append(node)
            edges.append(node.next_to_try(self.stream, self.is_certain))
            future.carry_out(edges[-1].action)
        decider, is_proved = future.seat, future.over
        values = guide.judge(future, seed)
        self.imagined += COST_OF_A_COPY + guide.moves - moves
        if key >= 0:
            self.nodes[key] = leaf = Node(decider, values, legal)
            edges[-1].only = leaf if is_foregone else None
            nodes.append(leaf)
        elif edges[-1].tries:
            for seat in range(len(values)):
                self.is_certain &= abs(edges[-1].worth[seat] - values[seat]) <= 1e-9
        for place in range(len(edges) - 1, -1, -1):
            last = edges[place]
            if place < len(nodes):
                below = nodes[place]
                below.visits += 1.0
                add_to(below.total, values)
                if below.edges:
                    below.prove()
                below.reckon()
                last.leads_to[below] = times = last.leads_to.get(below, 0) + 1
                self.is_certain &= times > last.tries
                is_proved = below.proof is not None
            last.tries += 1.0
            add_to(last.total, values)
            last.is_proved = is_proved and self.is_certain
            last.reckon()
        return values[guide.seat]

    def spent(self) -> i64:
        return self.guide.moves if self.counts_moves else self.futures

    def belief(self, running: list[Edge]) -> float:
        """What a rating of 1 counts for, beside the sum of an action's futures."""
        futures, squares = len(running[0].results), 0.0
        count = float(futures)
        for edge in running[1:]:
            gaps = [edge.results[n] - running[0].results[n] for n in range(futures)]
            mean = sum(gaps) / count
            squares += sum([(gap - mean) * (gap - mean) for gap in gaps]) / max(count - 1.0, 1.0)
        spread = math.sqrt(squares / (len(running) - 1)) + 1e-6
        return TRUST * GAIN_OF_A_RATING * spread + count * self.guide.conviction

    def ranked(self, running: list[Edge], seat: i64) -> list[Edge]:
        """By what the futures showed, with the guide's ratings for a prior belief."""
        count, scores = float(len(running[0].results)), list[tuple[float, int]]()
        belief = count if self.policy is None else self.belief(running)
        for place, edge in enumerate(running):
            total = count * edge.worth[seat] if edge.tries else sum_of(edge.results)
            scores.append((-total - belief * edge.rating, place))
        return [running[place] for _, place in sorted(scores)]

    def candidates(self, state: State, actions: Actions) -> list[Edge]:
        """The best first."""
        policy = self.policy
        if policy is None or (policy.adviser is None and policy.judge is None):
            offered = shortlist(state, actions, self.stream)
            edges = [Edge(action, 0.0, state.players) for action in offered]
            most = len(edges)
        else:
            edges, most = self.edges(policy, state, actions, self.banned), MOST_GUIDED
        if self.counts_moves:
            most = max(min(most, int(self.budget // (FEWEST_FUTURES * self.length))), 1)
        for edge in edges:  # The small error breaks ties by chance.
            edge.rating += (self.noise + 1e-6) * self.stream.bell()
        order = sorted([(-edge.rating, place) for place, edge in enumerate(edges)])
        return [edges[place] for _, place in order[:most]]

    def solve(self, state: State, edges: list[Edge]) -> i64:
        """With no luck to share out, no action is dropped, since the best may yet be refuted."""
        root = Node(state.seat, zero_floats(state.players))
        root.edges, root.visits = edges, float(self.futures - 1)
        root.prove()
        while self.futures < self.budget_without_luck and not (root.proof and self.is_certain):
            edge = root.next_to_try(self.stream, self.is_certain)
            self.imagine(state.sample(state.seat, self.stream), edge, self.stream.new_seed())
            root.visits += 1.0
            root.prove()
        marks = [(edge.surely(state.seat), place) for place, edge in enumerate(edges)]
        return edges[max(marks)[1]].action

    def stage_ends(self, running: i64, is_hasty: bool) -> i64:
        """What it may have spent by the end of a stage with so many actions."""
        if self.policy is None:
            return self.futures + (i64(0) if is_hasty else self.budget - self.budget % running)
        return self.spent() + (self.budget - self.spent()) // (int(running) - 1).bit_length()

    def choose(self, state: State, actions: Actions) -> i64:
        guide, seat = self.guide, state.seat
        guide.seat, guide.round, guide.banned = seat, state.round, self.banned
        running = self.candidates(state, actions)
        is_hasty = self.aimless > AIMLESS and self.aimless % FULL_THOUGHTS_APART > 0
        guide.horizon = i64(1) if is_hasty else self.horizon
        self.is_certain = self.policy is not None
        self.nodes, self.futures, guide.moves = {}, 0, 0
        first, is_aimless = running[0], self.policy is None
        while len(running) > 1:
            until, passes = self.stage_ends(len(running), is_hasty), 0
            while self.spent() < until or passes < 1 + int(self.counts_moves):
                guess, seed = state.sample(seat, self.stream), self.stream.new_seed()
                if self.policy is None:
                    guess.forget()
                for edge in running:
                    future = guess if edge is running[-1] else guess.clone()
                    edge.results = append(edge.results, result := self.imagine(future, edge, seed))
                    is_aimless = is_aimless and result == first.results[0]
                passes += 1
            if self.is_certain and passes > 1 and not self.counts_moves:
                return self.solve(state, running)
            running = self.ranked(running, seat)[: (len(running) + 1) // 2]
        self.aimless = self.aimless + 1 if is_aimless else i64(0)
        # Futures grow shorter as the end nears, so a bot that could not afford one tries again.
        self.length = guide.moves // self.futures if self.futures else self.length * 15 // 16
        self.length = max(self.length, i64(1))
        return running[0].action
