"""The laws of the engine, checked on every shipped game."""

import gc
import hashlib
import os
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from evenhand import builds
from evenhand.bots.roster import BotSpec, make_bot, styles
from evenhand.engine.actions import Actions
from evenhand.engine.conformance import check_fair_play, check_game
from evenhand.engine.play import Batch, play_out, seat_bots
from evenhand.engine.state import State
from evenhand.engine.streams import Stream, deal_seed
from evenhand.engine.transcript import events, tell
from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.lab import game_names

GAMES = game_names()
TABLES = [(name, players) for name in GAMES for players in open_game(name).players]
BOTS = [(name, bot) for name in GAMES for bot in styles(open_game(name))]


def spec(bot):
    """A budget that pays for some search in every game, and little."""
    return BotSpec(bot, budget=300 if bot == "expert" else None)


def table(name, players, bot, rules=None):
    box = open_game(name)
    game = box.ruleset(box.setup(players, rules))
    return game, [make_bot(box, game, spec(bot)) for _ in range(players)]


def other_values(switch):
    if isinstance(switch.default, bool):
        return [True, False]
    if isinstance(switch.default, int):
        return [switch.low, switch.high]
    return list(switch.choices) or [[switch.low], [switch.high]]


def varied(name, players, luck):
    """A table with a fifth of its switches moved, as far as the game takes them together."""
    box, rules = open_game(name), {}
    for switch in luck.sample(list(box.switches), len(box.switches) // 5):
        values = other_values(switch)
        if type(switch.default) is int:
            values = range(
                max(switch.default - 2, switch.low), min(switch.default + 2, switch.high) + 1
            )
        with suppress(InputError):
            box.ruleset(box.setup(players, tried := rules | {switch.name: luck.choice(values)}))
            rules = tried
    assert rules
    return rules


def log_digest(bot):
    """At every table, under the usual rules and under others."""
    digest, luck = hashlib.sha256(), random.Random(1)
    for name, players in TABLES:
        for rules in (None, varied(name, players, luck)) if players == 2 or bot != "expert" else ():
            game, bots = table(name, players, bot, rules)
            batch = Batch(game)
            batch.play(deal_seed(7, players), bots)
            digest.update(repr((list(events(game, batch.log)), batch.wins)).encode())
    return digest.hexdigest()


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_the_laws_hold(name, players, bot):
    game, bots = table(name, players, bot)
    for deal in range(2):
        check_game(game, bots, deal_seed(1, deal))


@pytest.mark.parametrize("name", GAMES)
def test_samples_differ_in_what_is_hidden(name):
    """Otherwise the test of fair play below would prove nothing."""
    game, bots = table(name, open_game(name).bench_players, "random")
    state, endings = game.start(1), set()
    for number in range(4):
        sample = state.sample(state.seat, Stream(number, "sample"))
        seat_bots(bots, 1)
        play_out(sample, bots, Actions())
        endings.add(repr((list(sample.totals), sample.view(0))))
    assert len(endings) == 4


@pytest.mark.parametrize(("name", "bot"), BOTS)
def test_a_bot_does_not_use_hidden_facts(name, bot):
    box = open_game(name)
    for players in (box.players[0], box.players[-1]):
        game = box.ruleset(box.setup(players))
        check_fair_play(game, lambda game=game: make_bot(box, game, spec(bot)), players)


@pytest.mark.parametrize(("name", "bot"), BOTS)
def test_a_game_does_not_depend_on_those_played_before_it(name, bot):
    players = open_game(name).bench_players
    game, bots = table(name, players, bot)
    for seed in range(2 if bot == "expert" else 5):
        assert list(tell(game, bots, seed)) == list(tell(*table(name, players, bot), seed))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_every_switch_at_its_limits_is_refused_or_plays_to_the_end(name):
    box = open_game(name)
    played = set()
    for switch in box.switches:
        for value in other_values(switch):
            for bot in ("random", "standard"):
                try:
                    game, bots = table(name, box.bench_players, bot, {switch.name: value})
                except InputError:
                    continue
                assert Batch(game).play(3, bots).end_reason in box.words.endings
                played.add(switch.name)
    assert played == {switch.name for switch in box.switches}


@pytest.mark.parametrize("name", GAMES)
def test_any_one_kind_of_action_can_be_banned(name):
    box = open_game(name)
    game, bots = table(name, box.bench_players, "standard")
    for kind in box.words.actions:
        bots[0] = make_bot(box, game, BotSpec("standard", never=[kind]))
        assert Batch(game).play(5, bots).end_reason in box.words.endings


@pytest.mark.parametrize("name", GAMES)
def test_the_recorded_playthrough_is_unchanged(name, request):
    """After a deliberate change, run `pytest --record` and read the diff."""
    path = Path(__file__).parent / name / "playthrough.txt"
    story = "\n".join(tell(*table(name, 2, "standard"), deal_seed(1, 0))) + "\n"
    if request.config.getoption("--record"):
        path.write_text(story, "utf-8")
    assert story == path.read_text("utf-8")


@pytest.mark.parametrize("name", GAMES)
def test_play_leaves_no_reference_behind_and_frees_nothing_in_use(name):
    """The build edits how the compiled engine counts references."""
    game, bots = table(name, open_game(name).bench_players, "standard")

    def counts():
        for seed in range(3):
            Batch(game).play(seed, bots)
        gc.collect()
        return [sys.getrefcount(part) for part in parts]

    parts = [game, game.box, *bots]
    for _ in range(3):
        parts += [p for part in parts for p in gc.get_referents(part) if is_ours(p, parts)]
    parts = [part for part in parts if not isinstance(part, State | Stream)]
    assert len(parts) > 10
    assert counts() == counts()


def is_ours(thing, seen):
    kind = type(thing)
    wanted = (
        kind.__module__.startswith("evenhand") or kind is list or "vec" in kind.__name__.lower()
    )
    return wanted and not any(thing is other for other in seen)


@pytest.mark.parametrize(
    "bot",
    [
        "random",
        *(pytest.param(x, marks=pytest.mark.slow) for x in ("novice", "standard", "expert")),
    ],
)
def test_compiled_and_interpreted_logs_are_identical(bot):
    if not all(open_game(name).build for name in GAMES):
        assert not os.environ.get("CI"), "the engine is not compiled"
        pytest.skip("the engine is not compiled")
    root = str(Path(__file__).parents[2])
    settings = {"EVENHAND_INTERPRET": "1", "PYTHONHASHSEED": "99", "PYTHONPATH": root}
    interpreted = subprocess.run(
        [sys.executable, __file__, bot], env=os.environ | settings, capture_output=True, text=True
    )
    assert interpreted.stdout.strip() == f"interpreted {log_digest(bot)}", interpreted.stderr


if __name__ == "__main__":
    print("compiled" if builds.engine_in_use() else "interpreted", log_digest(sys.argv[1]))
