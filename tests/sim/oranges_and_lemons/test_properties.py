"""What holds in every game, whoever plays."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine.actions import Actions
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.transcript import events
from sim.oranges_and_lemons.position import Phase
from tests.sim.oranges_and_lemons.table import Table

RULES = st.fixed_dictionaries(
    {"rounds": st.integers(1, 12), "starting_gold": st.sampled_from([0, 8, 100])},
    optional={
        "starting_workers": st.integers(1, 5),
        "storage": st.integers(0, 9),
        "stepney_bell": st.integers(0, 3),
        "st_pauls_bell": st.integers(0, 3),
        "bow_bell": st.integers(0, 3),
        "old_bailey_bell": st.integers(0, 3),
        "st_johns_bell": st.sampled_from(["last_placed", "last_on_track"]),
    },
)
BOTS = st.lists(st.sampled_from(["random", "novice", "shipper"]), min_size=2, max_size=5)


def play(names, seed, rules, inspect=lambda table: None):
    table = Table(len(names), seed=seed, **rules)
    bots, state = [table.bot(name) for name in names], table.state
    seat_bots(bots, seed)
    while not state.over:
        inspect(table)
        state.apply(decide(state, bots[state.seat], Actions()))
    return table


@given(BOTS, st.integers(0, 2**40), RULES)
def test_each_turn_opens_with_every_worker_on_the_track_and_all_goods_stored(names, seed, rules):
    def inspect(table):
        state = table.state
        assert 1 <= state.share_price <= 12
        if state.phase is Phase.PLACING and not state.placed:
            workers = {seat: table.has("workers", seat) for seat in range(state.players)}
            assert Counter(state.track.items) == workers
            assert all(state.all_goods(seat) <= state.storage(seat) for seat in workers)

    play(names, seed, rules, inspect)


@given(BOTS, st.integers(0, 2**40), RULES)
def test_the_log_accounts_for_every_spot_and_bell_and_nobody_is_in_debt(names, seed, rules):
    table = play(names, seed, rules)
    assert all((event.total or 0) >= 0 for event in events(table.game, table.log))
    spots = table.rows("spot", "round", "item", "amount")
    assert len(set(spots)) == len(spots)
    moves = [cause for (cause,) in table.rows("action", "cause")]
    assert len(spots) == moves.count("place") + moves.count("redirect")

    hanging = Counter(table.rows("bell_placed", "seat", "item", "amount"))
    hanging.subtract(table.rows("bell_displaced", "seat", "item", "amount"))
    bells = list(hanging.elements())
    for seat in range(len(names)):
        levels = sorted(level for owner, _, level in bells if owner == seat)
        assert levels == list(range(1, table.owns("bells", seat) + 1))
    on_board = [(bell["seat"], name, bell["level"]) for name, bell in table.sees("bells").items()]
    assert sorted(on_board) == sorted(bell for bell in bells if bell[1] != "Whitechapel")
