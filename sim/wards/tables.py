"""The component tables of Guilds of London: their columns, and what makes them playable."""

from collections import Counter
from itertools import product
from math import dist

from evenhand.engine import CHOICE, COUNT, NAME, WHEN, Column, Problems, Row, Setup, Table, quoted

from . import words as w
from .switches import HIGHEST_THRESHOLD

# fmt: off
IN_BOX = Column("box", "choice", "the box that it comes in. The base layout leaves out wards.",
                choices=w.BOXES)

TILES = Table("tiles", "Guild tiles, special buildings and Ward tiles.", (
    NAME,
    IN_BOX,
    Column("number", "number", "its number, which no other tile has.", low=1),
    Column("kind", "choice", "the kind of tile.", choices=w.KINDS),
    Column("suits", "choices", "the suits of the cards that move pawns to it.", choices=w.SUITS),
    Column("slots", "choices", "the suits that its Master picks from. If empty, a Ward tile's "
           "suits, and any other tile's first suit.", default="", choices=w.SUITS, optional=True),
    Column("threshold", "number", "the pawns and Beadles that bring on its vote.",
           low=1, high=HIGHEST_THRESHOLD),
    Column("reward", "effects", "what its winner gets.", default="", vocabulary=w.EFFECTS),
    Column("diagram", "text", "a Ward tile's ward, such as .X./XWX: W is that tile, X another "
           "tile, a dot a gap, and / starts a row.", default=""),
))

ACTION_CARDS = Table("action_cards", "The action deck.", (
    NAME,
    IN_BOX,
    COUNT,
    Column("suit", "choice", "the suit of the tiles that it moves a pawn to.", choices=w.SUITS),
    Column("cost", "number", "the coins that its ability costs.", default=0, high=10),
    Column("ability", "effects", "what its ability does.", default="", vocabulary=w.EFFECTS),
))

REWARD_TOKENS = Table("reward_tokens", "The second-place tokens.", (
    NAME,
    IN_BOX,
    COUNT,
    Column("reward", "effects", "what second place gets.", default="", vocabulary=w.EFFECTS),
))

PLANTATIONS = Table("plantations", "The Plantation tiles, with a row for each side.", (
    Column("name", "text", "the name, which both sides of the tile share."),
    Column("side", "choice", "the side.", choices=("A", "B")),
    IN_BOX,
    Column("first", "effects", "what first place gets.", default="", vocabulary=w.EFFECTS),
    Column("second", "effects", "what second place gets.", default="", vocabulary=w.EFFECTS),
), key=("name", "side"))

MAYORAL_CARDS = Table("mayoral_cards", "The Mayoral Reward cards.", (
    NAME,
    IN_BOX,
    COUNT,
    Column("scoring", "effects", "what it scores at the end.", vocabulary=w.SCORING),
))
# fmt: on

TABLES = (TILES, ACTION_CARDS, REWARD_TOKENS, PLANTATIONS, MAYORAL_CARDS)

TOKEN_SWITCHES = {w.GAIN_COINS: "coin_tokens", w.GAIN_VETOES: "veto_tokens"}

Cell = tuple[int, int]


def in_play(setup: Setup, table: str) -> list[Row]:
    """The table's rows from the boxes that the layout uses."""
    expansion = setup.word("layout") != "base"
    return [row for row in setup.rows(table) if expansion or row.text("box") == "base"]


def diagram_of(row: Row) -> str:
    return "".join(row.text("diagram").upper().split())


def diagram_cells(row: Row) -> list[Cell]:
    """The row and column of each tile in a ward, with the Ward tile's first."""
    lines = diagram_of(row).split("/")
    marks = [(mark, y, x) for y, line in enumerate(lines) for x, mark in enumerate(line)]
    return [(y, x) for mark, y, x in sorted(marks) if mark != "."]


def guildhall_cells(setup: Setup) -> list[Cell]:
    """In the middle of the middle row, which always keeps a place for a tile."""
    columns = setup.number("grid_columns")
    places = min(setup.number("guildhall_places"), columns - 1)
    return [(setup.number("grid_rows") // 2, (columns - places) // 2 + n) for n in range(places)]


def special_cells(setup: Setup) -> list[Cell]:
    """Those beside the Guildhall that start with a special building, as far as there are any."""
    hall = guildhall_cells(setup)
    grid = product(range(setup.number("grid_rows")), range(setup.number("grid_columns")))
    beside = [cell for cell in grid if cell not in hall and 1 in (dist(cell, one) for one in hall)]
    specials = [row for row in in_play(setup, "tiles") if row.text("kind") == "special"]
    return beside[: min(setup.number("central_specials"), len(specials))]


def _check_diagram(row: Row) -> None:
    text = diagram_of(row)
    if row.text("kind") != "ward":
        if text:
            raise row.error("diagram", "only a Ward tile has one. Empty it, or change kind.")
        return
    if set(text) - set("WX./") or text.count("W") != 1:
        raise row.error(
            "diagram",
            f"{quoted(row.text('diagram'))} is no diagram. Write one such as .X./XWX, with one W "
            "for the Ward tile, X for the others, a dot for a gap and / between rows.",
        )
    cells = diagram_cells(row)
    joined = cells[:1]
    for y, x in joined:
        beside = ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1))
        joined += [cell for cell in beside if cell in cells and cell not in joined]
    if len(joined) < len(cells):
        raise row.error("diagram", f"{quoted(text)} is in pieces. Join its tiles edge to edge.")


def _check_effects(row: Row, setup: Setup) -> None:
    in_base_game = setup.word("layout") == row.text("box") == "base"
    for column in row.table.columns:
        clauses = row.effects(column.name) if column.vocabulary is w.EFFECTS else []
        for effect in (inner for clause in clauses for inner in clause.within()):
            if (
                effect.verb == w.DRAW_MAYORAL
                and effect.other_amount > effect.amount
                and not effect.per
            ):
                raise row.error(column.name, "it keeps more cards than it draws. Keep fewer.")
            switch = TOKEN_SWITCHES.get(effect.verb)
            if in_base_game and switch and not setup.flag(switch):
                raise row.error(
                    column.name,
                    f"the base game has no such token. Change box to wards, or set {switch}.",
                )


def _check_card(row: Row) -> None:
    if row.number("cost") and not row.effects("ability"):
        raise row.error("cost", "only an ability has a cost. Empty it, or add an ability.")


def _check_mayoral_card(row: Row) -> None:
    effects = row.effects("scoring")
    if len(effects) != 1:
        raise row.error("scoring", "a Mayoral card scores in one way. Write exactly one.")
    if effects[0].verb in (CHOICE, WHEN):
        raise row.error("scoring", "a Mayoral card has no choice, price or trigger. Remove that.")
    if effects[0].verb == w.SCORE_SETS and not 1 <= effects[0].other_amount <= w.SUIT_COUNT:
        raise row.error("scoring", f"there is no such set. Write 1 to {w.SUIT_COUNT} suits.")
    if effects[0].verb == w.SCORE_POINTS and not effects[0].other_amount:
        raise row.error("scoring", "nothing can be counted per 0 points. Write 1 or more.")


def _check_rows(setup: Setup) -> None:
    problems = Problems()
    checks = {
        "tiles": _check_diagram,
        "action_cards": _check_card,
        "mayoral_cards": _check_mayoral_card,
    }
    for table in TABLES:
        for row in setup.rows(table.name):
            with problems.at():
                _check_effects(row, setup)
                if table.name in checks:
                    checks[table.name](row)
    numbers = Counter(row.number("number") for row in in_play(setup, "tiles"))
    for row in in_play(setup, "tiles"):
        if numbers[row.number("number")] > 1:
            problems.add(f"{row.place}, column number", "another tile has it too. Change one.")
        if not row.choices("suits"):
            problems.add(f"{row.place}, column suits", "a tile needs a suit. Write one.")
    problems.raise_any()


def _tiles_needed(setup: Setup) -> int:
    """The most tiles that a game can lay."""
    number = setup.number
    if setup.word("layout") != "wards":
        rounds = {number("grid_growth_round")} - {0} or set(setup.numbers("growth_rounds"))
        growths = len([n for n in rounds if 0 < n < number("rounds")])
        rows = number("grid_rows") + growths * number("growth_rows")
        return number("grid_columns") * rows - len(guildhall_cells(setup))
    neutral = number("neutral_ward_round") or setup.flag("opening_neutral_wards")
    wards = setup.players * (2 if neutral else 1)
    sizes = [len(diagram_cells(row)) for row in in_play(setup, "tiles") if diagram_of(row)]
    if len(sizes) < wards:
        raise setup.error(
            "tiles",
            f"{setup.players} players need {wards} Ward tiles, not {len(sizes)}. Add more.",
        )
    return sum(sorted(sizes)[-wards:])


def check_tables(setup: Setup) -> None:
    """Refuse rows that the rules would ignore, and tables too short for the game."""
    _check_rows(setup)
    problems, players, number = Problems(), setup.players, setup.number
    for table, needed, remedy in (
        ("tiles", _tiles_needed(setup), "make the board smaller"),
        ("action_cards", sum(setup.by_seat("starting_hand")) + 1, "lower starting_hand"),
        ("mayoral_cards", sum(setup.by_seat("mayoral_dealt")), "lower mayoral_dealt"),
        ("plantations", number("plantations"), "lower the switch plantations"),
    ):
        held = sum({row.text("name"): row.copies for row in in_play(setup, table)}.values())
        if held < needed:
            with problems.at():
                raise setup.error(
                    table,
                    f"{players} players can need {needed} in the {setup.word('layout')} layout, "
                    f"and there are {held}. Add more, or {remedy}.",
                )
    problems.raise_any()
