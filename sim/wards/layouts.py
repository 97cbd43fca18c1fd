"""Laying the board out, at set-up and as it grows: one grid, or a ring of wards."""

from mypy_extensions import i64

from evenhand.engine import NO_SEAT, NONE, Pile, Stream

from . import words as w
from .position import Position


def lay_out_board(at: Position, seed: i64) -> None:
    choose_plantations(at, Stream(seed, "plantations"))
    for tile in range(i64(1), at.box.tile_count + 1):
        at.stack.add(tile)
    stream = Stream(seed, "tiles")
    at.stack.shuffle(stream)
    if at.box.has_wards:
        deal_wards(at, stream)
    else:
        lay_grid(at, stream)
    for _ in range(2 if at.box.golden_beadle else 1):
        at.beadles.add(NONE)
    move_beadles(at)


def choose_plantations(at: Position, stream: Stream) -> None:
    """Random tiles, each with a random side up."""
    choices = Pile()
    for sides in at.box.plantation_sides:
        choices.add(sides.items[stream.below(sides.size())])
    choices.shuffle(stream)
    for _ in range(at.box.plantations):
        side = choices.draw()
        at.board.plantations.add_in_order(side)
        at.note(NO_SEAT, w.PLANTATION, 1, w.BY_SETUP, at.box.sites[side].item)


def deal_wards(at: Position, stream: Stream) -> None:
    """A Ward tile for each player, and as many set aside. The others join the stack."""
    box = at.box
    dealt = at.take_tiles(at.players, box.ward_tiles)
    if box.opening_neutral_wards or box.neutral_ward_round:
        at.set_aside.refill(at.take_tiles(at.players, box.ward_tiles))
    at.stack.shuffle(stream)
    for seat in range(at.players):
        tile = dealt.items[seat]
        site = box.sites[tile]
        at.note(seat, w.STARTING_WARD, len(site.cells), w.BY_SETUP, site.item)
        pairs = build_ward(at, tile, 2 * seat, w.BY_SETUP)
        at.note(seat, w.DIAGRAM, pairs, w.BY_SETUP, site.diagram)
        at.seats[seat].supply -= box.ward_pawns[seat]
        at.add_pawns(tile, seat, box.ward_pawns[seat])
    if box.opening_neutral_wards:
        build_neutral_wards(at, w.BY_SETUP)
    elif box.limited_reach:
        at.board.limit_reach(at.players)


def build_ward(at: Position, ward_tile: i64, ward: i64, cause: i64) -> i64:
    """Fill the Ward tile's diagram from the stack. Returns its pairs of adjacent tiles."""
    pairs: i64 = 0
    cells = at.box.sites[ward_tile].cells
    for place in range(len(cells)):
        tile = at.stack.draw() if place else ward_tile
        lay_tile(at, tile, ward, cells[place][0], cells[place][1], cause)
        pairs += at.board.face_up_beside(tile)
    return pairs


def build_neutral_wards(at: Position, cause: i64) -> None:
    """One goes between each two neighbours, who from now on reach it instead of each other."""
    board = at.board_to_change()
    for seat in range(at.players):
        build_ward(at, at.set_aside.draw(), 2 * seat + 1, cause)
    board.has_neutral_wards = True
    if at.box.limited_reach:
        board.limit_reach(at.players)


def lay_grid(at: Position, stream: Stream) -> None:
    """The Guildhall's places hold no tile, and part the tiles on either side."""
    box, board = at.box, at.board_to_change()
    specials = at.take_tiles(len(box.special_cells), box.special_tiles)
    if specials.size():
        at.stack.shuffle(stream)
    for row in range(box.grid_rows):
        for column in range(box.grid_columns):
            if (row, column) not in box.guildhall_cells:
                pile = specials if (row, column) in box.special_cells else at.stack
                lay_tile(at, pile.draw(), NONE, row, column, w.BY_SETUP)
    board.grid_rows = box.grid_rows


def add_rows(at: Position, rows: i64) -> None:
    board = at.board_to_change()
    for _ in range(rows):
        for column in range(at.box.grid_columns):
            lay_tile(at, at.stack.draw(), NONE, board.grid_rows, column, w.BY_GROWTH)
        board.grid_rows += 1


def lay_tile(at: Position, tile: i64, ward: i64, row: i64, column: i64, cause: i64) -> None:
    """The tile gets a second-place token, if any is left."""
    at.board.lay(tile, ward, row, column)
    owner = at.board.owner(tile)
    at.note(owner, w.TILE, ward, cause, at.box.sites[tile].item)
    token = at.token_deck.draw()
    if token != NONE:
        at.board.tokens.items[tile] = token
        at.note(owner, w.TOKEN, 1, cause, at.box.tokens[token].item)


def move_beadles(at: Position) -> None:
    for beadle in range(at.beadles.size()):
        at.send_beadle(beadle)
