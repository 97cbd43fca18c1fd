import pytest

from evenhand.positions.words import plainly
from evenhand.study.reader import read_study
from evenhand.tabletop import Area, Counter
from evenhand.tabletop.story import Heading
from evenhand.workflow.planning import placed
from evenhand.workflow.replaying import played_story, stepwise
from evenhand.workflow.seating import Seating
from tests.documents import blocks
from tests.driving import write

GAME = """
from evenhand import Game, Hidden

class Shapes(Game):
    player_counts = [2, 3]
    actions = ["move"]
    hidden = [Hidden("deck", hands="hands")]

    def set_up(self):
        self.deck, self.hands = [(9, "oak")] * 4, [[(n, "elm")] for n in range(self.players)]
        self.board = [[None, None, None], [None, 1, None]]
        self.lives = [3 + n for n in range(self.players)]
        self.dice = [5, 6]
        self.showing, self.trick, self.market = [], [(1, (4, "oak"))], ["Ant", "Bee"]

    def legal_actions(self):
        return [("move", (0, 1), (1, 2))]

    def apply(self, action):
        for seat in range(self.players):
            self.change("score", 2, "gifts", (1, "oak"), seat)
        self.finish("still")

    def tiebreaks(self, seat):
        return [0, self.lives[seat]]
"""


def seating(folder):
    write(folder / "g.py", GAME)
    study = write(folder / "a.yaml", "game: g.py\nplayers: 2\nlineups: {a: [random]}")
    record = placed(read_study(study), str(folder))
    return Seating(record, record.cells[0], folder)


def inside(area, title):
    return next(part for part in area.parts if isinstance(part, Area) and part.title == title)


def test_a_game_with_no_drawing_is_laid_out_by_its_shapes(tmp_path):
    table, first, second = stepwise(seating(tmp_path), 1, Heading(1, "", "", "ab")).draw(0).parts
    assert [(one.face_down, one.count) for one in inside(table, "Deck").parts] == [(True, 4)]
    assert [one.name for one in inside(table, "Dice").parts] == ["5", "6"]
    squares, margins = inside(table, "Board").parts[:6], inside(table, "Board").parts[6:]
    assert [one.name for one in margins] == ["0", "1", "2", "0", "1"]
    assert [(one.name, one.seat) for one in inside(table, "Trick").parts] == [("4, oak", 1)]
    assert [one.name for one in inside(table, "Market").parts] == ["Ant", "Bee"]
    marks = {one.at: [token.seat for token in one.tokens] for one in squares}
    assert marks == {(y, x): [1] * ((y, x) == (1, 1)) for y in range(2) for x in range(3)}
    assert [one.name for one in inside(first, "Hand").parts] == ["0, elm"]
    assert [one.face_down for one in inside(second, "Hand").parts] == [True]
    assert Counter("lives", "4") in second.parts


def test_a_tie_is_explained_and_nothing_is_told_as_a_tuple(tmp_path):
    story = played_story(seating(tmp_path), 0)
    assert story.moves[1].words == "The 1st seat chooses move 0, 1 · 1, 2."
    assert story.moves[1].results[0] == (0, "The 1st seat gains 2 points (gifts: 1, oak), now 2")
    assert story.outcome.headline == "The 2nd seat wins, 2 to 2."
    assert story.outcome.reasons[0] == "The game's 2nd tiebreak decides it: 4 against 3."
    assert story.outcome.sources == [("Gifts", [2, 2]), ("Total", [2, 2])]


def test_the_manuals_drawing_is_used(tmp_path):
    write(tmp_path / "reports/g/board.py", blocks("docs/boards.md", "python")[1])
    story = played_story(seating(tmp_path), 0)
    assert not story.warning
    assert any(part.get("title") == "The deck" for part in story.parts)


@pytest.mark.parametrize("line", ["return 1 / 0", "return [Area('a', ['text'])]", "return ("])
def test_a_drawing_that_fails_gives_way_to_the_usual_one(tmp_path, line):
    board = f"from evenhand.tabletop import *\nclass Mine(Board):\n def draw(self, seen):\n  {line}"
    write(tmp_path / "reports/g/board.py", board)
    story = played_story(seating(tmp_path), 0)
    assert "own drawing failed" in story.warning
    assert "line 4" in story.warning or "not 'text'" in story.warning
    assert any(part.get("title") == "Dice" for part in story.parts)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Card(rank=7, suit=<Suit.OAK: 1>)", "7, Oak"),
        ("Card(name='Ant', cost=2)", "Ant"),
        ("<Suit.OAK_LEAF: 'o'>", "Oak leaf"),
        ("<b>Inn</b> (large)", "<b>Inn</b> (large)"),
    ],
)
def test_a_piece_of_the_designers_own_class_is_named_plainly(text, said):
    assert plainly(text) == said
