"""The quest-phase solver, against brute force on small boards."""

import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine.actions import Actions
from evenhand.engine.play import decide
from sim.guild_party import stats
from sim.guild_party.forces import Forces
from sim.guild_party.solver import Solver
from tests.sim.guild_party.scenes import Scene, adventurer, bots, quest

STATS = ("str", "int", "agi", "armor")
NEEDS = ("str", "int", "agi", "damage")
FEE_VALUE = 7
FOUR = st.tuples(*[st.integers(0, 4000)] * 4)


@given(FOUR, FOUR)
def test_packed_stats_agree_with_plain_arithmetic(have, need):
    packed, needed = stats.pack(*have), stats.pack(*need)
    gaps = [max(wanted - held, 0) for held, wanted in zip(have, need, strict=True)]
    assert stats.shortfall(packed, needed) == stats.pack(*gaps)
    assert stats.meets(packed, needed) == (not any(gaps))
    assert stats.points(packed) == sum(have)


class Board:
    """A random quest phase, both as plain records and as a scene."""

    def __init__(self, seed):
        dice = random.Random(seed)
        self.players = 1 + seed % 3
        seats = range(self.players)

        def numbers(names, choices):
            return {name: dice.choice(choices) for name in names} | {"class": "tank"}

        self.quests = [
            quest(
                f"Q{n}", requires=dice.choice(["", "", "arcana"]), **numbers(NEEDS, [0, 0, 1, 2, 4])
            )
            for n in range(3)
        ]
        self.values = [(dice.randint(10, 60), dice.choice([0, 5, 20])) for _ in self.quests]
        master = numbers(STATS, [0, 1, 2])
        cards = [
            adventurer(
                f"A{n}",
                skills=dice.choice(["", "arcana"]),
                ability=dice.choice(["", "", "", "quest: quest for free"]),
                **numbers(STATS, [0, 1, 2, 3]),
            )
            for n in range(6 - self.players)
        ]
        sword = quest("Sword", loot="quest: gain 2 str", rarity="rare")
        self.scene = Scene(
            self.players, cards, [*self.quests, sword], master, winnable=True, starting_commons=3
        )
        state, box = self.scene.state, self.scene.game.box
        self.units = [(seat, "master", master) for seat in seats]
        for card in cards:
            seat, extra = dice.choice(seats), dice.random()
            if extra < 0.12:
                state.guilds[seat].admit(box.masters[0])
                self.units.append((seat, "master", master))
            elif extra < 0.24:
                state.guilds[seat].admit(box.quests[3].loot)
                self.units.append((seat, "loot", {"str": 2}))
            else:
                self.scene.hire(card["name"], seat=seat)
                self.units.append((seat, "member", card))
        self.silver = [dice.randint(0, 4) for _ in seats]
        self.extras = [dice.randint(0, 2) for _ in seats]
        for seat in seats:
            state.change(seat, 1, self.silver[seat] - 4, 0)
            state.guilds[seat].extra_parties = self.extras[seat]

    def outcome(self, posts):
        """The value and the quests done if each unit goes to its post, or None if illegal."""
        fees, extras, value, done = [0] * self.players, [0] * self.players, 0, 0
        for number, card in enumerate(self.quests):
            team = [unit for unit, post in zip(self.units, posts, strict=True) if post == number]
            if not team:
                continue
            for have, need in zip(STATS, NEEDS, strict=True):
                if sum(cells.get(have, 0) for _, _, cells in team) < card[need]:
                    return None
            if card["requires"] and not any(cells.get("skills") for _, _, cells in team):
                return None
            led = {seat for seat, role, _ in team if role == "master"}
            if any(role == "loot" and seat not in led for seat, role, _ in team):
                return None
            for seat in {seat for seat, _, _ in team} - led:
                extras[seat] += 1
            for seat, role, cells in team:
                fees[seat] += role == "member" and not cells["ability"]
            value += self.values[number][0] + (self.values[number][1] if led else 0)
            done += 1
        spent = zip(fees + extras, self.silver + self.extras, strict=True)
        if any(used > held for used, held in spent):
            return None
        return value - FEE_VALUE * sum(fees), done

    def brute_force(self):
        ways = product([None, 0, 1, 2], repeat=len(self.units))
        return [outcome for outcome in map(self.outcome, ways) if outcome]

    def solve(self, effort):
        """The solver's claim, what its answer is really worth, and whether it is proven."""
        state, forces = self.scene.state, Forces(self.players)
        forces.read(state, True)
        solver = Solver(forces, effort)
        solver.begin(0b111)
        solver.teams.fee_value = FEE_VALUE
        values, exp_values = solver.value, solver.exp_value
        for post in range(3):
            values[post], exp_values[post] = self.values[state.board.items[post]]
        for seat in range(self.players):
            solver.enlist(seat, self.silver[seat], self.extras[seat])
        solver.solve(state, 0)
        chosen, posts = solver.chosen, [None] * len(self.units)
        for team, unit in product(range(chosen.count), range(forces.count)):
            if chosen.units[team] >> unit & 1:
                own = [n for n, (seat, _, _) in enumerate(self.units) if seat == forces.seat[unit]]
                assert posts[own[forces.place[unit]]] is None
                posts[own[forces.place[unit]]] = state.board.items[chosen.post[team]]
        claim = sum(chosen.value[team] for team in range(chosen.count))
        return claim, self.outcome(posts)[0], solver.is_proven


@pytest.mark.parametrize("seed", range(120))
def test_the_solver_matches_brute_force_and_the_bots_win_whenever_they_can(seed):
    board = Board(seed)
    outcomes = board.brute_force()
    best = max(value for value, _ in outcomes)
    assert board.solve(10**6) == (best, best, True)

    claim, worth, is_proven = board.solve(1)
    assert claim == worth <= best
    assert worth == best or not is_proven

    state, team = board.scene.to_quests().state, bots(board.scene.game)
    while state.round == 1 and not state.over:
        state.apply(decide(state, team[state.seat], Actions()))
        assert not state.called_off
    assert state.won == any(done == 3 for _, done in outcomes)
