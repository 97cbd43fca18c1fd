"""The card sheet, its prices and its workbook, on a game whose cards' true worth is known."""

import shutil
from base64 import b64decode
from io import BytesIO

import pytest
from openpyxl import load_workbook

from evenhand.cli.calibrate import BAZAAR
from tests.driving import evenhand, query, write
from tests.reports.conftest import browser, visit  # noqa: F401

# By name, how much less than the formula each costs. The rest cost just what it gives.
SURPLUS = {"=Bargain <b>": 8, "Folly": -8}
NAMES = [*SURPLUS, *(f"Card {n}" for n in range(10))]
STUDY = """
    game: bazaar.py
    games: 200
    lineups: {equals: [random]}
    impact: {games: 24000, bot: random, by: gems}
"""


def run_bazaar(folder):
    shutil.copy(BAZAAR, folder)
    cells = ((name, 1 + n % 4, 2 + n % 3) for n, name in enumerate(NAMES))
    rows = (f"{x},{a},{b},{2 * a + 3 * b - SURPLUS.get(x, 0)}\n" for x, a, b in cells)
    write(folder / "cards.csv", "name,stars,gems,cost\n" + "".join(rows))
    write(folder / "study.yaml", STUDY)
    write(folder / "said.txt", evenhand(folder, "run").stdout)


@pytest.fixture
def folder(made_once):
    return made_once("bazaar", run_bazaar)


def found(folder, metric):
    return dict(query(folder, f"SELECT series, estimate FROM findings WHERE metric = '{metric}'"))


def test_each_card_has_its_true_worth_and_fair_cost(folder):
    """Eight of twelve cards are offered, and a random bot takes half of them."""
    rows = query(folder, "SELECT name, offered, taken, worth, fair_cost - cost, verdict FROM worth")
    assert {row[0] for row in rows} == set(NAMES)
    for name, offered, taken, worth, change, verdict in rows:
        surplus = SURPLUS.get(name, 0)
        assert (offered, taken) == pytest.approx((8 / 12, 0.5), abs=0.04)
        assert worth == pytest.approx(0.02 * surplus, abs=0.04)
        assert change == pytest.approx(surplus, abs=2)
        assert (verdict == "too strong", verdict == "too weak") == (surplus > 0, surplus < 0)


def test_the_rates_are_those_of_the_formula(folder):
    assert found(folder, "cost_effect")["cards"] == pytest.approx(-0.02, rel=0.25)
    rates = found(folder, "price_rate")
    assert (rates["stars"], rates["gems"]) == pytest.approx((2, 3), rel=0.25)
    assert found(folder, "ledger_lead")["score"] == pytest.approx(1, abs=0.35)


def test_a_group_is_worth_what_its_cards_are(folder):
    """The cards with 2 gems hold the bargain, and those with 3 the folly."""
    groups = found(folder, "group_effect")
    assert groups["2"] > 0.03 > groups["4"] > -0.03 > groups["3"]


def test_the_step_mends_both_cards_and_a_new_card_is_priced_before_it_is_played(folder, tmp_path):
    step = next(x for x in (folder / "said.txt").read_text().splitlines() if "step 1" in x)
    assert all(name in step for name in SURPLUS)
    mine = shutil.copytree(folder, tmp_path / "mine")
    evenhand(mine, "try", "study.yaml", 1)
    evenhand(mine, "check")
    with (mine / "cards.csv").open("a") as file:
        file.write("Newcomer,3,3,1\n")
    said = evenhand(mine, "run", "--dry-run").stderr
    price = said.partition("Newcomer is new. The formula of the last run prices it at ")[2]
    assert float(price.split()[0]) == pytest.approx(2 * 3 + 3 * 3, abs=1.5)


def test_the_sheet_is_sorted_searched_and_saved(folder, visit):  # noqa: F811
    page = visit(folder / "results/reports/study.html")
    names = page.locator(".sheet tbody tr:visible td:first-child")
    assert names.first.inner_text().startswith("=Bargain <b>")
    for _ in range(2):
        page.locator(".sheet thead button", has_text="Worth").click()
    assert names.first.inner_text().startswith("Folly")
    page.fill("#card-search", "card 7")
    assert names.count() == 1
    link = page.locator("#cards a[download]").get_attribute("href")
    sheet = load_workbook(BytesIO(b64decode(link.partition(",")[2])))["cards"]
    assert sheet.max_row == 1 + len(NAMES)
    assert (sheet["D2"].value, sheet["D2"].data_type) == ("=Bargain <b>", "s")


def test_a_query_saves_as_a_workbook_in_which_text_stays_text(folder, tmp_path):
    sql = "SELECT '=1+1' AS a, '#N/A' AS b, 1.5 AS c, 1234567890123456789 AS d, NULL AS e, [1] AS f"
    evenhand(folder, "sql", sql, "--output", tmp_path / "out.xlsx")
    cells = load_workbook(tmp_path / "out.xlsx").active[2]
    assert [x.value for x in cells] == ["=1+1", "#N/A", 1.5, "1234567890123456789", None, "[1]"]
    assert [x.data_type for x in cells[:2]] == ["s", "s"]


def test_offers_are_the_legal_actions_of_every_decision(folder):
    """In each of 8 rounds, each of two players may buy one card or leave it."""
    sql = "SELECT kind, count(*), count(item), count(DISTINCT (game_id, seq)) FROM offers"
    decisions = 200 * 8 * 2
    assert query(folder, f"{sql} GROUP BY ALL ORDER BY ALL") == [
        ("buy", decisions, decisions, decisions),
        ("leave", decisions, 0, decisions),
    ]
    taken = "SELECT game_id, seq, seat, kind, item FROM offers WHERE taken ORDER BY ALL"
    chosen = "SELECT game_id, seq, seat, cause, item FROM events WHERE kind = 'action' ORDER BY ALL"
    assert query(folder, taken) == query(folder, chosen)


SHY = """
    from evenhand import Bot

    class Shy(Bot):
        def choose(self, view, actions):
            return actions[-1]
"""
DUTIES = """
    from evenhand import Column, Game, Table

    class Duties(Game):
        actions = ["take", "leave"]
        tables = [Table("cards", "Cards.", [Column("points", "number", "its points.")])]

        def set_up(self):
            self.piles = [[] for _ in range(self.players)]

        def legal_actions(self):
            card = self.components("cards")[self.round - 1]
            return [("take", card)] + ["leave"] * (card.name != "Duty")

        def apply(self, action):
            if action != "leave":
                self.piles[self.seat].append(action[1])
                self.change("score", action[1].points)
            self.change("score", self.roll(6))
            if (self.round, self.seat) == (2, 1):
                self.finish()
            else:
                self.next_seat()
"""


def test_unasked_a_compulsory_card_is_not_dead_and_a_shunned_one_is_tried(tmp_path):
    write(tmp_path / "duties.py", DUTIES)
    write(tmp_path / "cards.csv", "name,points\nDuty,1\nGem,5\nSpare,1\n")
    write(tmp_path / "shy.py", SHY)
    write(tmp_path / "s.yaml", "game: duties.py\ngames: 500\nlineups: {a: [shy.py]}\n")
    evenhand(tmp_path, "run")
    rows = {x: rest for x, *rest in query(tmp_path, "SELECT name, verdict, taken, lead FROM worth")}
    assert rows["Duty"][:2] == ["compulsory", 1]
    assert rows["Spare"][0] == "never offered"
    assert rows["Gem"][1:] == [0, pytest.approx(5, abs=0.7)]
    held = "SELECT round, place, item, copies, count(*) FROM holdings GROUP BY ALL ORDER BY ALL"
    assert query(tmp_path, held) == [(n, "piles", "Duty", 1, 2 * 200) for n in (1, 2)]


def test_holdings_give_a_count_of_any_size(tmp_path):
    bank = 'self.bank = [{"gold": 5 * 10**9, "debt": -3, "wood": 0}] * 2; self.piles ='
    write(tmp_path / "duties.py", DUTIES.replace("self.piles =", bank))
    write(tmp_path / "cards.csv", "name,points\nOne,1\nTwo,2\n")
    write(tmp_path / "s.yaml", "game: duties.py\ngames: 4\nlineups: {a: [random]}\nimpact: false")
    evenhand(tmp_path, "run")
    held = "SELECT DISTINCT item, copies FROM holdings WHERE place = 'bank' ORDER BY ALL"
    assert query(tmp_path, held) == [("debt", -3), ("gold", 5 * 10**9)]


def test_many_options_are_kept_for_an_even_sample_of_games(tmp_path):
    game = DUTIES.replace('["leave"] *', '[("leave", f"x{n}") for n in range(30)] *')
    write(tmp_path / "duties.py", game.replace('action != "leave"', 'action[0] != "leave"'))
    write(tmp_path / "cards.csv", "name,points\nOne,1\nTwo,2\n")
    write(tmp_path / "s.yaml", "game: duties.py\ngames: 400\nlineups: {a: [random]}\nimpact: false")
    evenhand(tmp_path, "run")
    sql = "SELECT DISTINCT deal FROM offers JOIN games USING (game_id) ORDER BY ALL"
    deals = [deal for (deal,) in query(tmp_path, sql)]
    assert deals[:100] == list(range(100))
    assert deals[100:] == list(range(deals[100], 400, stride := deals[101] - deals[100]))
    assert stride > 1


RELICS = """
    from evenhand import Column, Game, Table

    class Relics(Game):
        actions = ["take", "leave"]
        tables = [Table("cards", "Cards.", [Column("points", "number", "its points.")])]

        def set_up(self):
            self.owned = [0, 0]

        def legal_actions(self):
            return ["leave", ("take", self.components("cards")[self.round - 1])]

        def apply(self, action):
            self.owned[self.seat] += action != "leave"
            if self.round == 8:
                self.change("score", self.roll(10) + 4 * (self.owned[self.seat] == 8))
            self.finish() if (self.round, self.seat) == (8, 1) else self.next_seat()
"""


def test_cards_that_need_each_other_are_worth_what_they_are_in_the_designers_game(tmp_path):
    """All eight give 4 points, so each is worth 4. Two ten-sided dice then differ by 4 or more in
    the loser's favour 6 + 15 times in 100, of which the 6 are ties: a half falls to 0.18."""
    write(tmp_path / "relics.py", RELICS)
    write(tmp_path / "cards.csv", "name,points\n" + "".join(f"Relic {n},0\n" for n in range(8)))
    write(tmp_path / "keen.py", SHY)
    write(
        tmp_path / "s.yaml",
        "game: relics.py\ngames: 20\nlineups: {a: [keen.py]}\nimpact: {games: 6000}",
    )
    evenhand(tmp_path, "run")
    rows = query(tmp_path, "SELECT lead, worth FROM worth")
    assert rows == [(pytest.approx(4, abs=0.6), pytest.approx(0.5 - 0.18, abs=0.05))] * 8
