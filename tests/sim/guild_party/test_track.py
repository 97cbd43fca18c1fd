"""The monster phase, and both readings of difficulty."""

from collections import Counter
from itertools import pairwise

import pytest

from evenhand.engine.play import Batch
from evenhand.engine.transcript import events
from evenhand.errors import InputError
from tests.sim.guild_party.scenes import GAME, bots, make, quest, rows, track

RARITIES = ("common", "rare", "legendary")
DEEP_DECKS = rows("quests", [quest(f"{r} {n}", rarity=r) for r in RARITIES for n in range(80)])


def idle(game, bot="random"):
    """A game with no quest ever taken on: the end, the board after each step, and the log."""
    batch = Batch(game)
    state = batch.play(2, bots(game, bot, never=["quest"]))
    log = list(events(game, batch.log))
    board, boards = Counter(), {}
    for row in log:
        board[row.cause] += {"appeared": 1, "replaced": -1}.get(row.kind, 0)
        boards[row.round] = tuple(board[rarity] for rarity in RARITIES)
    return state, list(boards.values()), log


@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize(
    ("players", "sizes"),
    [
        (1, [6, 7, 9, 10, 12, 13, 14, 16]),
        (2, [10, 11, 13, 14, 17, 18, 20]),
        (3, [15, 16, 18, 19, 23, 24, 27]),
    ],
)
def test_a_table_that_never_quests_is_overrun_as_the_printed_track_says(players, sizes, bot):
    state, boards, log = idle(make(players), bot)
    assert list(map(sum, boards)) == sizes
    assert (state.end_reason, state.won, state.round) == ("overrun", False, len(sizes) - 1)
    assert (log[-1].kind, log[-1].cause, log[-1].amount) == ("ending", "overrun", state.round)


def test_all_thirteen_steps():
    state, boards, _ = idle(make(1, {"quests": DEEP_DECKS}, quest_limit=60))
    assert boards == [
        (3, 2, 1), (3, 3, 1), (5, 3, 1), (5, 3, 2), (7, 3, 2), (7, 4, 2), (8, 4, 2), (8, 4, 4),
        (16, 4, 4), (16, 8, 4), (17, 8, 4), (0, 25, 4), (0, 0, 29), (0, 0, 29),
    ]  # fmt: skip
    assert (state.end_reason, state.round) == ("timeout", 13)


def test_chaos_can_draw_a_single_rare_but_step_twelve_is_unchanged():
    _, boards, _ = idle(make(1, {"quests": DEEP_DECKS}, quest_limit=60, chaos_per_common=False))
    assert boards[10:13] == [(17, 8, 4), (0, 9, 4), (0, 0, 13)]


def test_without_the_chaos_steps_the_board_stands_still_from_step_ten():
    state, boards, _ = idle(make(1, {"quests": DEEP_DECKS}, quest_limit=60, chaos_steps=False))
    assert boards[10:] == [(17, 8, 4)] * 4
    assert (state.end_reason, state.round) == ("timeout", 13)
    with pytest.raises(InputError, match="does nothing without chaos_steps"):
        make(chaos_steps=False, chaos_per_common=False)


def test_starting_on_step_four_plays_like_a_track_with_its_first_three_steps_cut():
    printed = [row.text("effect") for row in GAME.setup(2).rows("spawn_tracks")][52:65]
    late = make(2, difficulty_model="start_row", difficulty=4)
    cut = make(2, {"spawn_tracks": track(printed[3:])})
    decisions = []
    for game in (late, cut):
        batch = Batch(game)
        batch.play(3, bots(game))
        log = events(game, batch.log)
        decisions.append([(r.round, r.cause, r.item) for r in log if r.kind == "action"])
    assert decisions[0] == decisions[1] != []


def test_an_empty_deck_draws_nothing_and_a_quest_that_cannot_be_replaced_stays():
    decks = rows("quests", [quest(f"{r} {n}", rarity=r) for r in RARITIES for n in range(4)])
    steps = track(
        ["draw 5 commons", "turn every common into a rare", "draw 9 commons", "lose the game"]
    )
    _, boards, _ = idle(make(1, {"quests": decks, "spawn_tracks": steps}))
    assert boards[:4] == [(3, 2, 1), (4, 2, 1), (2, 4, 1), (4, 4, 1)]


def test_a_step_counts_the_board_as_it_was_before():
    steps = track(["draw 3 commons; draw 1 rare per 2 commons", "lose the game"])
    assert idle(make(1, {"spawn_tracks": steps}))[1][1] == (6, 3, 1)


@pytest.mark.parametrize("difficulty", range(1, 11))
def test_under_start_row_the_printed_track_begins_at_the_difficulty(difficulty):
    rules = {"difficulty_model": "start_row", "difficulty": difficulty, "quest_limit": 60}
    state, _, log = idle(make(1, **rules))
    printed = [row.text("effect") for row in GAME.setup(1).rows("spawn_tracks")][52:65]
    steps = [(row.amount, row.item) for row in log if row.kind == "step"]
    assert steps == list(enumerate(printed, 1))[difficulty - 1 :]
    assert state.round == 14 - difficulty


@pytest.mark.parametrize("players", [1, 2, 3])
def test_each_track_spawns_more_than_the_one_below_and_keeps_the_last_three_steps(players):
    games = [
        make(players, {"quests": DEEP_DECKS}, difficulty=n, quest_limit=60) for n in range(1, 11)
    ]
    sizes = [list(map(sum, idle(game)[1])) for game in games]
    for easier, harder in pairwise(sizes):
        assert easier != harder or easier[-1] >= 60
        assert all(low <= high for low, high in zip(easier, harder, strict=False))
    endings = {
        tuple(e.text for step in game.box.track[10:] for e in step.effects) for game in games
    }
    assert len(endings) == 1
