"""The tiles and cards of Guilds of London, and the values of its switches, as play needs them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, Effect, Pieces, Pile, Row, Ruleset, Setup, bits, pile_of, zeros

from .switches import check_switches
from .tables import check_tables, diagram_cells, diagram_of, guildhall_cells, in_play, special_cells

# Every place for a pawn is a site: the Guildhall, then the tiles by number, then Plantation sides.
GUILDHALL: Final = 0


@final
class Site:
    """A tile, a side of a Plantation, or the Guildhall."""

    def __init__(self, name: str, ruleset: Ruleset) -> None:
        self.name: Final = name
        self.item: Final = ruleset.item(name)
        self.is_plantation = False
        self.is_special = False
        self.is_ward = False
        self.is_guild = False  # Whether an effect that names a guild tile can act on it.
        self.suits: i64 = 0  # As a set.
        self.suit_list: vec[i64] = vec[i64]()
        self.slots = Pile()  # The suits that its Master may take.
        self.threshold: i64 = 0
        self.reward: list[Effect] = []
        self.second_reward: list[Effect] = []
        self.cells: list[tuple[int, int]] = []
        self.diagram: i64 = 0  # The diagram's text, as an item of the log.


def _tile(row: Row, setup: Setup, ruleset: Ruleset) -> Site:
    tile = Site(row.text("name"), ruleset)
    tile.is_special = row.text("kind") == "special"
    tile.is_ward = row.text("kind") == "ward"
    tile.is_guild = not tile.is_special or setup.flag("specials_are_guilds")
    tile.suit_list = vec[i64](list(dict.fromkeys(row.choices("suits"))))
    for suit in tile.suit_list:
        tile.suits |= bits.just(suit)
    slots = row.choices("slots") or row.choices("suits")[: None if tile.is_ward else 1]
    for suit in dict.fromkeys(slots[: None if setup.flag("suit_slots") else 1]):
        tile.slots.add(suit)
    tile.threshold = row.number("threshold")
    tile.reward = row.effects("reward")
    tile.cells = diagram_cells(row)
    tile.diagram = ruleset.item(diagram_of(row))
    return tile


def _plantation(row: Row, ruleset: Ruleset) -> Site:
    side = Site(f"{row.text('name')} {row.text('side')}", ruleset)
    side.is_plantation = True
    side.reward, side.second_reward = row.effects("first"), row.effects("second")
    return side


@final
class Card:
    """An action card, a second-place token or a Mayoral card. The first has a suit and a cost."""

    def __init__(self, row: Row, column: str, ruleset: Ruleset) -> None:
        self.name: Final = row.text("name")
        self.item: Final = ruleset.item(self.name)
        self.copies: Final[i64] = row.copies
        self.effects: Final = row.effects(column)
        self.suit: Final[i64] = row.choice("suit") if column == "ability" else NONE
        self.cost: Final[i64] = row.number("cost") if column == "ability" else 0


@final
class Components:
    """All that is in the box, and every number in the rules."""

    def __init__(self, setup: Setup, ruleset: Ruleset) -> None:
        tiles = sorted(in_play(setup, "tiles"), key=lambda row: row.number("number"))
        sites = [Site("Guildhall", ruleset), *[_tile(row, setup, ruleset) for row in tiles]]
        sides: dict[str, Pile] = {}
        for row in in_play(setup, "plantations"):
            sides.setdefault(row.text("name"), Pile()).add(len(sites))
            sites.append(_plantation(row, ruleset))
        self.sites: Final = vec[Site](sites)
        self.suits: Final = vec[i64]([site.suits for site in sites])
        self.tile_count: Final[i64] = len(tiles)
        self.plantation_sides: Final = list(sides.values())
        cards = [Card(row, "ability", ruleset) for row in in_play(setup, "action_cards")]
        self.cards: Final = vec[Card](cards)
        self.tokens: Final = [
            Card(row, "reward", ruleset) for row in in_play(setup, "reward_tokens")
        ]
        self.mayoral_cards: Final = [
            Card(row, "scoring", ruleset) for row in in_play(setup, "mayoral_cards")
        ]
        self.all_cards: Final = pile_of([card.copies for card in cards])
        self.all_tokens: Final = pile_of([card.copies for card in self.tokens])
        self.all_mayoral_cards: Final = pile_of([card.copies for card in self.mayoral_cards])
        self.card_pieces: Final = Pieces("card", [card.name for card in cards])
        self.mayoral_pieces: Final = Pieces("mayoral card", [c.name for c in self.mayoral_cards])
        self.token_pieces: Final = Pieces("token", [token.name for token in self.tokens])
        self.tile_pieces: Final = Pieces("tile", [site.name for site in sites])
        self.ward_tiles: Final = pile_of([int(site.is_ward) for site in sites])
        self.special_tiles: Final = pile_of([int(site.is_special) for site in sites])
        self.coin_item: Final = ruleset.item("Coin token")
        self.card_of_item: Final[vec[i64]] = zeros(len(ruleset.items))
        for number, card in enumerate(self.cards):
            self.card_of_item[card.item] = number

        self.has_wards: Final = setup.word("layout") == "wards"
        self.limited_reach: Final = setup.flag("limited_reach")
        self.home_wins_ties: Final = setup.flag("home_wins_ties")
        self.adjacent_master_points: Final[i64] = setup.number("adjacent_master_points")
        self.golden_beadle: Final = setup.flag("golden_beadle")
        self.neutral_ward_round: Final[i64] = setup.number("neutral_ward_round")
        self.jump_to_neutral_wards: Final = setup.flag("jump_to_neutral_wards")
        self.opening_neutral_wards: Final = setup.flag("opening_neutral_wards")
        self.ward_pawns: Final = vec[i64](setup.by_seat("ward_pawns"))
        self.plantations: Final[i64] = setup.number("plantations")
        self.neutral_pawns: Final[i64] = setup.number("neutral_pawns")
        self.threshold_reduction: Final[i64] = setup.number("threshold_reduction")
        self.coin_tokens: Final = setup.flag("coin_tokens")
        self.veto_tokens: Final = setup.flag("veto_tokens")
        self.coin_moves: Final = setup.flag("coin_moves")
        self.coin_move_cost: Final[i64] = setup.number("coin_move_cost")
        self.rounds: Final[i64] = setup.number("rounds")
        self.leader_first: Final = setup.word("turn_order") == "leader_first"
        self.resolve_every: Final[i64] = setup.number("resolve_every")
        self.growth_rounds: Final = vec[i64](setup.numbers("growth_rounds"))
        self.grid_columns: Final[i64] = setup.number("grid_columns")
        self.grid_rows: Final[i64] = setup.number("grid_rows")
        self.growth_rows: Final[i64] = setup.number("growth_rows")
        self.grid_growth_round: Final[i64] = setup.number("grid_growth_round")
        self.guildhall_cells: Final = guildhall_cells(setup)
        self.special_cells: Final = special_cells(setup)
        self.winner_pawns_to_supply: Final = setup.word("winner_pawns_to") == "supply"
        self.pawns: Final = vec[i64](setup.by_seat("pawns"))
        self.guildhall_pawns: Final = vec[i64](setup.by_seat("guildhall_pawns"))
        self.starting_hand: Final = vec[i64](setup.by_seat("starting_hand"))
        self.mayoral_dealt: Final = vec[i64](setup.by_seat("mayoral_dealt"))
        self.mayoral_kept: Final = vec[i64](setup.by_seat("mayoral_kept"))
        self.turn_draw: Final[i64] = setup.number("turn_draw")
        self.pass_draw: Final[i64] = setup.number("pass_draw")
        self.hand_limit: Final[i64] = setup.number("hand_limit")

    def tiles_resolve_in(self, round: i64) -> bool:
        return round % self.resolve_every == 0 or round == self.rounds

    def grid_grows_in(self, round: i64) -> bool:
        return self.growth_rows > 0 and round < self.rounds and self.grid_growth_round in (0, round)

    def has_growth(self, round: i64) -> bool:
        for growth_round in self.growth_rounds:
            if growth_round == round:
                return round > 0
        return False


def unpack(setup: Setup, ruleset: Ruleset) -> Components:
    check_switches(setup)
    check_tables(setup)
    return Components(setup, ruleset)
