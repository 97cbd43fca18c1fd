"""What holds in any game of London, with any deck."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.engine import NONE, details
from evenhand.engine.actions import also_kind_of, kind_of
from evenhand.engine.conformance import check_fair_play, check_game
from evenhand.engine.streams import Stream
from evenhand.engine.transcript import events
from sim.london import words as w
from sim.london.position import Phase
from tests.sim.london.scene import (
    CARDS,
    RUN,
    Scene,
    borough,
    bot_for,
    card,
    make_game,
    play,
    shipped,
)

SEEDS = st.integers(0, 2**40)
PLAYERS = st.integers(2, 4)
PRESETS = st.sampled_from(["summary", "published"])
EFFECTS = st.lists(
    st.builds(
        str.format,
        st.sampled_from(
            [
                "gain {0} {1}", "lose {0} {1}", "gain {0} {1} per {2}", "lose {0} {1} per {2}",
                "draw {0}", "discard up to {0} paupers for 2 {1} each", "others gain {0} poverty",
                "take {0} money from each other player",
            ]
        ),
        st.integers(0, 9),
        st.sampled_from(w.RESOURCES),
        st.sampled_from([thing.split("|")[0] for thing in w.THINGS]),
    ),
    min_size=1,
    max_size=3,
).map("; ".join)  # fmt: skip
ABILITIES = st.sampled_from(
    ["", "hold 3 more cards", "discard any colour to build", "discard paupers to build"]
)
BUILDINGS = st.fixed_dictionaries(
    {
        "set": st.sampled_from(w.SETS),
        "cost": st.integers(0, 12),
        "activation_cost": st.sampled_from(["", "3", "a card"]),
        "effect": EFFECTS,
        "flips": st.sampled_from(["yes", "no"]),
        "ongoing": ABILITIES,
    }
)


def random_states(game, seed):
    """Each state of a random game, and the action about to be taken in it."""
    state, stream = game.start(seed), Stream(seed, "test")
    while not state.over:
        legal = state.legal_actions()
        action = legal[stream.below(len(legal))]
        yield state, action
        state.apply(action)


@given(PLAYERS, PRESETS, SEEDS)
def test_the_table_stays_within_the_rules(players, preset, seed):
    game = shipped(players, preset=preset)
    for state, _ in random_states(game, seed):
        assert max(state.top_row.size(), state.bottom_row.size()) <= players + 1
        assert state.market.size() == 3 or not state.borough_deck.size()
        assert min(state.total(state.seat, ledger) for ledger in (w.MONEY, w.POVERTY, w.LOANS)) >= 0
        assert not any(game.box.cards[number].is_pauper for number in state.player.tops.items)
        assert not Counter(state.player.hand.shown.items) - Counter(state.player.hand.items)
        if state.phase is Phase.OPENING:
            assert state.player.hand.size() <= state.hand_limit()


@given(PLAYERS, PRESETS, SEEDS)
def test_a_payment_is_of_the_kind_loan_just_when_it_takes_one(players, preset, seed):
    for state, action in random_states(shipped(players, preset=preset), seed):
        after = state.clone()
        after.apply(action)
        marked = also_kind_of(action) == w.LOAN
        unseen = kind_of(action) == w.BUY_LAND and details(action)[0] == NONE
        if after.total(state.seat, w.LOANS) > state.total(state.seat, w.LOANS):
            assert marked
        elif not (after.over or unseen or kind_of(action) == w.DEVELOP):
            assert not marked


@given(SEEDS, st.integers(0, 300))
def test_a_sample_keeps_seen_cards_and_the_order_of_the_sets(seed, moves):
    game = shipped(3)
    for move, (state, _) in enumerate(random_states(game, seed)):
        if move == moves:
            sample = state.sample(0, Stream(seed, "sample"))
            sets = [[game.box.cards[n].set for n in at.deck.items] for at in (state, sample)]
            assert sets[0] == sets[1]
            for city in sample.cities:
                assert not Counter(city.hand.shown.items) - Counter(city.hand.items)
            break


def test_a_sample_redraws_every_hidden_thing():
    state = shipped().start(1)
    sample = state.sample(0, Stream(1, "sample"))
    assert sample.view(1)["hand"] != state.view(1)["hand"]
    assert list(sample.deck.items) != list(state.deck.items)
    assert list(sample.borough_deck.items) != list(state.borough_deck.items)


def test_a_sample_does_not_tell_how_many_paupers_a_rival_holds():
    def sampled(*hand):
        scene = Scene(card("It", effect="discard up to 2 paupers for 1 money each")).city("It")
        return scene.hand(*hand).do(RUN, "activates It").state.sample(1, Stream(1, "")).owed

    assert sampled("Pauper", "Pauper") == sampled("Pauper", "Blue")


def test_the_log_uses_the_public_causes():
    causes = set()
    for preset in ("summary", "published"):
        game = shipped(4, preset=preset)
        rows = events(game, play(game, [bot_for(game) for _ in range(4)], 5).log)
        causes |= {row.cause for row in rows if row.kind == "poverty"}
    assert causes == {"hand", "loans", "stacks", "borough", "card", "final_hand", "relative"}


@settings(max_examples=15)
@given(st.lists(BUILDINGS, min_size=1, max_size=4), EFFECTS, ABILITIES, PRESETS, SEEDS)
def test_any_made_up_deck_obeys_the_laws(buildings, effect, ability, preset, seed):
    cards = [card(f"Card {n}", count=8, **cells) for n, cells in enumerate(buildings)]
    cards += [CARDS[-1], card("Deed", count=4, kind="action", effect=effect)]
    land = [borough("Land", run_effect=effect, ongoing=ability), borough("Next", starter="no")]
    game = make_game(cards, land, preset=preset, max_rounds=15)
    check_game(game, [bot_for(game, "random"), bot_for(game)], seed)
    check_fair_play(game, lambda: bot_for(game), seed)
