import pytest

from tests.driving import query


@pytest.fixture
def ask(shipped):
    return lambda sql: query(shipped("wards_five_players"), sql)


def test_a_tile_is_won_once_and_each_win_makes_a_master(ask):
    won = ask("SELECT game_id, winner, tile FROM wards_votes WHERE winner IS NOT NULL")
    masters = ask("SELECT game_id, seat, item FROM events WHERE kind = 'masters' AND amount > 0")
    assert sorted(won) == sorted(masters)
    assert len({(game, tile) for game, _, tile in won}) == len(won) > 0


def test_a_tie_needs_two_players_and_a_home_to_be_won_at_home(ask):
    assert not ask("FROM wards_votes WHERE (candidates = 1) != (decided_by = 'unopposed')")
    assert not ask("FROM wards_votes WHERE (winner IS NULL) != (decided_by = 'tie')")
    homes = {v for (v,) in ask("SELECT variant FROM wards_votes WHERE decided_by = 'home_tie'")}
    assert "wards" in homes
    assert not homes & {"standard", "no_home_ties"}


def test_every_player_in_wards_play_starts_with_a_ward_of_their_own(ask):
    dealt = ask("SELECT game_id, count(DISTINCT tile) FROM wards_starts GROUP BY ALL")
    tables = ask("SELECT game_id, players FROM games WHERE logged AND variant NOT LIKE '%standard'")
    assert sorted(dealt) == sorted(tables)


def test_a_wards_size_and_pairs_are_those_of_its_diagram(ask):
    wards = ask("SELECT DISTINCT diagram, tiles, pairs FROM wards_starts")
    assert len(wards) == 14
    for diagram, tiles, pairs in wards:
        rows = enumerate(diagram.split("/"))
        cells = {(y, x) for y, row in rows for x, mark in enumerate(row) if mark != "."}
        assert tiles == len(cells)
        assert pairs == sum(((y + 1, x) in cells) + ((y, x + 1) in cells) for y, x in cells)


def test_the_leaders_are_those_with_the_highest_score_in_the_ledger(ask):
    ledger = """SELECT game_id, round, seat, total FROM ledgers_by_round JOIN games USING (game_id)
        WHERE ledger = 'score' AND round BETWEEN 1 AND rounds - 1
        QUALIFY total = max(total) OVER (PARTITION BY game_id, round)"""
    leaders = ask("SELECT game_id, round, seat, points FROM wards_leaders")
    assert sorted(leaders) == sorted(ask(ledger)) != []
