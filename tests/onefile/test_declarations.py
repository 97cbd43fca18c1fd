"""Secrets, sealed choices, teams, factions and card text, in games whose truth is known."""

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.cli.check import check_studies
from evenhand.engine.conformance import check_fair_play, check_game
from evenhand.engine.log import SCORE
from evenhand.engine.play import Batch
from evenhand.engine.streams import Stream
from evenhand.errors import InputError
from evenhand.games import open_game
from tests.documents import blocks
from tests.driving import evenhand, query, write
from tests.onefile.sources import play, write_game

HANDS = """
from evenhand import Game, Hidden, Sealed

class Hands(Game):
    actions = ["throw"]
    {declaration}

    def set_up(self):
        self.thrown = [[], []]

    def legal_actions(self):
        return [("throw", None, shape) for shape in range(3)]

    def apply(self, action):
        self.thrown[self.seat].append(action[2])
        if self.seat == 1:
            gap = (self.thrown[0][0] - self.thrown[1][0]) % 3
            self.finish(winner=gap - 1 if gap else None, draw=not gap)
        self.next_seat()
"""
CALL = """
from evenhand import Game, Hidden

class Call(Game):
    actions = ["call"]
    hidden = [{hidden}]

    def set_up(self):
        self.deck = [0, 1, 2, 3]
        self.shuffle(self.deck)
        self.decks = [[0, 1, 2, 3], [0, 1, 2, 3]]
        for seat in range(2):
            self.shuffle(self.decks[seat], f"deck {{seat}}")
        self.hands = [[], []]
        {set_up}

    def legal_actions(self):
        return [("call", f"card {{card}}") for card in range(4)]

    def apply(self, action):
        self.change("score", int(action[1] == f"card {{{card}}}"))
        if self.seat == 1:
            self.finish()
        self.next_seat()
"""
RING = """
from evenhand import Factions, Game

class Ring(Game):
    actions = ["fight"]
    factions = Factions("Fox", "Hen", "Snake")

    def legal_actions(self):
        return ["fight"]

    def apply(self, action):
        prey = {"Fox": "Hen", "Hen": "Snake", "Snake": "Fox"}
        self.finish(winner=int(prey[self.faction_of(1)] == self.faction_of(0)))
"""
TEAMS = "teams = Teams(2); player_counts = [4]"
DEAL_ONE_EACH = "self.hands = [[self.deck.pop()], [self.deck.pop()]]"
SHOW = "self.show_to(0, self.deck, -1)"


def ruleset_of(path, players=2, **rules):
    game = open_game(str(path))
    return game, game.ruleset(game.setup(players, rules))


def ends(path, games, bot="search", players=2):
    game, ruleset = ruleset_of(path, players)
    spec = BotSpec(bot, budget=60 if bot == "search" else None)
    bots = [make_bot(game, ruleset, spec) for _ in range(players)]
    check_game(ruleset, bots, 0)
    check_fair_play(ruleset, lambda: make_bot(game, ruleset, spec), 0)
    return [Batch(ruleset).play(seed, bots) for seed in range(games)]


def test_rock_paper_scissors_gives_each_seat_half(tmp_path):
    path = write(tmp_path / "g.py", HANDS.format(declaration='sealed = Sealed("throw")'))
    wins = [end.wins()[0] for end in ends(path, 400)]
    assert sum(wins) / 400 == pytest.approx(0.5, abs=0.06)
    assert wins.count(0.5) / 400 == pytest.approx(1 / 3, abs=0.07)


def test_check_catches_a_secret_with_nothing_to_be_swapped_with(tmp_path):
    write(tmp_path / "g.py", HANDS.format(declaration='hidden = [Hidden(hands="thrown")]'))
    said = evenhand(tmp_path, "check", "g.py", status=2).stderr
    assert "`thrown` has nothing to be swapped with" in said
    assert "Sealed" in said


@pytest.mark.parametrize(
    ("hidden", "set_up", "card", "rates"),
    [
        ('Hidden("decks")', "", "self.decks[self.seat][-1]", (1 / 4, 1 / 4)),
        ('Hidden("deck")', SHOW, "self.deck[-1]", (1, 1 / 4)),
        ('Hidden("deck")', f"{SHOW}; self.shuffle(self.deck)", "self.deck[-1]", (1 / 4, 1 / 4)),
        ('Hidden("deck", hands="hands")', f"{SHOW}; self.hands[1].append(self.deck.pop())",
         "self.hands[1][0]", (1, 1)),
        ('Hidden("deck", facing_out="hands")', DEAL_ONE_EACH, "self.hands[0][0]", (1 / 3, 1)),
    ],
)  # fmt: skip
def test_a_bot_names_a_card_as_often_as_it_can_know_it(tmp_path, hidden, set_up, card, rates):
    path = write(tmp_path / "g.py", CALL.format(hidden=hidden, set_up=set_up, card=card))
    played = ends(path, 600)
    for seat, rate in enumerate(rates):
        found = sum(end.total(seat, SCORE) for end in played) / 600
        assert found == pytest.approx(rate, abs=0.05 if rate == 1 else 0.07)


@pytest.mark.slow
def test_three_factions_in_a_ring_give_their_exact_table(tmp_path):
    write(tmp_path / "ring.py", RING)
    write(tmp_path / "study.yaml", "game: ring.py\ngames: 120\nlineups: {equals: [random]}")
    assert "gave no rows" not in evenhand(tmp_path, "run").stderr

    def found(metric):
        sql = f"SELECT subject, estimate FROM findings WHERE metric = '{metric}'"
        return dict(query(tmp_path, sql))

    assert found("faction_match_up") == {
        "Fox above Hen": 1, "Hen above Snake": 1, "Snake above Fox": 1,
        "Hen above Fox": 0, "Snake above Hen": 0, "Fox above Snake": 0,
    }  # fmt: skip
    assert found("faction_win_share") == {"Fox": 0.5, "Hen": 0.5, "Snake": 0.5}
    assert set(found("seat_win_share").values()) == {0.5}
    match_up = query(tmp_path, "SELECT verdict FROM scorecard WHERE metric = 'faction_match_up'")
    assert match_up == [("too high",)]
    assert "100% of their games" in query(tmp_path, "SELECT answer FROM answers WHERE opens")[0][0]
    assert "Who beats whom" in (tmp_path / "results/reports/study.html").read_text("utf-8")


def test_a_study_can_fix_a_faction(tmp_path):
    _, ruleset = ruleset_of(
        write(tmp_path / "g.py", RING), faction={"by_seat": ["Hen", "rotation"]}
    )
    dealt = {tuple(ruleset.start(seed).factions) for seed in range(4)}
    assert dealt == {("Hen", "Fox"), ("Hen", "Snake")}


def test_a_secret_role_is_guessed_afresh(tmp_path):
    path = write(tmp_path / "g.py", RING.replace('"Snake")', '"Snake", secret=True)'))
    state = ruleset_of(path)[1].start(0)
    guesses = {tuple(state.sample(0, Stream(n, "guess")).factions) for n in range(20)}
    assert guesses == {("Fox", "Hen"), ("Fox", "Snake")}


def test_a_team_shares_its_win_and_has_a_margin_over_the_other(tmp_path):
    points = 'self.change("score", [10, 1, 0, 3][self.seat])'
    write_game(
        tmp_path, top="from evenhand import Teams", members=TEAMS, apply=points,
        ends="self.turns == 4",
    )  # fmt: skip
    write(tmp_path / "study.yaml", "game: g.py\ngames: 20\nlineups: {equals: [random]}")
    evenhand(tmp_path, "run")
    sides = "SELECT DISTINCT seat, team, win FROM seats JOIN seat_roles USING (game_id, seat)"
    assert sorted(query(tmp_path, sides)) == [(0, 0, 1), (1, 1, 0), (2, 0, 1), (3, 1, 0)]
    of = "SELECT DISTINCT {} FROM findings WHERE metric = '{}'"
    assert query(tmp_path, of.format("reference", "seat_win_share")) == [(0.5,)]
    assert query(tmp_path, of.format("estimate", "winning_margin")) == [(10 / 2 - 4 / 2,)]


def test_a_bot_helps_its_partner(tmp_path):
    give = 'self.change("score", self.roll(), seat=(self.seat + 1 + (action == "a")) % 4)'
    path = write_game(
        tmp_path,
        top="from evenhand import Teams",
        members=TEAMS,
        apply=give,
        ends="self.turns == 1",
    )
    assert {tuple(end.wins()) for end in ends(path, 10, players=4)} == {(1, 0, 1, 0)}


def test_a_bot_plays_for_the_lowest_score(tmp_path):
    points = 'self.change("score", 1 + self.seat + 5 * (action == "a"))'
    path = write_game(tmp_path, members="lowest_wins = True", apply=points, ends="self.turns == 2")
    assert {(end.total(0, SCORE), *end.wins()) for end in ends(path, 5)} == {(1, 1, 0)}


def test_a_designers_bot_reads_an_actions_details(tmp_path):
    source = """
        from evenhand import Bot

        class Most(Bot):
            def choose(self, view, actions):
                return max(actions, key=lambda action: action.details[0])
    """
    legal, apply = '[("a", None, n) for n in (3, 9, 4)]', 'self.change("score", action[2])'
    game, ruleset = ruleset_of(write_game(tmp_path, legal, apply=apply))
    spec = BotSpec(str(write(tmp_path / "most.py", source)))
    end = Batch(ruleset).play(1, [make_bot(game, ruleset, spec) for _ in range(2)])
    assert end.total(0, SCORE) == 3 * 9


def test_the_manuals_game_of_sealed_bids_keeps_the_laws(tmp_path):
    path = write(tmp_path / "g.py", blocks("docs/secrets-and-sides.md", "python")[0])
    assert {len(set(end.factions)) for end in ends(path, 2, players=3)} == {3}


def orchard(folder, cards):
    write(folder / "cards.csv", cards)
    return write(folder / "g.py", blocks("docs/card-text.md", "python")[0])


def test_the_manuals_game_of_card_text_keeps_the_laws(tmp_path):
    path = orchard(tmp_path, blocks("docs/card-text.md", "csv")[0])
    assert any(end.total(0, SCORE) for end in ends(path, 3))


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("gain 1 point per apple tree", [1 + 2 + 3 + 4] * 2),
        ("gain 1 point per pear tree", [0, 0]),
        ("draw 1 card; gain 1 point per card in hand", [4 * 4] * 2),
        ("when another player plants: gain 1 point", [1 + 2 + 3 + 4, 1 + 2 + 3]),
        ("when the game ends: others lose 2 points", [-8, -8]),
        ("gain 3 coins; pay 2 coins to gain 5 points or pay 9 coins to gain 50 points", None),
    ],
)
def test_a_designers_card_gives_what_it_says(tmp_path, text, scores):
    path = orchard(tmp_path, f"name,count,fruit,text\nTree,20,apple,{text}")
    (end,) = ends(path, 1, "random")
    found = [end.total(seat, SCORE) for seat in range(2)]
    spent = [12 - end.total(seat, 1) for seat in range(2)]
    assert found == (scores or [50 * (n >= 9) + (n - 9 * (n >= 9)) // 2 * 5 for n in spent])


def test_a_spreadsheets_mistake_is_named_by_row_and_word(tmp_path):
    path = orchard(tmp_path, "name,count,fruit,text\nA,9,pear,\nB,9,pear,gain 1 point per tre")
    with pytest.raises(InputError, match=r"cards.csv, row 3.*'tre'.*'tree'"):
        check_studies([str(path)])


@pytest.mark.parametrize("kinds", [61, 62])
def test_card_text_takes_one_of_the_kinds_of_action(tmp_path, kinds):
    members = f"actions = ['a', 'b', *(f'k{{n}}' for n in range({kinds - 2}))]"
    members += "; tables = [Table('cards', '', [Column('text', 'effects', '')])]"
    write(tmp_path / "cards.csv", "name,text\nA,gain 1 point")
    game = write_game(tmp_path, top="from evenhand import Column, Table", members=members)
    if kinds == 61:
        assert play(game, "random", "random")[0].over
    else:
        with pytest.raises(InputError, match="`actions` may hold at most 61"):
            open_game(game)
