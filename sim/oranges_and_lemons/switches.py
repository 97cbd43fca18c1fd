"""The rule switches of Oranges and Lemons."""

from evenhand.engine import Origin, Switch

from .words import LEVELS


def _by_level(name: str, defaults: list[int], meaning: str, origin: Origin) -> list[Switch]:
    return [
        Switch(f"{name}_{number}", default, meaning.format(level), high=100, origin=origin)
        for number, (level, default) in enumerate(zip(LEVELS, defaults, strict=True), 1)
    ]


def _book(name: str, default: int, meaning: str, low: int = 0, high: int = 20) -> Switch:
    return Switch(name, default, meaning, low=low, high=high, origin="book")


# fmt: off
SWITCHES = (
    Switch("rounds", 12, "The turns in a game.", low=1, high=40, origin="published"),
    Switch("starting_gold", 8, "Gold that each player starts with.", high=100, by_seat=True),
    Switch("starting_workers", 2, "Workers that each player starts with.",
           low=1, high=5, origin="published", by_seat=True),
    Switch("waiting_workers", 3, "Each player's workers that wait at St Paul's.",
           high=5, origin="published", by_seat=True),
    Switch("opening_order", "snake", "Second workers start in reverse seat order, or in the same.",
           choices=("snake", "repeat"), origin="published"),

    Switch("hand_capacity", 1, "Goods that a worker buys or sells by hand.", low=1, high=20),
    Switch("handcart_capacity", 2, "The same, with a handcart.", low=1, high=20),
    Switch("horse_and_cart_capacity", 4, "The same, with a horse and cart.", low=1, high=20),
    Switch("storage", 1, "Goods that a player can hold, with no warehouse.",
           high=50, origin="published", by_seat=True),
    Switch("storage_binds", True, "Storage limits what a worker takes, not only what is kept."),
    Switch("warehouse_size", 2, "Goods that each warehouse adds to that.", high=20),
    _book("handcart_price", 3, "Gold for a handcart.", high=100),
    _book("horse_and_cart_price", 7, "Gold for a horse and cart.", high=100),
    _book("ship_price", 10, "Gold for a ship, as transport.", high=100),
    _book("ship_points", 1, "Points each turn for owning a ship as transport."),

    *_by_level("loan_price", [5, 10, 15], "Gold for a level {} loan.", "book"),
    *_by_level("loan_interest", [1, 2, 3], "Gold each turn from a level {} loan.", "house"),
    *_by_level("loan_points", [3, 3, 3], "Points for a level {} loan.", "house"),
    *_by_level("bell_price", [5, 10, 15], "Gold for a level {} bell.", "book"),
    *_by_level("bell_points", [2, 2, 2], "Points for a level {} bell.", "house"),

    Switch("transaction_marker", "bell_owner", "Whose sales at St Katherine's move their marker.",
           choices=("bell_owner", "every_seller"), origin="book"),
    Switch("transaction_points", 1, "Points for each step of the transaction marker.", high=20),
    Switch("starting_share_price", 1, "The share price at the start.",
           low=1, high=50, origin="published"),
    Switch("lowest_share_price", 1, "The share price falls no lower.", low=1, high=50),
    Switch("highest_share_price", 12, "The share price rises no higher.", low=1, high=50),
    _book("shares_per_purchase", 2, "The most shares that one worker buys.", low=1, high=10),
    _book("ships_drawn", 2, "Ships drawn to the docks each turn.", low=1, high=6),
    Switch("cargo_display", 5, "Cargoes on display.", low=1, high=10),
    _book("cargo_turnover", 2, "Display spaces that must be empty before a refill.", high=10),
    Switch("change_ships_depth", 50, "The percentage of the cargo stack above change-ships.",
           high=100),
    _book("recruit_goods", 1, "Goods paid to recruit, for each worker in play.", high=5),
    Switch("election_points", [18, 9, 4], "Points for the most votes, the second most and so on.",
           high=100),
    Switch("gold_per_point", 5, "Gold at the end that scores 1 point; 0 is off.", high=100),

    _book("st_clements_bell", 1, "Lemons at turn end, with the St Clement's bell."),
    _book("st_margarets_bell", 2, "Extra gold for archery, with the St Margaret's bell."),
    _book("st_giles_bell", 1, "Bricks at turn end, with the St Giles bell."),
    _book("st_martins_bell", 1, "Extra gold for each loan, with the St Martin's bell."),
    _book("st_peters_bell", 2, "Gold off a purchase at St Peter's, with its bell."),
    _book("whitechapel_bell", 3, "Gold for a bell sent to Whitechapel."),
    _book("st_katherines_bell", 1, "Extra gold for a good sold at St Katherine's, with its bell."),
    Switch("st_johns_bell", "last_placed", "Which worker the St John's bell moves to orange.",
           choices=("last_placed", "last_on_track"), origin="book"),
    _book("st_annes_bell", 2, "Gold off a purchase at St Anne's, with its bell."),
    _book("aldgate_bell", 1, "Warehouses gained with the Aldgate bell."),
    _book("st_helens_bell", 1, "Gold saved or added on each share, with the St Helen's bell."),
    _book("old_bailey_bell", 1, "Extra ships revealed, with a bell at Old Bailey.", high=4),
    _book("shoreditch_bell", 2, "Gold at turn end, with the Shoreditch bell."),
    _book("stepney_bell", 1, "Cubes of a cargo that the Stepney bell makes any colour.", high=5),
    _book("st_pauls_bell", 1, "Workers redirected each turn, with the St Paul's bell.", high=5),
    _book("bow_bell", 1, "Extra vote tiles drawn, with the Bow bell.", high=4),
)
# fmt: on
