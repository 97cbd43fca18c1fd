"""precision, impact, robustness, adapt, exploit and playtests, on games whose truth is known."""

import shutil

import pytest

from evenhand.results import Folder
from evenhand.study.reader import read_study
from tests.driving import all_rows, evenhand, query, write

# The first seat may take the Prize, which always wins. Otherwise a coin decides.
PRIZE = """
    from evenhand import Column, Game, Table

    class Prize(Game):
        actions = ["take", "leave"]
        tables = [Table("cards", "Cards.", [Column("cost", "number", "unused.")])]

        def legal_actions(self):
            cards = self.components("cards") if self.seat == 0 else []
            return ["leave", *(("take", card) for card in cards)]

        def apply(self, action):
            if action != "leave" and action[1].name == "Prize":
                self.change("score", 5)
            if self.seat == 1:
                self.change("score", 1, seat=self.roll(2) - 1)
                self.finish()
            self.next_seat()
"""
STUDY = """
    game: prize.py
    games: 1500
    precision: 0.05
    lineups: {equals: [standard], mixed: [standard, random]}
    impact: {games: 12000}
    robustness: {decks: 4, games: 40, skills: [novice, random]}
    playtests: plays.csv
"""


def run_prize(folder, cores=2):
    write(folder / "prize.py", PRIZE)
    write(folder / "study.yaml", STUDY)
    nothing = "SELECT game_id, amount AS value FROM events WHERE kind = 'typo'"
    zero = f"-- metric: zero\n-- per: game\n-- compare: switch typo\n{nothing}"
    write(folder / "study.sql", f"-- metric: no\n{nothing}\n{zero}")
    write(folder / "cards.csv", "name,cost,source\nPrize,9,placeholder\nDud,20,placeholder\n")
    write(folder / "plays.csv", "Seat;Score\n" + "1;0\n2;1\n" * 12)
    warnings = evenhand(folder, "run", "--cores", cores).stderr
    assert "gave no rows: no." in warnings
    assert "study.sql, line 3: nothing is compared: unknown switch 'typo'" in warnings


@pytest.fixture
def folder(made_once):
    return made_once("prize", run_prize)


def found(folder, metric, columns="estimate"):
    rows = query(folder, f"SELECT subject, {columns} FROM findings WHERE metric = '{metric}'")
    return {subject: rest[0] if len(rest) == 1 else tuple(rest) for subject, *rest in rows}


def answer(folder, question):
    return query(
        folder, f"SELECT grade, answer, advice FROM answers WHERE question = '{question}'"
    )[0]


def page(folder, name="study"):
    return " ".join((folder / f"results/reports/{name}.html").read_text("utf-8").split())


def test_precision_stops_each_cell_once_it_is_known_well_enough(folder):
    headline = "FROM findings WHERE metric IN ('seat_win_share', 'bot_win_share')"
    assert query(folder, f"SELECT max(high - low) / 2 <= 0.05 {headline}") == [(True,)]
    assert query(folder, f"SELECT max(n) < 1500 {headline}") == [(True,)]


@pytest.mark.slow
def test_no_stage_depends_on_the_cores(folder, tmp_path):
    run_prize(tmp_path, cores=1)
    assert all_rows(tmp_path) == all_rows(folder)
    assert "Nothing to do" in evenhand(tmp_path, "run").stderr


def test_a_components_effect_is_its_true_one(folder):
    """The Prize lifts a half to a certainty. Taking the Dud gives that up."""
    effects = found(folder, "component_effect", "estimate, verdict")
    assert effects["Prize"] == (pytest.approx(0.5, abs=0.08), "high")
    assert effects["Dud"] == (pytest.approx(-0.5, abs=0.08), "low")
    assert found(folder, "component_take_rate") == {"Prize": 1, "Dud": 0}
    _, text, _ = answer(folder, "Is any component out of line?")
    assert text.startswith("Prize is too strong")
    assert "Dud is too weak" in text
    assert "no switch or fair cost left to try where Prize" in page(folder), (
        "its cost is never paid"
    )


def test_a_pick_is_measured_again_on_deals_that_are_kept_apart(folder, tmp_path):
    assert found(folder, "component_effect_fresh")["Prize"] == pytest.approx(0.5, abs=0.1)
    shutil.copytree(folder / "results", tmp_path / "results")
    assert "of 0 cells" in evenhand(tmp_path, "clean", "--dry-run").stdout


def test_what_never_happens_is_zero_but_not_surely_so(folder):
    estimate, high, games = found(folder, "zero", "estimate, high, n")[None]
    assert (estimate, high) == (0, pytest.approx(3 / games))


def test_a_ban_costs_what_the_action_is_worth(folder):
    """It falls on the first seat half of the time, and then costs a half."""
    assert found(folder, "action_worth")["take"] == pytest.approx(0.25, abs=0.07)


def test_side_studies_and_playtests_stay_out_of_the_games(folder):
    record = Folder(folder / "results").records()["study"]
    assert len(record.experiments) == 4 + 2 + 4 + 1
    assert query(folder, "SELECT count(*) FROM games") == [(record.games,)]
    assert query(folder, "SELECT count(*), sum(win * seat) FROM playtests") == [(24, 12)]


def test_a_finding_that_survives_says_so(folder):
    assert found(folder, "seat_win_share_shaken_agreeing") == {"0": 1, "1": 1}
    assert found(folder, "seat_win_share_fresh")["0"] == 1
    shaken = "FROM findings WHERE metric = 'seat_win_share_shaken' AND subject = '0'"
    assert query(folder, f"SELECT estimate {shaken} AND lineup = 'equals'") == [(1,)]
    # A bot that moves at random takes the Prize one time in three, so it keeps a third of the edge.
    assert found(folder, "seat_win_share_at_skill")["0, random"] == pytest.approx(2 / 3, abs=0.1)
    assert "<th>With ‘random’ bots" in page(folder)
    # People are a check too, and their first seat lost all twelve games.
    assert answer(folder, "Is it fair?")[0] == "depends"


def test_the_report_says_when_people_play_otherwise(folder):
    assert found(folder, "playtest_seat_win_share", "estimate, verdict")["0"] == (0, "low")
    assert query(folder, "SELECT verdict FROM scorecard WHERE metric = 'playtest_score'") == [
        ("lower",)
    ]


def test_the_outcome_is_split_into_skill_seat_and_deal(folder):
    """The first seat wins always as standard, and 2 times in 3 as random: 5 in 6 on average."""
    parts = found(folder, "outcome_explained")
    assert parts["the seat"] == pytest.approx(100 * (5 / 6 - 1 / 2) ** 2 * 4, abs=12)
    assert parts["skill"] == pytest.approx(100 * (2 / 3 - 1 / 2) ** 2 * 4, abs=8)
    assert sum(parts.values()) == pytest.approx(100, abs=1e-3)


def test_only_placeholder_numbers_are_shaken_and_alike_in_each_variant(tmp_path):
    write(tmp_path / "prize.py", PRIZE)
    rows = "name,count,cost,source\nFixed,9,50,rulebook\nLoose,9,50,placeholder\n"
    write(tmp_path / "cards.csv", rows)
    write(tmp_path / "more.csv", rows.replace("Fixed", "Extra,1,7,placeholder\nFixed"))
    study = "game: prize.py\nvariants: {a: {}, b: {components: {cards: more.csv}}}\n"
    record = read_study(write(tmp_path / "s.yaml", study + "robustness: {decks: 60, skills: []}"))
    costs = []
    for side in record.experiments:
        (fixed, loose), other = (side.record.components(name)["cards"][-2:] for name in "ab")
        assert (fixed["cost"], fixed["count"], loose["count"]) == (50, 9, 9)
        assert other == [fixed, loose]
        costs.append(loose["cost"])
    assert len(set(costs)) > 10
    assert sum(costs) / len(costs) == pytest.approx(50, abs=4)


@pytest.mark.slow
def test_bots_adapt_once_and_an_exploit_is_tried_on_fresh_deals(tmp_path):
    study = """
        game: london
        players: 2
        games: 60
        variants:
          usual: {}
          free loans: {rules: {unpaid_loan_penalty: 0, poverty_per_loan: 0}}
        adapt: {search: 600}
        exploit: {search: 600, variants: [usual]}
    """
    write(tmp_path / "study.yaml", study)
    evenhand(tmp_path, "run")
    assert len(list(tmp_path.glob("results/logs/strategies/*.json"))) == 3
    assert query(
        tmp_path, "SELECT variant, n FROM findings WHERE metric = 'exploit_win_share'"
    ) == [("usual", 60)]
    assert query(tmp_path, "SELECT DISTINCT bot FROM seats") == [("standard",)]
    for words in ("How the bots adapt", "Can the game be broken?"):
        assert words in page(tmp_path)
    plan = evenhand(tmp_path, "run", "--games", 61, "--dry-run").stdout
    # One in each variant, one to confirm the exploit, and one on each of the ladder's three rungs,
    # of which both variants play the first.
    assert "play 7 games" in plan


def test_side_studies_take_their_size_from_the_precision_and_not_from_its_ceiling(tmp_path):
    """A share is known to within 0.05 after 1.96² / 4 / 0.05² games, which is 385."""

    def sizes(size):
        study = f"game: london\nplayers: 2\n{size}\nimpact: true\nrobustness: true"
        sides = read_study(write(tmp_path / "study.yaml", study)).experiments
        return [(side.kind, [cell.games for cell in side.record.cells]) for side in sides]

    assert sizes("precision: 0.05") == sizes("games: 385") != sizes("games: 100000")
