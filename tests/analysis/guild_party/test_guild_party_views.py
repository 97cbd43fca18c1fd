import pytest

from tests.driving import query

DEALS = {1: (3, 2, 1), 2: (5, 3, 2), 3: (7, 5, 3)}
LIMITS = {1: 15, 2: 20, 3: 25}


@pytest.fixture
def ask(shipped):
    return lambda sql: query(shipped("guild_party_difficulty"), sql)


def test_the_last_step_is_the_last_that_the_log_shows(ask):
    rows = ask("""SELECT last_step, max(amount) FROM guild_party_games JOIN events USING (game_id)
        WHERE kind = 'step' GROUP BY game_id, last_step""")
    assert len(rows) == ask("SELECT count(*) FROM games WHERE logged")[0][0]
    assert all(viewed == logged for viewed, logged in rows)


def test_a_timeout_comes_at_step_13_and_chaos_never_overruns(ask):
    ends = "SELECT DISTINCT last_step FROM guild_party_games WHERE end_reason ="
    assert ask(f"{ends} 'timeout'") == [(13,)]
    assert max(ask(f"{ends} 'overrun'")) <= (10,)
    assert not ask("FROM guild_party_games WHERE (end_reason = 'timeout') AND rounds != longest")


def test_the_focus_is_on_the_whole_printed_track(ask):
    marked = "SELECT DISTINCT difficulty_model, difficulty FROM guild_party_games WHERE is_focus"
    assert sorted(ask(marked)) == [("start_row", 1), ("tracks", 5)]


def test_the_board_opens_with_the_books_deal_and_ends_as_the_game_did(ask):
    opening = ask("""SELECT DISTINCT players, commons, rares, legendaries FROM guild_party_board
        WHERE round = 0""")
    assert {players: tuple(deal) for players, *deal in opening} == DEALS
    for players, reason, quests in ask("""SELECT DISTINCT g.players, end_reason, quests
            FROM guild_party_board JOIN games g USING (game_id) WHERE round = rounds"""):
        assert (quests == 0) == (reason == "cleared")
        assert (quests >= LIMITS[players]) == (reason == "overrun")


def test_the_quests_fates_add_up_to_the_score_and_the_last_board(ask):
    fates = "SELECT game_id, count(*) FILTER (fate = '{}') FROM guild_party_quests GROUP BY ALL"
    scores = "SELECT game_id, sum(score) FROM seats JOIN games USING (game_id) WHERE logged"
    last = "SELECT game_id, arg_max(quests, round) FROM guild_party_board GROUP BY ALL"
    assert dict(ask(fates.format("completed"))) == dict(ask(f"{scores} GROUP BY ALL"))
    assert dict(ask(fates.format("remained"))) == dict(ask(last))


def test_a_guild_master_with_seven_experience_has_flipped_before_a_second_comes(ask):
    flips = "SELECT DISTINCT levelled_in IS NOT NULL FROM guild_party_guilds WHERE"
    assert ask(f"{flips} second_master IS NOT NULL") == [(True,)]
    assert not ask(
        "FROM guild_party_guilds WHERE (early_exp >= 7) != coalesce(levelled_in <= 4, 0)"
    )


def test_the_killing_steps_and_the_last_survivors_add_up_to_the_loss_rate(ask):
    def by_cell(metric, value):
        sql = f"SELECT variant, players, lineup, {value} FROM findings WHERE metric = '{metric}'"
        return {tuple(cell): x for *cell, x in ask(f"{sql} GROUP BY ALL")}

    losses = pytest.approx(by_cell("loss_rate", "max(estimate)"), abs=1e-6)
    assert by_cell("killing_step", "sum(estimate)") == losses
    assert by_cell("survival", "1 - arg_max(estimate, step)") == losses
