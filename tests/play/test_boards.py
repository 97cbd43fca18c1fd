"""Boards that a game declares, and the report's maps of where pieces go."""

import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand import AreaMap, HexGrid, SquareGrid, Track
from evenhand.errors import AuthorError
from evenhand.findings.evidence import Evidence
from evenhand.results import Folder
from evenhand.tabletop.pointing import rows_in
from tests.driving import evenhand, write
from tests.play.games import AREAS, HEXES, STEPS
from tests.play.test_offers import by_words, opened
from tests.play.test_sessions import TAKING, Table

# Each pawn happens to stand on the space of its own number.
RACE = """
from evenhand import Game, Track

class Race(Game):
    actions = ["move"]
    course = Track(8, pawns="pawns")

    def set_up(self):
        self.pawns = [[0, 1], [None, None]]

    def legal_actions(self):
        return [("move", 0), ("move", 1)]

    def apply(self, action):
        self.pawns[0][action[1]] += 1
        self.finish()
"""


def touching(points, name, apart=1.0):
    return {x for x, at in points.items() if math.isclose(math.dist(at, points[name]), apart)}


def test_a_hex_touches_its_six_neighbours_in_each_way_of_numbering_them():
    axial = {(q, r): 0 for q in range(-2, 3) for r in range(-2, 3)}
    points = HexGrid("a").on({"a": axial}).points
    assert touching(points, "0, 0") == {f"{q}, {r}" for q, r in STEPS}
    rows = HexGrid("a").on({"a": [[0] * 3] * 3}).points
    assert touching(rows, "1, 1") == {"0, 1", "0, 2", "1, 0", "1, 2", "2, 1", "2, 2"}


@pytest.mark.parametrize(
    ("options", "kept", "space", "point"),
    [
        ({}, [[None, None, None], [None, None, 1]], "1, 2", (2, 1)),
        ({}, [[-1, -1], [-1, 1], [0, -1]], "1, 1", (1, 1)),
        ({"xy": True}, {(0, 0): None, (2, 1): 1}, "2, 1", (2, 1)),
        ({"columns": 3, "upwards": True}, [-1] * 5 + [1], "5", (2, -1)),
        ({"stacks": 4}, [[], [], [0, 1]], "2, 1", (2, -1)),
    ],
)
def test_a_square_lies_where_its_numbers_say(options, kept, space, point):
    at = SquareGrid("a", owners="a", **options).on({"a": kept})
    assert list(at.pieces(1)) == [("a", space)]
    assert at.points[space] == point


@given(st.integers(4, 60), st.booleans())
def test_each_space_of_a_track_lies_next_to_the_one_before(size, loop):
    points = list(Track(size, loop=loop).on({}).points.values())
    assert len(set(points)) == size
    assert {round(math.dist(points[n], points[n + 1]), 2) for n in range(size - 1)} == {1.15}


def test_areas_never_overlap_though_some_are_islands():
    links = {"A": "BC", "B": "D", "C": "D", "E": "F", "G": ""}
    points = AreaMap({area: list(near) for area, near in links.items()}).on({}).points
    assert sorted(points) == list("ABCDEFG")
    assert min(math.dist(*pair) for pair in combinations(points.values(), 2)) > 1


@pytest.mark.parametrize(
    ("source", "old", "new", "words", "space"),
    [
        (HEXES, "", "", "Slide -1, 0", "-1, 0"),
        (AREAS, "", "", "March Moor", "Moor"),
        (RACE, "", "", "Move 1", "2"),
        # An action that gives a direction is clicked where it leads, and not where it reads.
        (
            HEXES.replace("to = action[1]", "to = tuple(map(sum, zip(action[1], here)))").replace(
                "self.penguins[self.seat] = to",
                "here = self.penguins[self.seat]; self.penguins[self.seat] = to",
            ),
            '("slide", to)',
            '("slide", (to[0] - q, to[1] - r))',
            "Slide 1, 0",
            "-1, 0",
        ),
    ],
)
def test_a_move_is_clicked_on_the_space_that_it_goes_to(tmp_path, source, old, new, words, space):
    view = Table(tmp_path, source.replace(old, new)).view
    ((address,),) = by_words(view)[words]["pieces"]
    part = view["parts"][view["scene"]]
    for place in address.split("/")[1:]:
        part = view["parts"][part["parts"][int(place)]]
    assert part["key"] == space


@pytest.mark.parametrize(
    ("declare", "said"),
    [
        (lambda: Track(3, pawn="a"), "Did you mean 'pawns'"),
        (
            lambda: Track(3, pawns="a.pwan").on({"a": [{"pawn": 1}]}).pieces(0),
            "Did you mean 'pawn'",
        ),
        (lambda: Track(3, counts="a").on({"a": [4, 0, 2]}).pieces(0), "use `shows`"),
        (lambda: Track(2, shows="a").on({"a": [4, 0, 2]}).by_space("a"), "a list of 3"),
        (lambda: Track(10**9).on({}), "It may have 2,500"),
    ],
)
def test_a_slip_in_a_declaration_is_named_with_its_fix(declare, said):
    with pytest.raises(AuthorError, match=said):
        declare()


def test_a_move_that_holds_a_dataclass_goes_by_its_name(tmp_path):
    source = CARDS.replace('return ["stop"]', 'return [("stop", card) for card in self.row]')
    (offer,) = Table(tmp_path, source, ("", *["random"] * 3)).view["offers"]
    assert (offer["words"], len(offer["pieces"])) == ("Stop Cat", 1)


def test_a_board_that_names_no_attribute_is_refused_with_the_name_meant(tmp_path):
    write(tmp_path / "g.py", HEXES.replace('pawns="penguins"', 'pawns="penguin"'))
    said = evenhand(tmp_path, "check", "g.py", status=2)
    assert "Did you mean 'penguins'" in said.stdout + said.stderr


@pytest.mark.parametrize(("option", "status"), [("", 2), (", per_seat=True", 0)])
def test_a_grid_for_each_seat_must_be_declared_as_that(tmp_path, option, status):
    source = TAKING.replace("import Game", "import Game, SquareGrid").replace(
        "    def set_up(self):\n",
        f"    farm = SquareGrid('farms'{option})\n\n    def set_up(self):\n"
        "        self.farms = [[[0] * 3 for _ in range(3)] for _ in range(self.players)]\n",
    )
    write(tmp_path / "g.py", source)
    said = evenhand(tmp_path, "check", "g.py", status=status)
    assert ("per_seat=True" in said.stdout + said.stderr) == bool(status)


CARDS = """
from dataclasses import dataclass
from evenhand import Game, Hidden, Teams

@dataclass(frozen=True)
class Card:
    name: str
    cost: int
    power: int

class Cards(Game):
    player_counts, actions, teams = [4], ["stop"], Teams(2)
    hidden = [Hidden(hands="hands")]

    def set_up(self):
        own = [Card("Ant", 2, 5), {"name": "Bee", "cost": 3, "power": 6}]
        self.hands, self.row = [list(own) for _ in range(4)], [Card("Cat", 4, 7)]

    def legal_actions(self):
        return ["stop"]

    def apply(self, action):
        self.finish()
"""


def test_dicts_and_dataclasses_are_cards_and_partners_are_named(tmp_path):
    write(tmp_path / "g.py", CARDS)
    scene = opened(tmp_path, "g.py", 1, 4)[0].draw(0)
    pieces = [
        one.piece for row in rows_in(scene).values() for one in row if not one.piece.face_down
    ]
    assert sorted((one.name, one.corner, *one.text) for one in pieces) == [
        ("Ant", "2", "power 5"), ("Bee", "3", "power 6"), ("Cat", "4", "power 7"),
    ]  # fmt: skip
    partners = [area.parts[0].value for area in scene.parts[1:]]
    assert partners == ["the 3rd seat", "the 4th seat", "the 1st seat", "the 2nd seat"]


def test_the_report_shows_that_winners_go_where_the_points_are(tmp_path):
    write(tmp_path / "g.py", HEXES)
    write(tmp_path / "a.yaml", "game: g.py\ngames: 400\nlearn: false\nlineups: {a: [random]}")
    evenhand(tmp_path, "run")
    folder = Folder(tmp_path / "results")
    (heat,) = Evidence.stored(folder.records()["a"], folder.findings("a")).footer.heat_maps
    assert sum(space.moves for space in heat.spaces) == 6 * heat.games == 2400
    sides = {space.name: space.side for space in heat.spaces}
    assert (len(sides), sides["0, 0"]) == (19, 1)
    assert "(0, 0)" in folder.report("a").read_text("utf-8").partition("Winners go to")[2][:60]
