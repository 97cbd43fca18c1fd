import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.cli.check import check_studies
from evenhand.engine.conformance import check_fair_play, check_game
from evenhand.engine.play import Batch
from evenhand.engine.streams import Stream
from evenhand.errors import IllegalMoveError, InputError
from evenhand.games import open_game
from tests.documents import blocks, write_tutorial
from tests.driving import evenhand, query, write

BIDS = """
from evenhand import Column, Game, Hidden, Table

class Bids(Game):
    actions = ["bid"]
    hidden = [Hidden("prizes"), Hidden(hands=["hands", "bids"], per_seat=True)]

    def set_up(self):
        self.prizes = [1, 2, 3, 4, 5, 6]
        self.shuffle(self.prizes)
        self.prize = self.prizes.pop()
        self.hands = [[1, 2, 3, 4, 5, 6] for _ in range(self.players)]
        self.bids = [[] for _ in range(self.players)]
        self.history = []

    def legal_actions(self):
        return [("bid", card) for card in self.hands[self.seat]]

    def apply(self, action):
        self.hands[self.seat].remove(action[1])
        self.bids[self.seat].append(action[1])
        if all(self.bids):
            bids = [bid.pop() for bid in self.bids]
            self.history.append(bids)
            if bids[0] != bids[1]:
                self.change("score", self.prize, "prize", seat=bids.index(max(bids)))
            if not self.prizes:
                return self.finish()
            self.prize = self.prizes.pop()
        self.next_seat()
"""


def table(path, *bots):
    box = open_game(str(path))
    setup = box.setup(len(bots))
    game = box.ruleset(setup)
    return game, [make_bot(box, game, BotSpec(str(bot), "guest"), setup.rules) for bot in bots]


def win_share(path, bot, rival, games):
    game, bots = table(path, bot, rival)
    batch = Batch(game)
    ends = (batch.play(n // 2, bots[:: -1 if n % 2 else 1], False) for n in range(games))
    return sum(end.wins()[n % 2] for n, end in enumerate(ends)) / games


@pytest.fixture
def bids(tmp_path):
    return write(tmp_path / "bids.py", BIDS)


def test_a_game_with_sealed_bids_keeps_the_laws_and_its_secrets(bids):
    game, bots = table(bids, "standard", "novice")
    for seed in range(8):
        check_game(game, bots, seed)
    check_fair_play(game, lambda: table(bids, "novice", "novice")[1][0], 1)
    state = game.start(1)
    state.apply(state.legal_actions()[2])
    assert state.view(1)["bids"] == [1, []]
    assert state.view(0)["bids"] == [[3], 0]
    guesses = [state.sample(1, Stream(seed, "")).view(0) for seed in range(60)]
    assert {view["bids"][0][0] for view in guesses} == {1, 2, 3, 4, 5, 6}
    assert all(sorted(v["hands"][0] + v["bids"][0]) == [1, 2, 3, 4, 5, 6] for v in guesses)


def test_bots_that_know_only_the_rules_beat_random_play(bids, tmp_path):
    write_tutorial(tmp_path)
    assert win_share(bids, "standard", "random", 100) > 0.7
    assert win_share(tmp_path / "pig.py", "standard", "random", 60) > 0.7


def test_a_clone_keeps_two_names_for_one_list(tmp_path):
    source = BIDS.replace("self.history = []", "self.history = []; self.also = {0: self.history}")
    position = (
        table(write(tmp_path / "b.py", source), "random", "random")[0].start(1).clone().position
    )
    assert position.also[0] is position.history


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("        self.history = []", "    history = []",
         "a clone shares its `history` list with the original"),
        ("self.hands[self.seat].remove(action[1])", "return",
         "had not ended after 100,000 decisions"),
        ("return self.finish()", "return", "has no legal action in round 6"),
        ("self.shuffle(self.prizes)", "import random; random.shuffle(self.prizes)",
         "not the module random"),
        ("in self.hands[self.seat]]", "in self.hands[self.seat] if [card] != self.bids[0]]",
         "depend on facts hidden|no legal action"),
        ('"score", self.prize', '"scroe", self.prize', "Did you mean 'score'?"),
        ('"score", self.prize', '"score", self.prize / 2', "a whole number"),
        ('[("bid", card)', '[("bdi", card)', "Did you mean 'bid'?"),
        ('[("bid", card)', '[["bid", card]', "Use tuples"),
        ("self.next_seat()", "self.seat += 1", "`self.seat` is 2"),
        ('Hidden("prizes")', 'Hidden("prises")', "must make self.prises a list"),
        ("bids.index(max(bids))", "bids.index(99)", 'bids.py", line 25, in apply'),
        ("def set_up(self):", "def set_up(self)", "SyntaxError"),
        ("def set_up(self):", "def setup(self):", "must be called set_up"),
        ('Hidden("prizes")', 'Hidden("prizes", hands="history")', "must hold a list for each seat"),
        ('actions = ["bid"]',
         'actions = ["bid"]; tables = [Table("t", "", [Column("n", "int", "")])]',
         "not 'int'"),
        ("class Bids(Game)", "class Bids", "must define one class"),
        ('actions = ["bid"]', 'actions = "bid"', "must be a list"),
        ('actions = ["bid"]', 'actions = ["bid"]; players = 3', "player_counts"),
    ],
)  # fmt: skip
def test_check_explains_a_fault_in_the_authors_terms(tmp_path, old, new, expected):
    assert old in BIDS
    with pytest.raises(InputError) as caught:
        check_studies([str(write(tmp_path / "bids.py", BIDS.replace(old, new)))])
    assert any(words in str(caught.value) for words in expected.split("|"))
    assert "evenhand/" not in str(caught.value)


def test_check_refuses_a_shuffled_deck_that_is_not_hidden(tmp_path):
    with pytest.raises(InputError, match=r'add Hidden\("prizes"\)'):
        check_studies([str(write(tmp_path / "b.py", BIDS.replace("    hidden =", "    unused =")))])


def test_a_mistake_in_sql_is_found_before_play(bids):
    write(bids.with_suffix(".sql"), "-- metric: m\nSELECT game_id, scor AS value FROM seats")
    with pytest.raises(InputError, match=r"bids\.sql, line 1: .*scor"):
        check_studies([str(bids)])


def test_the_docs_bot_plays_a_shipped_game_without_its_secrets(tmp_path):
    (source,) = blocks("docs/your-own-game.md", "python")
    box, file = open_game("london"), write(tmp_path / "greedy.py", source)
    game = box.ruleset(box.setup(2, {"max_rounds": 4}))
    check_fair_play(game, lambda: make_bot(box, game, BotSpec(str(file))), 1)
    bots = [make_bot(box, game, BotSpec(name)) for name in (str(file), "random")]
    assert Batch(game).play(1, bots).end_reason in box.words.endings


@pytest.mark.parametrize(("choice", "expected"), [("'fly'", "not one"), ("'bid'", "more than one")])
def test_a_bots_illegal_move_is_refused(bids, choice, expected):
    source = f"from evenhand import Bot\nclass B(Bot):\n def choose(self, v, a): return {choice}"
    with pytest.raises(IllegalMoveError, match=f"'guest' chose {choice} in round 1.*{expected}"):
        win_share(bids, write(bids.with_name("bot.py"), source), "random", 1)


def test_an_illegal_move_stops_the_run_naming_the_bot_the_seed_and_the_move(tmp_path):
    write(tmp_path / "b.py", "from evenhand import Bot\nclass B(Bot):\n choose = lambda *_: 'fly'")
    write(tmp_path / "study.yaml", "game: london\nplayers: 2\ngames: 2\nlineups: {a: [b.py]}")
    message = evenhand(tmp_path, "run", status=1).stderr
    assert "The bot 'b' chose 'fly'" in message
    assert ", seed " in message
    assert not (tmp_path / "results/evenhand.duckdb").exists()


@pytest.mark.slow
def test_a_new_game_from_init_gives_a_report(tmp_path):
    evenhand(tmp_path, "init", "d", "--new-game", "demo")
    assert len((tmp_path / "d/demo.py").read_text().splitlines()) < 100
    evenhand(tmp_path / "d", "check")
    evenhand(tmp_path / "d", "run", "--games", 12)
    assert query(tmp_path / "d", "SELECT DISTINCT game FROM games") == [("demo",)]
    assert "Pushing your luck" in (tmp_path / "d/results/reports/study.html").read_text("utf-8")
    assert "already there" in evenhand(tmp_path, "init", "d", "--game", "london", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    def set_up", "    def __getattr__(self, n): return self.rules[n]\n    def set_up"),
        ("self.history = []",
         "self.history = []; self.seat = None; self.change('score', self.roll()); self.seat = 0"),
        ("self.history = []", "self.history = []; self.by_piece = {type('Piece', (), "
         "{'__eq__': lambda a, b: True, '__hash__': lambda a: 0})(): 1}"),
    ],
)  # fmt: skip
def test_unusual_python_is_no_fault(tmp_path, capsys, old, new):
    check_studies([str(write(tmp_path / "bids.py", BIDS.replace(old, new)))])
    assert "kept the engine's laws" in capsys.readouterr().out
