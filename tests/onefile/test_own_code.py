"""What designers really write either works, or is refused with its true cause."""

import pytest

from evenhand.cli.check import check_studies
from evenhand.errors import AuthorError, InputError
from tests.driving import all_rows, evenhand, query, write
from tests.onefile.sources import play, write_game

TOWERS = {
    "plain": "class Tower:\n    def __init__(self, name): self.name, self.height = name, 0",
    "dataclass": """
        import dataclasses
        @dataclasses.dataclass
        class Tower:
            name: str
            height: int = 0
    """,
    "equal by name": """
        class Tower:
            def __init__(self, name): self.name, self.height = name, 0
            def __eq__(self, other): return self.name == other.name
            def __hash__(self): return hash(self.name)
    """,
}
BOT = """
from evenhand import Bot
{}
class B(Bot):
    {}
    def choose(self, view, actions):
        {}
"""


def fault_in(path):
    with pytest.raises(InputError) as caught:
        check_studies([str(path)])
    return str(caught.value)


@pytest.mark.parametrize("kind", TOWERS)
def test_looking_ahead_never_touches_an_object_of_the_real_game(tmp_path, kind):
    path = write_game(
        tmp_path,
        top=TOWERS[kind],
        set_up="self.towers = [Tower('east'), Tower('west')]",
        legal="[('a', tower) for tower in self.towers]",
        apply="action[1].height += 1; self.change('score', action[1].height, item=action[1])",
    )
    check_studies([str(path)])
    end, _ = play(path, "standard", "expert")
    assert sum(tower.height for tower in end.position.towers) == 6


def test_equal_objects_that_can_change_are_still_two_actions(tmp_path):
    path = write_game(
        tmp_path,
        top=TOWERS["dataclass"],
        set_up="self.towers = [Tower(''), Tower('')]",
        legal="[('a', tower) for tower in self.towers * 2]",
    )
    assert len(play(path, "random", "random")[0].legal_actions()) == 2


SCORES = "self.change('score', {})".format
CAUSES = {
    "`SEEN` in g.py": {"top": "SEEN = []", "apply": "SEEN.append(1); " + SCORES("len(SEEN) % 7")},
    "`G.games` in g.py": {"members": "games = 0", "set_up": "G.games += 1; " + SCORES("G.games")},
    "`FIRST` in g.py": {"top": "FIRST = [5]", "set_up": SCORES("FIRST.pop() if FIRST else 0")},
    "`count's default arguments`": {
        "top": "def count(seen=[]):\n    seen.append(1)\n    return len(seen)",
        "apply": SCORES("count()"),
    },
    "the list in `rules['prices']`": {
        "top": "from evenhand import Switch",
        "members": "switches = [Switch('prices', [1, 2, 3], '')]",
        "set_up": "p = self.rules['prices']; p[0] += 1; " + SCORES("p[0]"),
    },
    "the module random, as in sample (g.py, line 13)": {
        "top": "from random import sample",
        "legal": "sample(['a', 'b'], 1)",
    },
    "time.time_ns (g.py, line 16)": {"top": "import time", "apply": SCORES("time.time_ns() % 999")},
    "`TURNS` in g.py, an iterator": {
        "top": "import itertools; TURNS = itertools.cycle(range(997))",
        "apply": SCORES("next(TURNS)"),
    },
    "`self.towers` holds an object from `": {
        "top": TOWERS["plain"] + "\nTOWERS = [Tower('a'), Tower('b')]",
        "set_up": "self.towers = list(TOWERS)",
        "apply": SCORES("int(self.towers[0] is TOWERS[0])"),
    },
    "`self.dice` cannot be copied": {"set_up": "self.dice = (n for n in range(9))"},
    "random.Random (g.py, line 10)": {
        "top": "import random",
        "set_up": SCORES("random.Random().randrange(999)"),
    },
}


@pytest.mark.parametrize("cause", CAUSES)
def test_a_game_that_does_not_repeat_itself_is_refused_with_its_true_cause(tmp_path, cause):
    fault = fault_in(write_game(tmp_path, **CAUSES[cause]))
    assert cause in fault
    assert "hidden" not in fault
    assert ("module random" in fault) == ("module random" in cause)


@pytest.mark.parametrize(
    ("cause", "parts"),
    [
        ("module random", ("import random", "", "return random.choice(actions)")),
        ("`B.n` in b.py", ("", "n = [0]", "self.n[0] += 1; return actions[self.n[0] // 7 % 2]")),
    ],
)
def test_so_is_a_bot(tmp_path, cause, parts):
    write(tmp_path / "b.py", BOT.format(*parts))
    study = "game: london\nplayers: 2\nlineups: {a: [b.py, standard]}"
    assert cause in fault_in(write(tmp_path / "study.yaml", study))


@pytest.mark.parametrize(
    "parts",
    [
        {"top": "KNOWN = {}", "apply": SCORES("KNOWN.setdefault(self.turns, self.turns ** 2)")},
        {
            "top": "import random",
            "set_up": "random.seed(self.roll(99)); " + SCORES("random.randrange(9)"),
        },
        {
            "top": TOWERS["plain"],
            "members": "hidden = [Hidden('deck')]",
            "set_up": "self.deck = [Tower(n) for n in range(9)]; self.shuffle(self.deck)",
            "apply": SCORES("self.deck.pop().name"),
        },
        {
            "set_up": "self.left = set(range(0, 400, 7)) - set(range(0, 330))",
            "legal": "[('a', n) for n in self.left]",
            "apply": "self.left.remove(action[1])",
        },
        {"top": "import numpy", "set_up": "self.luck = numpy.random.default_rng(self.roll(99))"},
        {"set_up": "self.gain = lambda: " + SCORES(2), "apply": "self.gain()"},
    ],
    ids=["a cache", "a seeded random", "hidden objects", "a set that shrinks", "numpy", "a lambda"],
)
def test_what_does_no_harm_passes(tmp_path, capsys, parts):
    check_studies([str(write_game(tmp_path, **parts))])
    assert "kept the engine's laws" in capsys.readouterr().out


@pytest.mark.slow
def test_run_publishes_nothing_from_code_that_fails_even_rarely(tmp_path):
    write_game(tmp_path, **CAUSES["`SEEN` in g.py"])
    write(tmp_path / "study.yaml", "game: g.py\ngames: 4000\nlineups: {a: [random]}")
    assert "`SEEN`" in evenhand(tmp_path, "run", status=1).stderr
    assert not (tmp_path / "results").exists()
    rare = SCORES("random.randrange(10 ** 6) if self.roll(200) == 1 else 0")
    check_studies([str(write_game(tmp_path, top="import random", set_up=rare))])
    assert "module random" in evenhand(tmp_path, "run", status=1).stderr
    assert not (tmp_path / "results/reports").exists()


def test_shared_state_that_only_good_play_reaches_is_caught_in_the_run(tmp_path):
    path = write_game(
        tmp_path,
        top="FIRST = {}",
        set_up="self.prize = self.roll(1000)",
        apply=SCORES(
            "FIRST.setdefault(0, self.prize) if self.total('score') == 42 else 3 * (action == 'a')"
        ),
        ends="self.turns == 30",
    )
    check_studies([str(path)])
    assert "`FIRST` in g.py" in evenhand(tmp_path, "run", "g.py", "--games", 8, status=1).stderr


@pytest.mark.slow
def test_sets_give_one_game_in_every_process(tmp_path):
    write_game(
        tmp_path,
        top=TOWERS["plain"],
        set_up="self.towers = {Tower(n) for n in range(20)}; self.words = set('abcdefghijklmnop')",
        apply=SCORES("self.towers.pop().name * ord(self.words.pop())"),
    )
    for salt in "12":
        evenhand(tmp_path, "run", "g.py", "--games", 4, "--results", salt, PYTHONHASHSEED=salt)
    assert all_rows(tmp_path, "1") == all_rows(tmp_path, "2")
    game_id, *_ = query(tmp_path, "FROM games", "1")[0]
    assert not evenhand(tmp_path, "replay", game_id, "--results", "1", PYTHONHASHSEED="3").stderr


@pytest.mark.slow
def test_a_replay_says_when_it_differs_from_the_stored_game(tmp_path):
    """The variable's name is spelt backwards, or its change would be noticed before play."""
    write_game(tmp_path, top="import os", apply=SCORES("int(os.environ['HTROW'[::-1]])"))
    evenhand(tmp_path, "run", "g.py", "--games", 2, WORTH="1")
    game_id, *_ = query(tmp_path, "FROM games")[0]
    told = evenhand(tmp_path, "replay", game_id, WORTH="2")
    assert "differs from the stored one: the two part in round 1" in told.stderr
    assert "1st seat scores 3" in told.stdout


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("raise SystemExit(0)", "line 16, in apply\n    raise SystemExit(0)"),
        ("while self.turns == 3: pass", "line 16, in apply\n    while self.turns == 3"),
        (
            "import itertools; max(itertools.count())",
            "line 16 in apply\nThis code had not returned",
        ),
        ("import os; os._exit(0)", "ended the whole process"),
        (SCORES("999_999_999"), "past the limit of 2,147,483,647"),
        ("for _ in range(30): " + SCORES("1, f'roll {self.roll(10 ** 6)}'"), "different causes"),
    ],
)
def test_an_exit_a_hang_or_a_limit_is_named_at_once(tmp_path, monkeypatch, code, expected):
    monkeypatch.setenv("EVENHAND_PATIENCE", "1")
    assert expected in fault_in(write_game(tmp_path, apply=code))


def test_fractions_part_equal_scores(tmp_path):
    path = write_game(tmp_path, members="def tiebreaks(self, seat): return [0.2 + 0.5 * seat]")
    assert play(path, "random", "random")[0].wins() == [0, 1]
    with pytest.raises(AuthorError, match="must return a list of numbers"):
        play(
            write_game(tmp_path, members="def tiebreaks(self, seat): return seat"),
            "random",
            "random",
        )


def test_the_work_for_a_choice_grows_in_proportion_to_its_actions(tmp_path):
    def listed(count):
        path = write_game(
            tmp_path,
            top="LISTED = []",
            legal=f"LISTED.append({count}) or [('a', None, n) for n in range({count})]",
            apply=SCORES("action[2]"),
            ends="self.turns >= 2",
        )
        end, _ = play(path, "standard", "random")
        assert end.total(0, 0) >= count // 2
        return sum(type(end.position).apply.__globals__["LISTED"])

    assert listed(2000) <= 4.1 * listed(500)
