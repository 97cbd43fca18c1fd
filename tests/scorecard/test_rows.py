"""The rows that every game gets, on games whose figures follow from their rules."""

import pytest

from tests.driving import evenhand, query, write

HEAD = "from evenhand import Factions, Game, Teams\n\nclass G(Game):\n"
GAMES = {
    # The 1st seat scores 2 in each of the first five rounds, and the 2nd 3 in each of the last.
    "comeback": """
    actions = ["work", "rest", "never"]
    ledgers = ["wood"]
    def legal_actions(self):
        return [("work", "a"), ("work", "b"), ("work", "c")] if self.seat else ["rest"]
    def apply(self, action):
        is_early = self.round <= 5
        self.change("score", (0 if is_early else 3) if self.seat else 2 * is_early)
        if self.round == 1:
            self.change("wood", 4)
        elif not self.seat and self.round == 2:
            self.change("wood", 4, seat=1)
            self.change("wood", -4)
        self.next_seat()
        if self.round > 10:
            self.finish("time")
    """,
    # The 1st seat leads by a point until the last round, where the 2nd scores 19.
    "late": """
    actions = ["build", "wait"]
    def legal_actions(self):
        return ["build", "wait"]
    def apply(self, action):
        self.change("score", 19 * (self.round == 10) if self.seat else int(self.round == 1))
        self.next_seat()
        if self.round > 10:
            self.finish()
    """,
    "lowest": """
    lowest_wins = True
    actions = ["go", "wait"]
    def legal_actions(self):
        return ["go", "wait"]
    def apply(self, action):
        self.change("score", self.seat)
        self.next_seat()
        if self.round > 4:
            self.finish()
    """,
    # Turns always go round the table, but a random seat answers the first move.
    "reaction": """
    player_counts = [3]
    actions = ["move", "block"]
    def set_up(self):
        self.asked = False
    def legal_actions(self):
        return ["block"] if self.asked else ["move"]
    def apply(self, action):
        if self.asked:
            self.change("score", 1)
            self.asked, self.seat = False, 1
        elif self.seat == 0:
            self.asked, self.seat = True, self.roll(3) - 1
        elif self.seat == 1:
            self.next_seat()
        else:
            self.finish()
    """,
    # The order is 1st, 3rd, 2nd, and whoever is second in it wins.
    "backwards": """
    player_counts = [3]
    actions = ["move"]
    def set_up(self):
        self.order = [0, 2, 1] * 2
    def legal_actions(self):
        return ["move"]
    def apply(self, action):
        self.order.pop(0)
        self.seat = self.order[0] if self.order else 0
        if not self.order:
            self.finish(winner=2)
    """,
    "sides": """
    player_counts = [4]
    actions = ["left", "right"]
    factions = Factions("Fox", "Hound", "Hound", "Hunter")
    def legal_actions(self):
        return ["left", "right"]
    def apply(self, action):
        is_fox = self.roll(2) == 1
        self.finish(winner=[s for s in range(4) if (self.faction_of(s) == "Fox") == is_fox])
    """,
    "teams": """
    player_counts = [4]
    teams = Teams(2)
    actions = ["play", "pass"]
    def legal_actions(self):
        return ["play", "pass"]
    def apply(self, action):
        self.next_seat()
        if self.round > 3:
            self.change("score", 2, "bonus", seat=1)
            self.finish()
    """,
    "solo": """
    player_counts = [1]
    cooperative = True
    actions = ["keep", "swap"]
    def set_up(self):
        self.die = self.roll()
    def legal_actions(self):
        return ["keep", "swap"]
    def apply(self, action):
        self.change("score", self.die if action == "keep" else 3)
        self.die = self.roll()
        self.next_seat()
        if self.round > 3:
            self.finish()
    """,
}
STUDY = "games: {}\nnext_steps: false\nlineups: {{equals: [{}]}}\n"
MORE = {
    "comeback": STUDY.format(200, "random") + "seconds_per_turn: 30",
    "sides": STUDY.format(1500, "random"),
    "teams": STUDY.format(60, "random") + "keep_events: 30",
    "solo": STUDY.format(200, "standard"),
}


@pytest.fixture(scope="module")
def lab(made_once):
    def make(folder):
        for name, body in GAMES.items():
            (folder / f"{name}.py").write_text(HEAD + body.lstrip("\n").rstrip() + "\n")
            more = MORE.get(name, STUDY.format(20, "random"))
            write(folder / f"{name}.yaml", f"game: {name}.py\n{more}")
        evenhand(folder, "run")

    return made_once("every_games_rows", make)


def rows(lab, study):
    found = query(lab, f"SELECT measure, value, verdict FROM scorecard WHERE study = '{study}'")
    return {measure: (value, verdict) for measure, value, verdict in found}


def headline(lab, study):
    return query(lab, f"SELECT answer FROM answers WHERE study = '{study}' AND opens")[0][0]


@pytest.mark.parametrize(
    ("measure", "value", "verdict"),
    [
        ("Wins of the best seat", 1, "too high"),
        ("Spread of the seats, in percentage points", 1, None),
        ("Wins of the half-time leader", 0, "fine"),
        ("Comebacks from last at half-time", 1, None),
        ("Changes of lead", 1, None),
        ("Point at which the winner leads for good", 0.9, None),
        ("Forced turns", 0.5, "too high"),
        ("Options in a turn", 2, None),
        ("Games with the rarest action", 0, None),
        ("Players with the commonest opening", 1 / 18, None),
        ("Wins with that opening", 1, None),
        ("Rounds", 10, None),
        ("Turns", 20, None),
        ("Turns, at most, in 99 games of 100", 20, None),
        ("Minutes", 10, None),
        ("Most wood at once, in 99 games of 100", 8, None),
        ("Most score at once, in 99 games of 100", 15, None),
        ("Winning margin", 5, None),
        ("Ties and draws", 0, "fine"),
        ("Stalled games", 0, "fine"),
        ("Games that end by ‘time’", 1, None),
    ],
)
def test_a_game_gets_its_rows_with_no_sql_of_its_own(lab, measure, value, verdict):
    slack = 0.04 * ("commonest" in measure)
    assert rows(lab, "comeback")[measure] == (pytest.approx(value, abs=slack), verdict)


def test_a_comeback_is_measured_by_its_deficit(lab):
    sql = "SELECT step, estimate FROM findings WHERE metric = 'comeback_by_deficit' AND study = "
    assert query(lab, f"{sql} 'comeback'") == [(10, 1)]


def test_a_game_that_scores_at_the_end_gets_no_verdict_on_its_half_time_leader(lab):
    assert rows(lab, "late")["Points scored by half-time"] == (pytest.approx(1 / 20), None)
    assert not {"Wins of the half-time leader", "Changes of lead"} & rows(lab, "late").keys()
    assert "Points scored by half-time" not in rows(lab, "comeback")


def test_every_row_is_a_finding(lab):
    sql = """SELECT count(*) FROM scorecard s ANTI JOIN findings f
        ON (s.study, s.metric, s.variant, s.value) = (f.study, f.metric, f.variant, f.estimate)
        AND s.subject IS NOT DISTINCT FROM f.subject"""
    assert query(lab, sql) == [(0,)]


def test_the_lowest_score_leads_where_it_wins(lab):
    assert rows(lab, "lowest")["Wins of the half-time leader"][0] == 1


def test_twenty_wins_in_twenty_are_no_luck(lab):
    assert rows(lab, "lowest")["Wins of the best seat"] == (1, "too high")


def test_a_reaction_is_no_turn_but_another_order_is_seen(lab):
    assert not [name for name in rows(lab, "reaction") if "order" in name]
    assert "The 2nd player to move has an edge: it wins 100%" in headline(lab, "backwards")


def test_a_game_with_no_score_and_no_rounds_has_no_rows_for_them(lab):
    assert not {"Average score", "Winning margin", "Rounds"} & rows(lab, "backwards").keys()


def test_factions_that_win_together_are_one_side(lab):
    found = rows(lab, "sides")
    assert found["Wins of the best side"] == (pytest.approx(0.5, abs=0.03), "fine")
    assert found["Ties and draws"][0] == 0
    assert not [name for name in found if "faction" in name or "match-up" in name]
    sides = query(lab, "SELECT subject FROM findings WHERE metric = 'side_win_share' ORDER BY 1")
    assert sides == [("Fox",), ("Hound and Hunter",)]
    assert not query(lab, "FROM findings WHERE metric LIKE 'faction%' AND verdict IS NOT NULL")


def test_teams_are_answered_for_and_final_scoring_begins_no_round(lab):
    assert headline(lab, "teams").startswith("The 2nd seat's team has an edge: it wins 100%")
    assert not [name for name in rows(lab, "teams") if "best seat" in name]
    own = "game_id IN (SELECT game_id FROM games WHERE study = 'teams')"
    assert query(lab, f"SELECT DISTINCT rounds FROM games WHERE {own}") == [(3,)]
    assert query(lab, f"SELECT max(round) FROM events WHERE {own}") == [(3,)]


def test_a_game_for_a_score_is_never_lost(lab):
    found = rows(lab, "solo")
    assert "Games lost" not in found
    assert found["Average score"][0] == pytest.approx(12, abs=0.5)
    assert found["Score of random play"] == (pytest.approx(9.75, abs=0.9), "fine")


def test_a_designers_own_name_takes_the_place_of_ours(tmp_path):
    (tmp_path / "g.py").write_text(HEAD + GAMES["lowest"].lstrip("\n").rstrip() + "\n")
    write(tmp_path / "s.yaml", "game: g.py\n" + STUDY.format(20, "random"))
    write(
        tmp_path / "s.sql",
        """
        -- view: standings
        SELECT game_id, score FROM seats;
        -- metric: game_turns
        -- reference: 1.9
        -- matters: 0.5
        SELECT game_id, score AS value FROM standings;
        """,
    )
    evenhand(tmp_path, "run")
    found = rows(tmp_path, "s")
    assert found["Game turns"] == (2, "about the same")
    assert not {"Turns", "Wins of the half-time leader"} & found.keys()


def test_the_ladder_plays_on_until_it_is_settled_whether_skill_matters(tmp_path):
    """The better move wins 62% against one chosen at random, just past the limit of 60%."""
    game = """
        from evenhand import Game

        class G(Game):
            actions = ["good", "bad"]
            def legal_actions(self):
                return ["good", "bad"]
            def apply(self, action):
                self.change("score", 24 * (action == "good"))
                if self.seat:
                    self.change("score", self.roll(100) - 50)
                    self.finish()
                else:
                    self.next_seat()
    """
    write(tmp_path / "g.py", game)
    write(tmp_path / "s.yaml", "game: g.py\ngames: 300\nlearn: false\nnext_steps: false")
    evenhand(tmp_path, "run")
    sql = "SELECT n, verdict FROM scorecard WHERE metric = 'ladder_win_share'"
    ((games, verdict),) = query(tmp_path, sql)
    assert games > 200
    assert verdict != "too low"
