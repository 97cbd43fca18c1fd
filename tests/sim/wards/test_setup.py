"""Set-up, the shape of the board, reach, and Growth."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine import NONE
from evenhand.engine.log import Log
from evenhand.engine.transcript import events
from sim.wards import words as w
from sim.wards.components import GUILDHALL
from sim.wards.position import Phase
from tests.sim.wards.scene import SHIPPED, TABLES, Scene, shipped

GAMES = {table: shipped(table[1], table[0]) for table in TABLES}


def wards_of(at):
    return sorted({at.board.ward[tile] for tile in at.board.laid.items})


def reached(scene, seat):
    board = scene.at.board
    return {board.ward[tile] for tile in scene.tiles if board.reaches(seat, tile)}


def count(table, **cells):
    return sum(row.copies for row in SHIPPED[table] if cells.items() <= row.cells.items())


def test_the_boxes_hold_the_published_counts():
    assert [count("tiles", box="base", kind=kind) for kind in w.KINDS] == [40, 5, 0]
    assert [count("tiles", box="wards", kind=kind) for kind in w.KINDS] == [6, 0, 14]
    assert [count("action_cards", box="base", suit=suit) for suit in w.SUITS] == [21] * 5
    assert (count("mayoral_cards", box="base"), count("reward_tokens", box="base")) == (21, 30)
    assert {len(site.cells) for site in GAMES["wards", 5].box.sites if site.is_ward} == {4, 5}


def test_the_base_layout_uses_nothing_from_the_expansion():
    box = GAMES["base", 4].box
    assert box.tile_count == 45
    assert sum(card.copies for card in box.cards) == 105
    assert not any([box.coin_moves, box.coin_tokens, box.veto_tokens, box.golden_beadle])


def test_the_worked_example_for_five_players():
    at = GAMES["wards", 5].start(1)
    assert len(wards_of(at)) == 5
    assert (at.board.plantations.size(), at.neutral_pool) == (2, 10)
    assert [player.supply for player in at.seats] == [11] * 5
    scene = Scene(5)
    scene.pass_until(6)
    assert reached(scene, 0) == {8, 0, 2}
    scene.pass_until(7)
    assert wards_of(scene.at) == list(range(10))
    assert [reached(scene, 0), reached(scene, 4)] == [{9, 0, 1}, {7, 8, 9}]


@pytest.mark.parametrize(("layout", "players"), TABLES)
def test_every_table_is_set_up_by_the_book(layout, players):
    at = GAMES[layout, players].start(3)
    sites, board = at.box.sites, at.board
    assert at.round == 0
    assert [(seat.hand.size(), seat.offer.size()) for seat in at.seats] == [(6, 3)] * players
    while at.phase is Phase.KEEPING:
        at.apply(at.legal_actions()[0])
    assert (at.round, at.seat, at.mayoral_deck.discards.size()) == (1, 0, 2 * players)
    assert [seat.mayoral.size() for seat in at.seats] == [1] * players
    assert [at.pawns_on(GUILDHALL, seat) for seat in range(players)] == [4] * players
    assert (at.neutral_pool, board.plantations.size()) == (2 * players, 2 if players == 5 else 1)
    assert at.box.rounds == {2: 16, 3: 15, 4: 12, 5: 12}[players]
    assert all(board.tokens.items[tile] != NONE for tile in board.laid.items)
    number = {row.text("name"): row.number("number") for row in SHIPPED["tiles"]}
    by_number = sorted(board.laid.items, key=lambda tile: number[sites[tile].name])
    golden = by_number[-1:] if layout == "wards" else []
    assert list(at.beadles.items) == by_number[:1] + golden
    if layout != "wards":
        assert (board.laid.size(), wards_of(at)) == (24 if players == 2 else 10, [NONE])
        return
    assert len(wards_of(at)) == (4 if players == 2 else players)
    for seat in range(players):
        (start,) = [tile for tile in board.laid.items if at.pawns_on(tile, seat)]
        assert sites[start].is_ward
        assert (board.owner(start), at.pawns_on(start, seat)) == (seat, 1)


def test_plantations_are_different_tiles_with_either_side_up():
    game, seen = GAMES["wards", 5], Counter()
    for seed in range(40):
        names = [game.box.sites[side].name for side in game.start(seed).board.plantations.items]
        assert names[0][:-1] != names[1][:-1]
        seen.update(names)
    assert len(seen) == len(SHIPPED["plantations"])


@given(st.integers(0, 10**9), st.integers(2, 5))
def test_each_ward_is_its_diagram_and_the_log_says_so(seed, players):
    game, log = GAMES["wards", players], Log()
    at = game.start(seed, log)
    board, told = at.board, {(row.kind, row.seat): row for row in events(game, log)}
    diagrams = {row.text("name"): row.text("diagram") for row in SHIPPED["tiles"]}
    for seat in range(players):
        start, shape = told["starting_ward", seat], told["diagram", seat]
        assert shape.item == diagrams[start.item]
        lines = enumerate(shape.item.split("/"))
        cells = {(y, x): mark for y, line in lines for x, mark in enumerate(line) if mark != "."}
        tiles = [tile for tile in board.laid.items if board.owner(tile) == seat]
        laid = {
            (board.row[tile], board.column[tile]): "XW"[at.box.sites[tile].name == start.item]
            for tile in tiles
        }
        edges = sum(((y + 1, x) in cells) + ((y, x + 1) in cells) for y, x in cells)
        assert (laid, start.amount, shape.amount) == (cells, len(cells), edges)
        assert sum(map(board.face_up_beside, tiles)) == 2 * edges


def test_spare_ward_tiles_are_shuffled_into_the_stack_and_bring_no_diagram():
    game = GAMES["wards", 3]
    boards = [game.start(seed).board for seed in range(10)]
    spare = [sum(game.box.sites[tile].is_ward for tile in board.laid.items) - 3 for board in boards]
    assert max(spare) > 0
    assert all(board.laid.size() <= 15 for board in boards)


@pytest.mark.parametrize("seed", range(5))
def test_two_players_start_with_special_buildings_beside_the_guildhall(seed):
    at = shipped(2, "base").start(seed)
    laid = {(at.board.row[n], at.board.column[n]): at.box.sites[n] for n in at.board.laid.items}
    assert (2, 2) not in laid
    assert all(laid[cell].is_special for cell in ((1, 2), (2, 1), (2, 3), (3, 2)))


def test_a_special_building_has_four_suits_and_any_other_tile_one_or_two():
    found = {(row.text("kind"), len(row.choices("suits"))) for row in SHIPPED["tiles"]}
    assert found == {("special", 4), ("guild", 1), ("guild", 2), ("ward", 1), ("ward", 2)}


def test_tiles_in_a_grid_touch_along_edges_only():
    scene = Scene(4, layout="standard")
    beside = [scene.at.board.face_up_beside(tile) for tile in scene.tiles]
    assert beside == [2] * 10, "a ring round the Guildhall"
    scene.pass_until(4)
    assert [scene.at.board.face_up_beside(tile) for tile in scene.tiles[6:10]] == [3, 3, 3, 3]


def test_two_players_reach_both_neutral_wards_but_not_each_other():
    scene = Scene(2)
    assert [reached(scene, 0), reached(scene, 1)] == [{3, 0, 1}, {1, 2, 3}]


def test_reach_is_unlimited_in_a_grid_or_when_switched_off():
    assert reached(Scene(5, limited_reach=False), 0) == {0, 2, 4, 6, 8}
    scene = Scene(5, layout="standard")
    scene.hand(0, "cloth")
    assert scene.targets(w.MOVE) == set(scene.tiles)


@pytest.mark.parametrize(
    ("players", "rules", "sizes"),
    [
        (3, {"layout": "base"}, {3: 10, 4: 14, 7: 18, 10: 22, 13: 26, 99: 26}),
        (5, {"layout": "standard"}, {4: 14, 7: 18, 10: 22, 99: 22}),
        (5, {"layout": "standard", "growth_rows": 3, "grid_growth_round": 6}, {6: 10, 99: 22}),
        (2, {"layout": "base"}, {99: 24}),
        (2, {}, {99: 16}),
        (3, {}, {6: 12, 7: 24, 99: 24}),
        (5, {"neutral_ward_round": 0}, {99: 20}),
        (5, {"neutral_ward_round": 4}, {4: 20, 5: 40}),
        (4, {"opening_neutral_wards": True}, {1: 32, 99: 32}),
        (2, {"opening_neutral_wards": False}, {99: 8}),
    ],
)
def test_the_board_grows_as_its_layout_says(players, rules, sizes):
    scene = Scene(players, **rules)
    for next_round, size in sizes.items():
        scene.pass_until(next_round)
        assert len(scene.tiles) == size
    assert len(scene.logged("token")) == len(scene.tiles)


def test_both_beadles_move_in_growth_and_count_the_new_wards():
    scene = Scene(3)
    scene.pass_until(3)
    assert list(scene.at.beadles.items) == [NONE, NONE]
    for next_round in (4, 7):
        scene.beadles(scene.tiles[1], scene.tiles[1])
        scene.pass_until(next_round)
        assert list(scene.at.beadles.items) == [min(scene.tiles), max(scene.tiles)]


def test_pawns_left_in_a_neighbours_ward_still_vote_and_may_move_out():
    scene = Scene(5)
    tile = scene.ward(2)[1]
    scene.put(tile, {0: 3})
    scene.pass_until(7)
    scene.hand(0, "cloth")
    assert tile in scene.sources(w.MOVE) - scene.targets(w.MOVE)
    scene.put(tile, {1: 1})
    scene.end_turns()
    assert scene.at.board.master[tile] == 0


def resolve_board(scene):
    last, *others = scene.at.board.face_up.items
    for seat in range(scene.at.players):
        scene.masters(seat, others[seat :: scene.at.players])
    scene.put(last, {0: 4})
    scene.end_turns()


@pytest.mark.parametrize("cleared_in", [2, 3, 6])
def test_a_board_resolved_early_jumps_to_the_growth_of_round_six(cleared_in):
    scene = Scene(3)
    scene.pass_until(cleared_in)
    scene.put(scene.plantations[0], {1: 1})
    resolve_board(scene)
    assert (scene.at.over, scene.at.round, scene.at.board.face_up.size()) == (False, 7, 12)
    assert [row.round for row in scene.logged("plantation_vote")] == [6]
    assert sum(row.amount for row in scene.logged("jump")) == 6 - cleared_in


@pytest.mark.parametrize(
    ("players", "rules", "cleared_in"),
    [
        (3, {}, 7),
        (2, {}, 2),
        (4, {"layout": "standard"}, 3),
        (3, {"jump_to_neutral_wards": False}, 2),
        (3, {"neutral_ward_round": 0}, 2),
    ],
)
def test_otherwise_a_resolved_board_ends_the_game(players, rules, cleared_in):
    scene = Scene(players, **rules)
    scene.pass_until(cleared_in)
    resolve_board(scene)
    assert (scene.at.end_reason, scene.at.round) == ("board_resolved", cleared_in)


def test_the_last_round_is_played_out_even_if_it_resolves_the_board():
    scene = Scene(5)
    scene.pass_until(12)
    scene.put(scene.plantations[0], {1: 1})
    resolve_board(scene)
    assert (scene.at.end_reason, len(scene.logged("plantation_vote"))) == ("rounds", 1)
