import statistics
from collections import Counter

import pytest

from evenhand.bots.learned import LearnedBot
from evenhand.bots.rewards import Rewards
from evenhand.bots.roster import BotSpec, make_bot, pace_of
from evenhand.engine.actions import Actions, also_kind_of, kind_of
from evenhand.engine.conformance import check_fair_play
from evenhand.engine.log import SCORE
from evenhand.engine.play import Batch, decide, seat_bots
from evenhand.games import open_game
from evenhand.lab import game_names
from tests.driving import write
from tests.learning.games import NOUGHTS, PERFECT, THROWS
from tests.onefile.test_plugins import BIDS
from tests.sim.bots import optimal_pig

# Only one line of three steps opens the lock, and every other loses more than walking away.
LOCK = """
from evenhand import Game

class Lock(Game):
    cooperative = {cooperative}
    player_counts = [3]
    actions = ["leave", "turn"]

    def set_up(self):
        self.dial = []

    def legal_actions(self):
        return [("turn", n) for n in range(3)] + ([] if self.dial else [("leave",)])

    def apply(self, action):
        if action[0] == "leave":
            return self.finish("left")
        self.dial.append(action[1])
        if len(self.dial) == 3:
            opened = self.dial == [2, 0, 1]
            self.change("score", 5 if opened else -5)
            self.finish("opened" if opened else "jammed", won=opened)
"""


def seated(name, players, spec):
    box = open_game(str(name))
    game = box.ruleset(box.setup(players))
    return game, [make_bot(box, game, spec) for _ in range(players)]


def test_a_team_prefers_a_late_win_to_a_loss_with_any_score():
    game, _ = seated("guild_party", 3, BotSpec("random"))
    won, lost = game.start(1), game.start(1)
    won.round = 100
    won.finish("", True)
    lost.change(0, SCORE, 1000, 0)
    lost.finish("")
    rewards = Rewards(0.0, 1.0, 1.0, 1.0, 0.0)
    assert rewards.of(won)[0] > rewards.of(lost)[0]


@pytest.mark.parametrize("name", game_names())
def test_expert_overrules_its_guide_and_keeps_its_bans(name):
    """The ban falls on the kind that `standard` prefers to another kind least often."""
    game, bots = seated(name, 2, BotSpec("standard"))
    state, actions = game.start(1), Actions()
    preferred = Counter()
    while not state.over:
        action = decide(state, bots[state.seat], actions)
        if len({kind_of(other) for other in actions.as_list()}) > 1:
            preferred[kind_of(action)] += 1
        state.apply(action)
    kind = min(preferred, key=preferred.get)
    never = [list(game.words.actions)[kind]]
    game, bots = seated(name, 2, BotSpec("expert", never=never, budget=1000))
    guide = make_bot(open_game(name), game, BotSpec("standard", never=never))
    assert any(times_overruled(game, bots, guide, kind, seed) for seed in range(1, 7))


def times_overruled(game, bots, guide, kind, seed):
    """Plays one game, and checks that no bot takes the banned kind of action by choice."""
    seat_bots(bots, seed)
    state, actions, overruled = game.start(seed), Actions(), 0
    while not state.over:
        allowed = [a for a in state.legal_actions() if kind not in (kind_of(a), also_kind_of(a))]
        action = decide(state, bots[state.seat], actions)
        assert action in allowed or not allowed
        if actions.count > 1:
            favourite = guide.choose(state, actions)
            overruled += guide.rate(action) < guide.rate(favourite)
        state.apply(action)
    return overruled


@pytest.mark.parametrize("cooperative", [False, True])
def test_expert_plans_a_turn_of_several_steps_in_a_plug_in(tmp_path, cooperative):
    lock = write(tmp_path / "lock.py", LOCK.format(cooperative=cooperative))
    game, bots = seated(lock, 3, BotSpec("expert"))
    assert {Batch(game).play(seed, bots).end_reason for seed in range(5)} == {"opened"}
    game, bots = seated(lock, 3, BotSpec("expert", never=["turn"], budget=1))
    assert Batch(game).play(1, bots).end_reason == "left"


def test_expert_keeps_a_plug_ins_secrets(tmp_path):
    box = open_game(str(write(tmp_path / "bids.py", BIDS)))
    game = box.ruleset(box.setup(2))
    for seed in range(3):
        check_fair_play(game, lambda: make_bot(box, game, BotSpec("expert", budget=100)), seed)


def test_expert_never_loses_noughts_and_crosses_to_perfect_play(tmp_path):
    game, (expert, _) = seated(write(tmp_path / "noughts.py", NOUGHTS), 2, BotSpec("expert"))
    script = BotSpec(str(write(tmp_path / "perfect.py", PERFECT)))
    perfect = make_bot(open_game(tmp_path / "noughts.py"), game, script)
    assert {Batch(game).play(seed, [perfect, expert]).end_reason for seed in range(6)} == {"full"}


@pytest.mark.parametrize("square", [0, 3, 4])
def test_expert_solves_noughts_and_crosses_from_its_first_reply(tmp_path, square):
    """So no luck of the search can make it lose. The game is a draw, whatever the first mark."""
    game, (expert, _) = seated(write(tmp_path / "noughts.py", NOUGHTS), 2, BotSpec("expert"))
    state = game.start(1)
    state.apply(state.legal_actions()[square])
    decide(state, expert, Actions())
    assert expert.futures < expert.budget_without_luck


def test_the_rivals_that_expert_imagines_cannot_see_its_secret(tmp_path):
    """A rival who saw the throw would always beat it, and one who cannot wins a third."""
    game, (expert, _) = seated(write(tmp_path / "throws.py", THROWS), 2, BotSpec("expert"))
    decide(game.start(1), expert, Actions())
    assert max(node.worth[1] for node in expert.nodes.values()) < 0.3  # A win is worth over 0.5.


def test_a_larger_budget_is_given_smaller_shards():
    box = open_game("london")
    paces = [pace_of(box, BotSpec("expert", budget=budget)) for budget in (1, 2000, 200_000)]
    assert box.pace >= paces[0] > paces[1] > paces[2] > 0


def test_the_best_play_of_pig_is_the_published_one():
    """Neller and Presser give the first player 53.06%."""
    roll, _ = optimal_pig.chances()
    assert roll[0, 0, 0] == pytest.approx(0.5306, abs=5e-5)


@pytest.mark.slow
def test_expert_holds_its_own_against_the_best_play_of_pig(tmp_path):
    results = optimal_pig.against_best_play(*optimal_pig.seated(tmp_path, "expert"), 8)
    assert statistics.fmean(chance for _, chance in results) >= 0.45


def test_expert_proves_a_win_in_three_and_stops_searching(tmp_path):
    """With the top corners against the squares 1 and 3, only 4 or 8 makes two threats."""
    game, (expert, _) = seated(write(tmp_path / "noughts.py", NOUGHTS), 2, BotSpec("expert"))
    state = game.start(1)
    for square in (0, 1, 2, 3):
        state.apply(next(a for a in state.legal_actions() if game.authored(a)[1] == square))
    assert game.authored(decide(state, expert, Actions()))[1] in (4, 8)
    assert expert.futures < expert.budget


def test_a_team_that_imagines_its_round_loses_far_less_than_its_network_alone():
    game = open_game("guild_party")
    ruleset = game.ruleset(game.setup(2, {"difficulty": 6}))
    planners = [make_bot(game, ruleset, BotSpec("learned")) for _ in range(2)]
    plain = [LearnedBot(bot.guide.policy, bot.sharpness, 0.0) for bot in planners]
    wins = [sum(Batch(ruleset).play(n, bots).won for n in range(80)) for bots in (planners, plain)]
    assert wins[0] > wins[1] + 10
