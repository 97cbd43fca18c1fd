"""The search for next steps, and `evenhand try`."""

import re

import pytest

from tests.driving import evenhand, query, write

# Each seat rolls two dice, and the first has 4 points more unless `toll` takes them back.
GAME = """
    from evenhand import Game, Switch

    class G(Game):
        actions = ["roll", "throw"]
        switches = [
            Switch("colour", "red", "Nothing.", choices=("red", "blue")),
            Switch("fragile", 0, "Anything else crashes."),
            Switch("toll", 0, "Points that whoever begins must pay.", high={most}),
        ]
        def legal_actions(self):
            return ["roll", "throw"]
        def apply(self, action):
            assert not self.rules["fragile"]
            edge = (4 - self.rules["toll"]) * (self.seat == 0 and self.round == 1)
            self.change("score", self.roll(10) + edge)
            if self.seat and self.rules["toll"] and {draws} and self.roll(4) == 1:
                self.finish(draw=True)
                return
            self.next_seat()
            if self.round > 2:
                self.finish()
"""
PERIL = """
    from evenhand import Game, Switch

    class G(Game):
        cooperative, player_counts, actions = True, [2], ["roll", "throw"]
        switches = [Switch("danger", 10, "What the roll must beat.")]
        def legal_actions(self):
            return ["roll", "throw"]
        def apply(self, action):
            self.finish(won=self.roll(100) > self.rules["danger"])
"""
STUDY = """
    # My notes.
    game: g.py  # the game
    games: 1200
    lineups:
      equals: [random]  # quick
    # The end.
"""


def steps(folder, most=20, draws=False, more=""):
    write(folder / "g.py", GAME.format(most=most, draws=draws))
    write(folder / "s.yaml", STUDY + more)
    said = evenhand(folder, "run").stdout
    return [line for line in said.splitlines() if line.startswith(("Next step", "No c"))]


def test_the_first_step_is_the_switch_that_cures_a_planted_edge_and_try_takes_it(tmp_path):
    first = steps(tmp_path)[0]
    assert first.startswith("Next step 1: Change ‘toll’ from 0 to 4. Tested: on 1,200 fresh games")
    assert "where 50% is fair" in first
    cited = "SELECT estimate FROM findings WHERE metric = 'seat_win_share_after_step' AND against"
    ((after,),) = query(tmp_path, f"{cited} = 'toll_4'")
    assert re.search(rf"to {after:.0%}( \(\w+ seat\))?, where", first)

    before = (tmp_path / "s.yaml").read_text().splitlines()
    evenhand(tmp_path, "try", "s.yaml", 1)
    assert [x for x in (tmp_path / "s.yaml").read_text().splitlines() if x in before] == before
    assert "already" in evenhand(tmp_path, "try", "s.yaml", 1, status=2).stderr
    assert "next steps" in evenhand(tmp_path, "try", "s.yaml", 9, status=2).stderr
    assert "Toll 4 is fairer" in evenhand(tmp_path, "run").stdout
    sql = "SELECT variant, verdict, standing FROM scorecard WHERE position = 1"
    assert query(tmp_path, sql) == [("toll_4", "better", "fine")]


def test_with_no_such_switch_a_head_start_is_found(tmp_path):
    step = steps(tmp_path, most=0)[0]
    assert "Set the seats' extra starting points to 0 and 4. Tested" in step
    assert "may have slipped: ties and draws" in step, "even scores tie more often"


def test_a_step_names_the_row_that_it_makes_worse_and_comes_after_one_that_does_not(tmp_path):
    clean, harmful = steps(tmp_path, draws=True)[:2]
    assert "extra starting points" in clean
    assert "No row clearly got worse." in clean
    assert "‘toll’" in harmful
    assert "It made worse: ties and draws from" in harmful


def test_if_nothing_helps_it_says_what_it_tried(tmp_path):
    game = GAME.format(most=0, draws=False).replace("self.finish()", "self.finish(winner=0)")
    write(tmp_path / "g.py", game.replace("self.roll(10) + edge", "self.roll(10)"))
    write(tmp_path / "s.yaml", STUDY)
    said = evenhand(tmp_path, "run").stdout
    assert "No clear cure was found where the 1st seat wins 100%." in said
    assert "games a change: ‘colour’." in said
    assert "Next step" not in said


def test_the_search_can_be_turned_off(tmp_path):
    assert not steps(tmp_path, more="    next_steps: false\n")


def test_a_study_that_has_no_report_is_left_as_it_is(tmp_path):
    write(tmp_path / "s.yaml", "game: london\n")
    assert "Run the study first" in evenhand(tmp_path, "try", "s.yaml", 1, status=2).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["s.yaml"]


@pytest.mark.slow
def test_a_shipped_study_is_copied_before_it_is_changed(tmp_path):
    evenhand(tmp_path, "run", "london_health", "--games", 10)
    assert "my_london_health.yaml" in evenhand(tmp_path, "try", "london_health", 1).stdout
    assert (tmp_path / "my_london_health.sql").is_file()
    evenhand(tmp_path, "check", "my_london_health.yaml")


@pytest.mark.slow
def test_a_step_is_also_played_by_the_games_network(tmp_path):
    study = "game: oranges_and_lemons\nplayers: 4\ngames: 600\nlearn: true\n"
    write(tmp_path / "s.yaml", study + "impact: false\nkeep_events: 50\nnext_steps: {games: 600}")
    said = evenhand(tmp_path, "run").stdout
    sql = "SELECT estimate FROM findings WHERE metric LIKE '%_after_step' AND lineup = 'learned'"
    (after,), *_ = query(tmp_path, sql)
    moved = re.search(
        r"With ‘learned’ bots it .*?took wins of the \w+ seat from .+? to (\S+)%", said
    )
    assert float(moved[1]) == pytest.approx(100 * after, abs=0.5)


def test_if_no_variant_is_fairer_the_step_mends_the_baseline(tmp_path):
    worse = "{rules: {starting_score: {by_seat: [5, 0]}}}"
    more = f"    variants: {{plain: {{}}, blue: {{rules: {{colour: blue}}}}, worse: {worse}}}"
    assert "‘plain’, change ‘toll’ from 0 to 4" in steps(tmp_path, more=more)[0]


def test_a_head_start_is_the_edge_itself_though_it_makes_many_ties(tmp_path):
    game = GAME.format(most=0, draws=False).replace("self.roll(10)", "self.roll(2)")
    write(tmp_path / "g.py", game.replace("(4 - self", "(1 - self"))
    write(tmp_path / "s.yaml", STUDY)
    assert "extra starting points to 0 and 1. Tested" in evenhand(tmp_path, "run").stdout


@pytest.mark.parametrize("levels", ["[5, 25, 85, 95]", "[21, 28, 35, 80]"])
def test_if_no_level_suits_the_team_the_step_finds_one_between(tmp_path, levels):
    """A d100 must beat the danger, so the losses are the danger itself."""
    write(tmp_path / "g.py", PERIL)
    write(tmp_path / "s.yaml", STUDY + f"    sweep: {{danger: {levels}}}\n")
    said = evenhand(tmp_path, "run").stdout
    found = re.search(r"Next step 1: .* change ‘danger’ from \d+ to (\d+)\. Tested", said)
    assert 40 < int(found[1]) < 60
    evenhand(tmp_path, "try", "s.yaml", 1)
    evenhand(tmp_path, "check", "s.yaml")


def test_a_first_step_that_goes_too_far_is_taken_back(tmp_path):
    """A d20 and 30 must beat 44, so 70% are lost. At 40 it is half, and at 33 only 15%."""
    game = PERIL.replace("self.roll(100)", "30 + self.roll(20)")
    write(tmp_path / "g.py", game)
    write(tmp_path / "s.yaml", STUDY + "    rules: {danger: 44}\n")
    assert "Change ‘danger’ from 44 to 40. Tested" in evenhand(tmp_path, "run").stdout


def test_two_switches_are_changed_together_where_neither_is_a_cure_alone(tmp_path):
    """Each seat rolls a d6. The first has a bonus of 2, so the others need as much."""
    game = """
        from evenhand import Game, Switch

        class G(Game):
            player_counts, actions = [3], ["roll", "throw"]
            switches = [Switch("blue", 0, "A bonus.", high=2), Switch("red", 0, "A bonus.", high=2)]
            def legal_actions(self):
                return ["roll", "throw"]
            def apply(self, action):
                bonus = [2, self.rules["blue"], self.rules["red"]][self.seat]
                self.change("score", self.roll(6) + bonus)
                self.finish() if self.seat == 2 else self.next_seat()
    """
    write(tmp_path / "g.py", game)
    write(tmp_path / "s.yaml", STUDY)
    first = next(x for x in evenhand(tmp_path, "run").stdout.splitlines() if "Next step 1" in x)
    assert all(f"‘{name}’ from 0 to 2" in first for name in ("blue", "red"))
    evenhand(tmp_path, "try", "s.yaml", 1)
    evenhand(tmp_path, "run")
    assert query(tmp_path, "SELECT standing FROM scorecard WHERE position = 1") == [("fine",)]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_head_start_evens_a_race_though_it_changes_when_the_race_ends(tmp_path, seed):
    game = """
        from evenhand import Game

        class G(Game):
            actions = ["roll", "throw"]
            def legal_actions(self):
                return ["roll", "throw"]
            def apply(self, action):
                self.change("score", self.roll(20))
                self.finish() if self.total("score") >= 40 else self.next_seat()
    """
    write(tmp_path / "g.py", game)
    write(tmp_path / "s.yaml", f"{STUDY}    seed: {seed}")
    found = re.search(r"Next step 1: .* points to 0 and (\d+)", evenhand(tmp_path, "run").stdout)
    assert 3 <= int(found[1]) <= 7  # The first seat is half a turn ahead, which is 5 points.


CROWN = """
    from evenhand import Game, Switch

    class G(Game):
        actions = ["roll", "throw"]
        switches = [Switch("crown", 40, "Points for leading.")]
        def legal_actions(self):
            return ["roll", "throw"]
        def apply(self, action):
            self.change("score", self.roll(20))
            if self.seat and (lead := self.total("score", 1) - self.total("score", 0)):
                self.change("score", self.rules["crown"], seat=int(lead > 0))
            self.next_seat()
            if self.round > 6:
                self.finish()
"""


def test_a_rule_that_harms_at_any_strength_is_turned_off(tmp_path):
    write(tmp_path / "g.py", CROWN)
    write(tmp_path / "s.yaml", STUDY)
    assert "Next step 1: Change ‘crown’ from 40 to 0." in evenhand(tmp_path, "run").stdout


def test_a_fault_that_a_variant_cures_opens_the_report_and_is_not_searched_for(tmp_path):
    write(tmp_path / "g.py", CROWN)
    write(tmp_path / "s.yaml", f"{STUDY}    sweep: {{crown: [40, 0, 20]}}")
    said = evenhand(tmp_path, "run").stdout
    assert "Does a leader run away, with 2 players?\nThe half-time leader wins" in said
    assert "No clear cure" not in said


def test_a_study_of_unequal_bots_keeps_its_own_settings_and_names_the_match(tmp_path):
    write(tmp_path / "g.py", GAME.format(most=20, draws=False))
    bots = ", ".join(f"{{bot: random, name: {name}}}" for name in "abc")
    study = f"game: g.py\ngames: 1200\nlineups: {{all: {{round_robin: [{bots}]}}}}\n"
    write(tmp_path / "s.yaml", study + "sweep: {toll: [0, 1]}\nfocus: {measures: [bot_win_share]}")
    said = evenhand(tmp_path, "run").stdout
    assert "change ‘toll’" not in said
    match = re.search(r"starting points to 0 and 3, for the line-up ‘(.+?)’\. Tested", said)[1]
    evenhand(tmp_path, "try", "s.yaml", 1)
    assert match in (tmp_path / "s.yaml").read_text()
    evenhand(tmp_path, "check", "s.yaml")


def test_a_change_that_is_out_of_line_on_the_other_side_is_no_step(tmp_path):
    """At a danger of 0 no game is lost, and at 1 it is 70%, against an aim of 50%."""
    game = PERIL.replace('> self.rules["danger"]', '> 70 * self.rules["danger"]')
    write(tmp_path / "g.py", game.replace('"danger", 10,', '"danger", 0,'))
    write(tmp_path / "s.yaml", STUDY)
    said = evenhand(tmp_path, "run").stdout
    assert "No clear cure was found" in said
    assert "from 0% to" in said
    assert "still too high" not in said


def test_a_value_that_is_in_line_is_offered_though_it_is_little_nearer(tmp_path):
    """Losses go from 37% to 57%, and the aim is 50%, give or take 10."""
    game = PERIL.replace('> self.rules["danger"]', '> 37 + 20 * (self.rules["danger"] - 10)')
    write(tmp_path / "g.py", game)
    write(tmp_path / "s.yaml", STUDY)
    assert "Change ‘danger’ from 10 to 11. Tested" in evenhand(tmp_path, "run").stdout


def test_a_fault_that_an_edit_left_alone_is_searched_for_once_and_tested_with_each_edit(tmp_path):
    table = 'tables = [Table("cards", "", [Column("points", "number", "")])]\n        actions ='
    game = GAME.format(most=20, draws=False).replace("import ", "import Column, Table, ")
    write(tmp_path / "g.py", game.replace("actions =", table))
    write(tmp_path / "cards.csv", "name,points\nIdle,1\n")
    played = []
    for points in (2, 3):
        edit = f"variants: {{old: {{}}, new: {{edit: {{cards: {{Idle: {{points: {points}}}}}}}}}}}"
        write(tmp_path / "s.yaml", f"{STUDY}    impact: false\n    {edit}")
        done = evenhand(tmp_path, "run")
        assert "Next step 1: With 2 players and ‘new’, change ‘toll’ from 0 to 4" in done.stdout
        played.append(int(re.search(r"and ([\d,]+) to check", done.stderr)[1].replace(",", "")))
    assert played[1] <= played[0] - 3 * 1200, "the screening's budget is three times the games"
