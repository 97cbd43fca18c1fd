from collections import Counter

import pytest

from tests.driving import query


@pytest.fixture
def rows(shipped):
    return lambda sql: query(shipped("oranges_and_lemons_locations"), sql)


def test_every_round_lists_sixteen_locations_and_all_their_workers(rows):
    shapes = """SELECT DISTINCT count(DISTINCT location), count(DISTINCT round), count(*)
        FROM oranges_and_lemons_locations GROUP BY game_id"""
    assert rows(shapes) == [(16, 12, 192)]
    listed = """SELECT game_id, round, location, workers FROM oranges_and_lemons_locations
        WHERE workers > 0"""
    placed = """SELECT game_id, round, item, count(*) FROM events
        WHERE kind = 'action' AND cause = 'place' GROUP BY ALL"""
    assert sorted(rows(listed)) == sorted(rows(placed))
    assert not rows("FROM oranges_and_lemons_locations WHERE workers > spots")


def test_st_clements_has_the_books_four_offers(rows):
    offers = """SELECT DISTINCT position, offer FROM oranges_and_lemons_spots
        WHERE location = 'St Clement''s' ORDER BY ALL"""
    assert rows(offers) == [
        (1, "buy 1 lemon for 1 gold"),
        (2, "buy 1 lemon for 2 gold"),
        (3, "buy 2 lemons for 2 gold"),
        (4, "buy 3 lemons for 3 gold"),
    ]


def test_the_opening_picks_run_up_the_seats_and_back(rows):
    orders = rows("""SELECT DISTINCT players, list(seat ORDER BY pick)
        FROM oranges_and_lemons_workers WHERE round = 1 AND pick IS NOT NULL
        GROUP BY game_id, players HAVING count(*) = 2 * players""")
    assert sorted(orders) == [(n, [*range(n), *reversed(range(n))]) for n in (2, 3, 4, 5)]


def test_each_refusal_belongs_to_one_worker(rows):
    logged = rows("SELECT count(*) FROM events WHERE kind = 'declined'")
    assert rows("SELECT count(declined) FROM oranges_and_lemons_workers") == logged != [(0,)]


def test_the_shoreditch_bell_yields_two_gold_for_each_turn_end(rows):
    kept = rows("""SELECT first_round, yielded FROM oranges_and_lemons_bells
        WHERE location = 'Shoreditch' AND displaced = 0""")
    assert kept
    assert all(gold == 2 * (13 - first_round) for first_round, gold in kept)


def test_all_the_markers_points_go_to_owners_at_st_katherines(rows):
    scored = rows("SELECT sum(points) FROM oranges_and_lemons_routes WHERE route = 'transactions'")
    assert rows("SELECT sum(marker_points) FROM oranges_and_lemons_bells") == scored != [(0,)]


def test_a_recruiter_is_set_against_the_rivals_with_one_worker_fewer(rows):
    recruits = rows("SELECT game_id, seat, round, worker, lead FROM oranges_and_lemons_recruits")
    scores = {(game, seat): n for game, seat, n in rows("SELECT game_id, seat, score FROM seats")}
    held = Counter()
    for game, seat, first, _, _ in recruits:
        held.update((game, seat, turn) for turn in range(first, 13))
    assert {worker for *_, worker, _ in recruits} == {3, 4, 5}
    for game, seat, turn, worker, lead in recruits:
        rivals = [
            scores[game, rival]
            for rival in range(5)
            if (game, rival) in scores and 2 + held[game, rival, turn] == worker - 1
        ]
        expected = scores[game, seat] - sum(rivals) / len(rivals) if rivals else None
        assert lead == pytest.approx(expected)


def test_the_routes_add_up_to_the_score_and_share_out_the_wins(rows):
    assert rows("""SELECT DISTINCT sum(points) = score FROM oranges_and_lemons_routes
        GROUP BY game_id, seat, score""") == [(True,)]
    totals = rows(
        "SELECT sum(estimate) FROM findings WHERE metric = 'winning_route' GROUP BY lineup"
    )
    assert [total for (total,) in totals] == pytest.approx([1] * 4, abs=1e-4)
