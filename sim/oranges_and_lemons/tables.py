"""The columns of the component tables of Oranges and Lemons, and what makes them unplayable."""

from itertools import pairwise

from evenhand.engine import CHOICE, COUNT, NAME, WHEN, Column, Problems, Row, Setup, Table, quoted

from . import words as w

# fmt: off
SPOTS = Table("spots", "The places for workers, one worker to each.", (
    Column("location", "choice", "the location.", choices=w.LOCATIONS),
    Column("position", "number", "its place from the left, which is the order of acting. St "
           "Katherine's goes first by good and price, and Old Bailey by cost.", low=1, high=20),
    Column("least_players", "number", "the fewest players with which it is open.",
           default=2, low=2, high=5),
    Column("placement_cost", "number", "the gold paid on placing.", default=0, high=100),
    Column("offer", "effects", "what the worker may do.", vocabulary=w.OFFERS),
), key=("location", "position"))

MARKET = Table("market", "The spaces of the price ladders at Shoreditch.", (
    Column("good", "choice", "the good whose ladder it is on.", choices=w.GOODS),
    Column("step", "number", "its place on the ladder, from the cheapest.", low=1, high=30),
    Column("price", "number", "the gold for buying from it or selling to it.", high=100),
    Column("stocked", "flag", "whether it holds a good at the start.", default=False),
), key=("good", "step"))

SHIPS = Table("ships", "The East India Company's ships.", (
    NAME,
    COUNT,
    Column("class", "choice", "I leaves the bag when II enters, and IIIa stays throughout.",
           choices=w.SHIP_CLASSES),
    Column("price_move", "number", "how it moves the share price when revealed.",
           default=0, low=-20, high=20),
    Column("reward", "effects", "what its investor gains.", default="", vocabulary=w.SHIP_REWARDS),
))

CARGOES = Table("cargoes", "The cargo tiles at Stepney.", (
    NAME,
    COUNT,
    *(Column(good, "number", f"the {good} that it asks for.", default=0, high=20)
      for good in w.GOODS),
    Column("grey", "number", "the goods of any colour that it asks for.", default=0, high=20),
    Column("points", "number", "the points that it gives.", default=0, high=100),
    Column("gold", "number", "the gold that it gives.", default=0, high=100),
))

VOTE_TILES = Table("vote_tiles", "The vote tiles at Bow.", (
    NAME,
    COUNT,
    Column("votes", "number", "the votes on it.", high=100),
))

LOCATIONS_OF_OFFER = {
    w.BUNDLE: (w.ST_CLEMENTS, w.ST_GILES, w.ST_PETERS, w.ST_ANNES),
    w.REWARD: (w.ST_MARGARETS, w.ST_JOHNS), w.LOAN: (w.ST_MARTINS,), w.NEW_BELL: (w.WHITECHAPEL,),
    w.SALE: (w.ST_KATHERINES,), w.BLUE_SPOT: (w.ST_JOHNS,), w.TRANSPORT: (w.ALDGATE,),
    w.SHARE_DEAL: (w.ST_HELENS,), w.SHIP: (w.OLD_BAILEY,), w.MARKET: (w.SHOREDITCH,),
    w.CARGO_TILE: (w.STEPNEY,), w.NEW_WORKER: (w.ST_PAULS,), w.VOTE_TILE: (w.BOW,),
}
# fmt: on


def open_spots(setup: Setup) -> list[Row]:
    return [row for row in setup.rows("spots") if row.number("least_players") <= setup.players]


def ladder(setup: Setup, good: int) -> list[Row]:
    rows = [row for row in setup.rows("market") if row.choice("good") == good]
    return sorted(rows, key=lambda row: row.number("step"))


def _check_spot(row: Row) -> None:
    if len(row.effects("offer")) != 1:
        raise row.error("offer", "a spot has exactly one offer. Give each offer its own row.")
    offer = row.effects("offer")[0]
    verb = offer.verb if offer.is_plain else w.REWARD
    if any(inner.verb not in (verb, CHOICE, WHEN) for inner in offer.within()):
        raise row.error(
            "offer", "only 'gain' takes a condition, count, price, choice or trigger. Remove that."
        )
    if row.choice("location") not in LOCATIONS_OF_OFFER[verb]:
        homes = " or ".join(w.LOCATIONS[home] for home in LOCATIONS_OF_OFFER[verb])
        raise row.error("offer", f"{quoted(offer.text)} belongs at {homes}. Move or change it.")
    if offer.verb in (w.LOAN, w.NEW_BELL) and (offer.amount == 0 or offer.amount > w.TOP_LEVEL):
        raise row.error("offer", f"there is no level {offer.amount}. Write 1, 2 or 3.")
    if offer.verb == w.BUNDLE and not offer.amount:
        raise row.error("offer", "a bundle needs at least one good. Write 1 or more.")


def _check_spots(setup: Setup, problems: Problems) -> None:
    blue_spots = 0
    for row in setup.rows("spots"):
        with problems.at():
            _check_spot(row)
            if row.effects("offer")[0].verb == w.BLUE_SPOT and (blue_spots := blue_spots + 1) > 1:
                raise row.error("offer", "the track has one blue space. Keep one blue spot.")
    if not open_spots(setup):
        advice = f"no spot is open with {setup.players} players. Lower least_players."
        problems.found += setup.error("spots", advice).problems


def _check_ladder(rows: list[Row]) -> None:
    for below, above in pairwise(rows):
        if above.number("price") < below.number("price"):
            raise above.error("price", "it is less than the step below. Make the prices climb.")
        if below.flag("stocked") and not above.flag("stocked"):
            raise above.error(
                "stocked", "a ladder fills from its dearest step. Stock this one too."
            )


def _check_switches(setup: Setup, problems: Problems) -> None:
    for names in (
        ("lowest_share_price", "starting_share_price", "highest_share_price"),
        ("cargo_turnover", "cargo_display"),
    ):
        for lower, higher in pairwise(names):
            if setup.number(lower) > setup.number(higher):
                problems.add(
                    lower,
                    f"{setup.number(lower)} is more than {higher}, which is "
                    f"{setup.number(higher)}. Lower the one or raise the other.",
                )


def _require_pieces(setup: Setup, table: str, rows: list[Row], least: int, need: str) -> None:
    if (pieces := sum(row.copies for row in rows)) < least:
        raise setup.error(table, f"{need}, but there are {pieces}. Raise the counts.")


def check_playable(setup: Setup) -> None:
    """Raises InputError for all that the rules would ignore, or could not play."""
    problems = Problems()
    _check_switches(setup, problems)
    _check_spots(setup, problems)
    for good in range(w.GOOD_COUNT):
        with problems.at():
            _check_ladder(ladder(setup, good))
    for row in setup.rows("cargoes"):
        if not any(row.number(column) for column in (*w.GOODS, "grey")):
            problems.add(row.place, "the cargo asks for no goods. Give it at least one.")
    drawn, display = setup.number("ships_drawn"), setup.number("cargo_display")
    first_bag = [row for row in setup.rows("ships") if row.choice("class") != w.CLASS_II]
    for table, rows, least, need in (
        ("ships", first_bag, drawn, f"the first turn draws {drawn} ships of class I or IIIa"),
        ("cargoes", setup.rows("cargoes"), display, f"the display needs {display} cargoes"),
        ("vote_tiles", setup.rows("vote_tiles"), 1, "the election needs vote tiles"),
    ):
        with problems.at():
            _require_pieces(setup, table, rows, least, need)
    problems.raise_any()
