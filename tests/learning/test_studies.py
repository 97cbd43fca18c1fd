"""Learning, as a designer meets it."""

import shutil

import pytest

from evenhand.errors import InputError
from evenhand.history import read_history
from evenhand.results import Folder
from evenhand.study.reader import read_study
from evenhand.workflow import networks
from evenhand.workflow.planning import plan_studies
from tests.driving import ROOT, all_rows, answers, evenhand, query, write
from tests.learning.games import PICKS, PICKS_CARDS

# Salt and Pepper score nothing apart, and more than any two other cards together.
PAIRED = """
from evenhand import Column, Game, Table

class Paired(Game):
    actions = ["take"]
    tables = [Table("cards", "The cards.", [Column("points", "number", "what it scores.")])]

    def set_up(self):
        self.owned = [[], []]

    def legal_actions(self):
        return [("take", c) for c in self.components("cards") if c not in self.owned[self.seat]]

    def apply(self, action):
        self.owned[self.seat].append(action[1])
        self.change("score", action[1].points + self.roll(6), item=action[1])
        if self.round == 3 and {"Salt", "Pepper"} <= {c.name for c in self.owned[self.seat]}:
            self.change("score", 26)
        self.finish() if (self.round, self.seat) == (3, 1) else self.next_seat()
"""
GREEDY = """
from evenhand import Bot

class Greedy(Bot):
    weights = {"sign": 1}

    def choose(self, view, actions):
        return max(actions, key=lambda action: self.weights["sign"] * action.component.points)
"""
COIN = """
from evenhand import Game

class Coin(Game):
    actions = ["heads", "tails"]

    def legal_actions(self):
        return ["heads", "tails"]

    def apply(self, action):
        self.change("score", 1, seat=self.roll(2) - 1)
        self.finish()
"""


def picks(folder, keys):
    write(folder / "picks.py", PICKS)
    write(folder / "cards.csv", PICKS_CARDS)
    write(folder / "greedy.py", GREEDY)
    return write(folder / "study.yaml", f"game: picks.py\nplayers: 2\ngames: 60\n{keys}")


def courses(study):
    plan = plan_studies(Folder(study.parent / "results"), [study], None, False)
    return [order.work for order in plan.courses]


def test_a_study_learns_once_says_how_well_and_starts_from_there_after_an_edit(
    tmp_path, monkeypatch
):
    keys = "learn: {games: 3000}\nimpact: false\nexploit: true\n"
    study = picks(tmp_path, keys)
    evenhand(tmp_path, "run")
    files = sorted((tmp_path / "results/logs/networks").glob("*.npz"))
    (own,) = (file for file in files if read_history(file).game == "picks")
    assert len(files) == 2  # The other is the best reply.
    page = (tmp_path / "results/reports/study.html").read_text("utf-8")
    assert (
        "taught itself in {:,} and {:,} games".format(*(x.games for x in read_history(own).all))
        in page
    )
    assert "In a match against ‘search’ it won" in page
    rung = "metric = 'ladder_win_share' AND subject = 'standard v random'"
    assert query(tmp_path, f"SELECT low > 0.5 FROM findings WHERE {rung}") == [(True,)]
    assert "Can the game be broken?" in answers(tmp_path, "study")
    assert courses(study) == []

    variants = "variants: {old: {}, new: {edit: {cards: {Card 3: {points: 8}}}}}"
    (course,) = courses(picks(tmp_path, keys + variants))
    assert course.start == ""  # So little is as soon learnt afresh.
    monkeypatch.setattr(networks, "WORTH_KEEPING", 0)
    (course,) = courses(picks(tmp_path, keys + variants))
    assert (course.start, course.tables) == (str(own), [("old", 2), ("new", 2)])
    assert [x.start for x in courses(picks(tmp_path, f"{keys}seed: 2"))] == [""]
    taught = keys.replace("3000", "3000, imitate: greedy.py")
    assert [x.start for x in courses(picks(tmp_path, taught))] == [""]
    assert courses(picks(tmp_path, keys.replace("3000", "3000, seed: 1") + "seed: 2")) == []

    # A course that was stopped is not lost if the budget then changes.
    stopped = own.with_name("stopped.lessons") / "0/3.npz"
    stopped.parent.mkdir(parents=True)
    own.rename(stopped)
    (course,) = courses(picks(tmp_path, keys.replace("games: 3000", "minutes: 1")))
    assert course.start == str(stopped.parents[1])


@pytest.mark.parametrize(
    ("keys", "learns"),
    [
        ("learn: true", True),
        ("learn: false", False),
        ("learn: true\nlineups: {a: [{weights: {horizon: 2}}, {weights: {playouts: 9}}]}", False),
        ("learn: true\nlineups: {a: [greedy.py, random]}", False),
    ],
)
def test_only_a_bot_that_needs_a_network_has_one_learnt(tmp_path, keys, learns):
    assert bool(courses(picks(tmp_path, keys))) == learns


def test_a_shipped_network_learns_more_only_at_tables_that_it_has_not_met(tmp_path):
    usual = "game: london\nlearn: true\nlineups: {a: [learned]}\n"
    assert courses(write(tmp_path / "a.yaml", usual)) == []
    (course,) = courses(write(tmp_path / "a.yaml", usual + "rules: {starting_money: 9}"))
    assert course.start.endswith("london.npz")


def test_a_round_robin_plays_every_pairing_and_a_list_sweeps_a_weight(tmp_path):
    bots = "[random, {bot: greedy.py, name: g, weights: {sign: [1, -1]}}]"
    study = picks(tmp_path, f"lineups: {{all: {{round_robin: {bots}}}, some: {bots}}}")
    study.write_text(study.read_text().replace("players: 2", "players: [2, 3]"))
    record, names = read_study(study), ["random", "g (sign 1)", "g (sign -1)"]
    met = [tuple(cell.bots) for cell in record.cells if cell.lineup.startswith("all")]
    assert len(met) == 3 + 6
    assert {(a, b, b) for a in names for b in names if a != b} <= set(met)
    assert {"some, sign 1", "some, sign -1"} < {cell.lineup for cell in record.cells}
    assert record.bots["g (sign -1)"].weights == {"sign": -1}


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ("learn: false\nlineups: {a: [learned]}", "Set learn: true"),
        ("learn: {imitate: learned}", "cannot imitate itself"),
        ("lineups: {a: {round_robin: [random]}}", "two or more different bots"),
        ("impact: {bot: {bot: greedy.py, weights: {sign: [1, 2]}}}", "only a line-up can try"),
    ],
)
def test_a_mistake_names_its_line_and_its_fix(tmp_path, keys, advice):
    with pytest.raises(InputError, match=f"study.yaml, line 4.*{advice}"):
        read_study(picks(tmp_path, keys))


@pytest.mark.slow
def test_impact_finds_a_planted_pair_and_the_top_says_that_a_script_beats_our_bot(tmp_path):
    write(tmp_path / "paired.py", PAIRED)
    write(tmp_path / "greedy.py", GREEDY.replace("action.component.points", "len(action.item)"))
    others = "".join(f"{name},10\n" for name in "ABCDEFGH")
    write(tmp_path / "cards.csv", f"name,points\nSalt,0\nPepper,0\n{others}")
    keys = "lineups: {a: [standard, greedy.py]}\nimpact: {bot: greedy.py, games: 150}"
    write(tmp_path / "study.yaml", f"game: paired.py\ngames: 60\n{keys}")
    printed = evenhand(tmp_path, "run").stdout
    pairs = answers(tmp_path, "study")["Are any two components worth more together?"]
    assert pairs.startswith("Yes: Pepper + Salt")
    assert "Others" not in pairs
    assert "Your bot ‘greedy’ finishes above ‘standard’" in " ".join(printed.split())


@pytest.mark.slow
def test_the_top_says_when_skill_makes_no_difference(tmp_path):
    write(tmp_path / "coin.py", COIN)
    write(tmp_path / "study.yaml", "game: coin.py\ngames: 200\nlearn: {games: 400}")
    assert "Skill is worth little" in evenhand(tmp_path, "run").stdout


@pytest.mark.slow
def test_the_rows_are_the_same_on_one_core_and_two_compiled_or_not(tmp_path):
    picks(tmp_path, "learn: {games: 1000}\nlineups: {a: [learned, {bot: expert, budget: 30}]}")
    evenhand(tmp_path, "run", "--cores", 2)
    evenhand(tmp_path, "run", "--cores", 1, "--results", "plain", EVENHAND_INTERPRET="1")
    assert all_rows(tmp_path) == all_rows(tmp_path, "plain")


@pytest.mark.slow
def test_the_deck_builder_keeps_the_laws_and_check_trains_nothing(tmp_path):
    shutil.copytree(ROOT / "docs/examples/deck_builder", tmp_path, dirs_exist_ok=True)
    assert "kept the engine's laws" in evenhand(tmp_path, "check", EVENHAND_LEARN="").stdout
    assert not list(tmp_path.rglob("*.npz"))


def test_a_shipped_game_is_checked_with_its_network_and_learns_nothing_for_that(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("EVENHAND_LEARN", "100")
    text = "game: london\nplayers: 2\ngames: 40\nimpact: false\nnext_steps: false\n"
    text += "variants: {usual: {}, tight: {rules: {hand_limit: 5}}}\n"
    study = write(tmp_path / "study.yaml", text)
    evenhand(tmp_path, "run")
    sql = "SELECT DISTINCT variant FROM findings WHERE metric = 'seat_win_share_at_skill' AND "
    found = query(tmp_path, sql + "subject LIKE '%learned' AND n = 40 ORDER BY 1")
    assert found == [("tight",), ("usual",)]
    assert not [*(tmp_path / "results/logs/networks").glob("*.npz")]
    write(study, text + "robustness: false")
    assert "skill" not in {one.kind for one in read_study(study).experiments}
