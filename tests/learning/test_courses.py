from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from msgspec import structs

from evenhand.bots.learned import ONE, LearnedBot
from evenhand.bots.network import Network
from evenhand.bots.observation import Observer
from evenhand.bots.perception import SHARP, Perception, rewards_for
from evenhand.bots.roster import BotSpec, make_bot
from evenhand.bots.selfplay import play_briefly
from evenhand.bots.uniform import RandomBot
from evenhand.cli.train import usual_tables
from evenhand.engine.actions import Actions
from evenhand.engine.conformance import check_fair_play
from evenhand.engine.play import decide, seat_bots
from evenhand.games import open_game
from evenhand.history import History, Lesson, Match, read_history
from evenhand.lab import game_names
from evenhand.learning import rollouts
from evenhand.learning.checkpoints import FINISHED
from evenhand.learning.config import BY_ESTIMATES
from evenhand.learning.rollouts import Worker
from evenhand.learning.survey import config_for
from evenhand.learning.tables import nearest, new_history
from evenhand.learning.train import train
from evenhand.learning.trainer import Trainer
from tests.driving import write
from tests.learning.games import NOUGHTS, PICKS, PICKS_CARDS, POKER, SHY_PICKS, THROWS

WORST = """
from evenhand import Bot

class Worst(Bot):
    def choose(self, view, actions):
        return min(actions, key=lambda action: action.component.points)
"""
ODD = """
import enum
from collections import deque
from dataclasses import dataclass
import numpy as np
from evenhand import Game, Hidden

class Side(enum.Enum):
    LEFT = 1

@dataclass(frozen=True, slots=True)
class Card:
    rank: int
    suit: str

class Player:
    def __init__(self, game, hand):
        self.game, self.hand, self.me = game, hand, self

class Odd(Game):
    actions = ["play"]
    hidden = [Hidden("deck", hands="hands")]

    def set_up(self):
        self.deck = [Card(n, suit) for n in range(6) for suit in "ab"]
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop() for _ in range(3)] for _ in range(2)]
        self.people, self.pile = [Player(self, hand) for hand in self.hands], self.deck
        self.things = [Side.LEFT, {(1, 2): 10**30}, {3}, deque([1.5]), np.ones(2), np.nan, b"x"]

    def legal_actions(self):
        return [("play", card) for card in self.hands[self.seat]]

    def apply(self, action):
        self.hands[self.seat].remove(action[1])
        self.change("score", action[1].rank * self.round)
        self.next_seat() if any(self.hands) else self.finish()
"""


def course(file, target, games, cores=1, tell=lambda *_: None, **changes):
    game = open_game(file)
    tables = usual_tables(game)
    history = new_history(game.name, tables, game.words.actions, games)
    config = replace(
        config_for(tables, history, games, None), **{"rival": None, "networks": 1} | changes
    )
    train(config, target, cores, tell)
    return target


def picks_in(folder, cards=PICKS_CARDS):
    write(folder / "cards.csv", cards)
    return write(folder / "picks.py", PICKS)


def choices(file, network, deals=200, **settings):
    """The opening position of each deal, and what the bot does there."""
    game = open_game(file)
    ruleset = game.ruleset(game.setup(2))
    bot = make_bot(game, ruleset, BotSpec("learned", network=network, **settings))
    for seed in range(deals):
        seat_bots([bot], seed)
        state = ruleset.start(seed)
        yield state.position, ruleset.authored(decide(state, bot, Actions()))[1]


def share_of_best(file, network, best=max, **settings):
    found = list(choices(file, network, **settings))
    return sum(card.points == best(c.points for c in at.row) for at, card in found) / len(found)


@pytest.fixture(scope="module")
def network(made_once):
    folder = made_once("picks", lambda path: course(picks_in(path), path / "network.npz", 4000))
    return folder / "network.npz"


def test_it_learns_to_take_the_best_card_and_noise_makes_it_err(tmp_path, network):
    assert share_of_best(picks_in(tmp_path), network) > 0.85
    assert share_of_best(picks_in(tmp_path), network, noise=100) < 0.55


def test_it_mixes_its_opening_among_actions_that_it_rates_near_the_best(tmp_path):
    game = open_game(write(tmp_path / "throws.py", THROWS))
    ruleset = game.ruleset(game.setup(2))
    policy = Perception.of(game, ruleset).policy(None, History())
    policy.handicaps[1], policy.handicaps[2] = ONE, 3 * ONE
    bot, state, first, second = LearnedBot(policy, 4, 0.0, 1), ruleset.start(0), [], []
    for seed in range(2000):
        seat_bots([bot], seed)
        first.append(decide(state, bot, Actions()))
        second.append(decide(state, bot, Actions()))
    _, near, far = state.legal_actions()
    assert first.count(near) / 2000 == pytest.approx(1 / (1 + np.exp(1)), abs=0.03)
    assert second.count(near) / 2000 == pytest.approx(1 / (1 + np.exp(4)), abs=0.01)
    assert far not in first + second


def test_it_judges_cards_that_it_never_saw_by_their_columns(tmp_path, network):
    assert share_of_best(picks_in(tmp_path, PICKS_CARDS.replace("Card", "New")), network) > 0.75


def test_it_can_begin_by_imitating_a_designers_bot(tmp_path):
    def stop_at_the_second_lesson(*_):
        if (tmp_path / "n.lessons/0/1.npz").exists():
            raise KeyboardInterrupt

    teacher, file = BotSpec(str(write(tmp_path / "worst.py", WORST))), picks_in(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        course(file, tmp_path / "n.npz", 6000, 1, stop_at_the_second_lesson, teacher=teacher)
    assert share_of_best(file, tmp_path / "n.lessons/0/1.npz", min) > 0.55  # Chance gives 0.39.


def test_a_bot_crippled_on_purpose_is_caught_with_no_script(tmp_path, network):
    file = picks_in(tmp_path)
    crippled = course(write(tmp_path / "shy.py", SHY_PICKS), tmp_path / "shy.npz", 2000)
    tables = usual_tables(open_game(file))
    play = partial(map, Worker(tables).do)
    trainer = Trainer(config_for(tables, History(), 1, None), 0, tmp_path, play, 1, lambda *_: None)

    def weaknesses(file):
        one = Network.read(file)
        one.history = structs.replace(one.history, levelled_off=True)
        return trainer.tested(one, BotSpec("search")).weaknesses

    assert "greedy" in weaknesses(crippled)
    assert not weaknesses(network)


@pytest.mark.parametrize(("gains", "idle"), [("--", 2), ("--+", 1), ("++-", 1), ("-+-+-+", 0)])
def test_a_lesson_that_gains_makes_up_for_an_earlier_one_that_did_not(gains, idle):
    lessons = [Lesson(1, 1, Match(), sign == "+") for sign in gains]
    assert History(lessons=lessons).idle_lessons == idle


@pytest.mark.parametrize("lead_spread", [100.0, 1.0, 0.001])
def test_no_lead_is_worth_more_than_a_win(tmp_path, lead_spread):
    game = open_game(picks_in(tmp_path))
    rewards = rewards_for(History(slope=BY_ESTIMATES.slope, lead_spread=lead_spread))
    for seed in range(20):
        state = game.ruleset(game.setup(2)).start(seed)
        play_briefly(state, [RandomBot(), RandomBot()], seed, 1000)
        worth = rewards.so_far(state, 0)
        assert abs(worth) <= 1
        assert np.sign(worth) == np.sign(state.merit(0) - state.merit(1))


def test_the_network_is_the_same_on_any_number_of_cores_and_after_a_kill(tmp_path):
    def kill(played, *_):
        if played > 150:
            raise KeyboardInterrupt

    file = picks_in(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        course(file, tmp_path / "killed.npz", 300, 1, kill, networks=2)
    again, whole = (
        course(file, tmp_path / "killed.npz", 300, networks=2),
        course(file, tmp_path / "n.npz", 300, 4, networks=2),
    )
    assert again.read_bytes() == whole.read_bytes()
    one, other = (Network.read(whole, number).weights["second"] for number in (0, 1))
    assert abs(np.corrcoef(one.ravel(), other.ravel())[0, 1]) < 0.1


def test_it_mixes_its_throws_and_stops_when_it_no_longer_gains(tmp_path):
    file = write(tmp_path / "throws.py", THROWS)
    network = course(file, tmp_path / "n.npz", 16_000)
    throws = Counter(throw for _, throw in choices(file, network, 600))
    assert all(0.2 < count / 600 < 0.47 for count in throws.values())
    assert read_history(network).levelled_off
    assert read_history(network).games < 15_000


@pytest.mark.parametrize(("is_a_showdown", "sharpness"), [(False, 1), (True, SHARP)])
def test_it_mixes_in_a_long_game_only_if_a_rival_could_read_it(tmp_path, is_a_showdown, sharpness):
    """Kuhn poker needs bluffs. If the higher card wins however they bet, it needs none."""
    folding = 'self.seat if self.bets.endswith("bc") else '
    rules = POKER.replace(folding, "") if is_a_showdown else POKER
    network = course(write(tmp_path / "poker.py", rules), tmp_path / "n.npz", 16_000)
    assert read_history(network).sharpness == sharpness


def test_any_attributes_will_do_and_no_other_name_for_a_hidden_list_gives_it_away(tmp_path):
    game = open_game(file := write(tmp_path / "odd.py", ODD))
    ruleset, network = game.ruleset(game.setup(2)), course(file, tmp_path / "n.npz", 400)
    for bot in (BotSpec("learned", network=network), BotSpec("expert", budget=30, network=network)):
        for seed in range(10):
            check_fair_play(ruleset, lambda bot=bot: make_bot(game, ruleset, bot), seed)


def test_an_edit_starts_from_the_earlier_network_and_another_game_does_not(tmp_path, network):
    def history(cards):
        game = open_game(picks_in(tmp_path, cards))
        return new_history(game.name, usual_tables(game), game.words.actions, 100)

    earlier = [(network, read_history(network))]
    assert nearest(history(PICKS_CARDS.replace("Card 3,3", "Card 3,7")), earlier)[0] == network
    assert nearest(history(PICKS_CARDS.replace("Card", "Tile")), earlier) is None


def test_a_clean_sweep_of_a_few_games_is_not_yet_proof():
    assert Match(games=2, gain=0.5, error=0.0, fair=0.5).side == 0
    assert Match(games=12, gain=0.5, error=0.0, fair=0.5).side == 1


def test_only_a_game_without_luck_has_its_openings_played_at_random(tmp_path):
    def wanders(file):
        return config_for(usual_tables(open_game(file)), History(), 100, None).wanders

    assert wanders(write(tmp_path / "noughts.py", NOUGHTS))
    assert not wanders(picks_in(tmp_path))


@pytest.mark.parametrize("name", game_names())
def test_a_shipped_network_knows_its_games_code(name):
    assert read_history((game := open_game(name)).network_files[0]).codes == [game.code]


@pytest.mark.parametrize("name", game_names())
def test_a_shipped_network_has_learnt_its_games_usual_tables(name):
    history = read_history((game := open_game(name)).network_files[0])
    assert {table.key for table in usual_tables(game)} == set(history.tables)


def test_forgetting_what_was_numbered_changes_nothing_that_is_learnt(tmp_path, monkeypatch):
    kept = course(picks_in(tmp_path), tmp_path / "kept.npz", 100)
    monkeypatch.setattr(rollouts, "MOST_NUMBERED", 0)
    assert (
        course(picks_in(tmp_path), tmp_path / "forgot.npz", 100).read_bytes() == kept.read_bytes()
    )


def test_a_games_own_log_adds_no_features(tmp_path):
    source = """
        from evenhand import Game

        class Chatty(Game):
            actions = ["go"]

            def set_up(self):
                self.log = []

            def legal_actions(self):
                return ["go"]

            def apply(self, action):
                self.log.append(f"The die shows {self.roll(10**6)}")
                self.finish() if len(self.log) == 30 else self.next_seat()
    """
    game = open_game(write(tmp_path / "g.py", source))
    observer, counts = Observer(ruleset := game.ruleset(game.setup(2))), []
    for seed in range(10, 13):
        state = ruleset.start(seed)
        while not state.over:
            observer.look(state, state.seat)
            state.carry_out(state.legal_actions()[0])
        counts.append(len(observer.position.names))
    assert len(set(counts)) == 1


@pytest.mark.parametrize(("games", "missed"), [(640, 0), (32, 28)])
def test_every_table_is_practised_or_else_counted(tmp_path, games, missed):
    game, met = open_game(picks_in(tmp_path)), set()
    tables = list(usual_tables(game))[:1] * 60
    config = config_for(tables, History(), games, None)
    room = Worker(tables[:1])

    def play(jobs):
        met.update(job.table for job in jobs if isinstance(job, rollouts.Rollout))
        return (room.do(replace(job, table=0)) for job in jobs)

    Trainer(replace(config, rival=None), 0, tmp_path, play, 1, lambda *_: None).run()
    assert 60 - len(met) == read_history(tmp_path / f"{FINISHED}.npz").unpractised == missed
