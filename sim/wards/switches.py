"""The rule switches of Guilds of London. The defaults shown are for Wards play by five."""

from collections.abc import Mapping

from evenhand.engine import Problems, Setup, Switch, Value

HIGHEST_THRESHOLD = 20
NEUTRAL_WARD_ROUND = 6

# fmt: off
SWITCHES = (
    Switch("layout", "wards", "The base game, Standard Play or Wards Play. It sets other defaults.",
           choices=("base", "standard", "wards"), origin="book"),
    Switch("limited_reach", True, "Pawns move only to one's own ward and the two beside it.",
           origin="book"),
    Switch("home_wins_ties", True, "A ward's owner wins the ties that they are part of there.",
           origin="book"),
    Switch("adjacent_master_points", 2, "Points for each pair of adjacent Masters; 1 in a grid.",
           high=20, origin="book"),
    Switch("golden_beadle", True, "A second Beadle follows the highest tile; not in a grid.",
           origin="book"),
    Switch("neutral_ward_round", NEUTRAL_WARD_ROUND,
           "The round after which neutral wards part three or more players; 0 for never.",
           high=39, origin="book"),
    Switch("jump_to_neutral_wards", True,
           "A board resolved before that round skips to it. Otherwise the game ends.",
           origin="book"),
    Switch("opening_neutral_wards", False, "Neutral wards are laid at set-up, as for two players.",
           origin="book"),
    Switch("ward_pawns", 1, "Pawns that start on each player's Ward tile.",
           high=5, origin="book", by_seat=True),
    Switch("plantations", 2, "Plantations in play: 2 for five players, or else 1.",
           high=5, origin="book"),
    Switch("neutral_pawns", 10, "Neutral pawns in the pool: 2 for each player.",
           high=50, origin="book"),
    Switch("threshold_reduction", 3,
           "How far 'resolve a tile' lowers a threshold. The base game's 20 forces the vote.",
           high=HIGHEST_THRESHOLD, origin="book"),
    Switch("specials_are_guilds", True,
           "Rewards and abilities can act on special buildings; not in the base game.",
           origin="book"),
    Switch("suit_slots", True, "A Master picks among its tile's slots. Otherwise it has the first.",
           origin="book"),
    Switch("coin_tokens", True, "Coin tokens can be gained; not in the base game.", origin="book"),
    Switch("veto_tokens", True, "Veto tokens can be gained; not in the base game.", origin="book"),
    Switch("coin_moves", True, "Coins can buy a move between tiles; not in the base game.",
           origin="book"),
    Switch("coin_move_cost", 2, "The coins that such a move costs.", low=1, high=10, origin="book"),
    Switch("rounds", 12, "Rounds in a game: 16, 15, 12 and 12 for 2, 3, 4 and 5 players.",
           low=1, high=40),
    Switch("turn_order", "leader_first", "Which end of the score track plays first in a round.",
           choices=("leader_first", "leader_last"), origin="published"),
    Switch("resolve_every", 1, "Tiles resolve once in this many rounds; 2 for two players.",
           low=1, high=10, origin="published"),
    Switch("growth_rounds", [3, 6, 9, 12],
           "Rounds that end with Growth: 4, 8, 12 and 16 for two players; [0] for none.",
           high=40, origin="book"),
    Switch("grid_columns", 0, "The width of the grid: 4, or 5 for two players; 0 in Wards play.",
           high=12, origin="published"),
    Switch("grid_rows", 0, "Its rows at set-up: 3, or 5 for two players; 0 in Wards play.",
           high=12, origin="published"),
    Switch("growth_rows", 0, "Rows that it gains in Growth: 1, or 0 for two; 0 in Wards play.",
           high=12),
    Switch("grid_growth_round", 0, "The only round whose Growth adds rows; 0 for every Growth.",
           high=39),
    Switch("guildhall_places", 0,
           "Places that the Guildhall takes amid the grid: 2, or 1 for two; 0 in Wards play.",
           high=4, origin="published"),
    Switch("central_specials", 0, "Special buildings that start beside it: 4 for two, or else 0.",
           high=4, origin="published"),
    Switch("winner_pawns_to", "supply", "Where a tile's winner puts the pawns beside the Master.",
           choices=("supply", "guildhall")),
    Switch("pawns", 16, "Pawns that each player owns.",
           low=1, high=40, origin="published", by_seat=True),
    Switch("guildhall_pawns", 4, "Pawns that each player starts with in the Guildhall.",
           high=40, origin="book", by_seat=True),
    Switch("starting_hand", 6, "Action cards dealt to each player.",
           high=20, origin="book", by_seat=True),
    Switch("mayoral_dealt", 3, "Mayoral cards dealt to each player.",
           high=10, origin="book", by_seat=True),
    Switch("mayoral_kept", 1, "How many of them each player keeps.",
           high=10, origin="book", by_seat=True),
    Switch("turn_draw", 2, "Cards drawn at the end of a turn.", high=10, origin="published"),
    Switch("pass_draw", 4, "Cards drawn instead by a player who played none.",
           high=10, origin="published"),
    Switch("hand_limit", 7, "Cards that may be kept at the end of a turn.",
           low=1, high=20, origin="published"),
)

BY_SEAT = [switch.name for switch in SWITCHES if switch.by_seat]

# The values at which the rules of one kind of board are off, as they must be on the other.
NO_WARDS: dict[str, Value] = {
    "limited_reach": False, "home_wins_ties": False, "neutral_ward_round": 0,
    "jump_to_neutral_wards": False, "opening_neutral_wards": False, "ward_pawns": 0,
}
NO_GRID: dict[str, Value] = {
    "grid_columns": 0, "grid_rows": 0, "growth_rows": 0, "grid_growth_round": 0,
    "guildhall_places": 0, "central_specials": 0,
}
NO_EXPANSION: dict[str, Value] = {
    "threshold_reduction": HIGHEST_THRESHOLD, "specials_are_guilds": False,
    "coin_tokens": False, "veto_tokens": False, "coin_moves": False,
}
# fmt: on


def implied(rules: Mapping[str, Value], players: int) -> dict[str, Value]:
    """What follows from the layout and the player count. A very short game loses its Growth."""
    two, rounds = players == 2, int(str(rules["rounds"]))
    growth = [4, 8, 12, 16] if two else [3, 6, 9, 12]
    kept = [min(dealt, 1) for dealt in Setup(players, rules, {}).by_seat("mayoral_dealt")]
    values: dict[str, Value] = {
        "rounds": {2: 16, 3: 15}.get(players, 12),
        "resolve_every": 2 if two else 1,
        "growth_rounds": growth if rounds >= growth[0] else [0],
        "mayoral_kept": kept[0] if len(set(kept)) == 1 else {"by_seat": kept},
        "plantations": 2 if players == 5 else 1,
        "neutral_pawns": 2 * players,
    }
    if rules["layout"] == "wards":
        later = not (two or rules["opening_neutral_wards"]) and rounds >= NEUTRAL_WARD_ROUND
        return values | {
            "opening_neutral_wards": two,
            "neutral_ward_round": NEUTRAL_WARD_ROUND if later else 0,
        }
    values |= NO_WARDS | {"golden_beadle": False, "adjacent_master_points": 1}
    values |= dict(zip(NO_GRID, (5, 5, 0, 0, 1, 4) if two else (4, 3, 1, 0, 2, 0), strict=True))
    return values | (NO_EXPANSION if rules["layout"] == "base" else {})


def check_switches(setup: Setup) -> None:
    """Refuse values that contradict each other, or that the layout would ignore."""
    problems, number, layout = Problems(), setup.number, setup.word("layout")
    if layout == "base" and setup.players == 5:
        problems.add("layout", "the base game is for 2 to 4 players. Write standard or wards.")
    for name, off in (NO_GRID if layout == "wards" else NO_WARDS).items():
        if setup.rules[name] != off:
            advice = f"Remove it, or write {str(off).lower()}."
            problems.add(name, f"this has no effect in the {layout} layout. {advice}")
    for name in () if layout == "wards" else ("grid_columns", "grid_rows"):
        if not number(name):
            problems.add(name, f"the {layout} layout needs a grid. Write 1 or more.")
    if number("neutral_ward_round") and setup.flag("opening_neutral_wards"):
        problems.add(
            "neutral_ward_round",
            "the neutral wards are laid at set-up. Write 0, or set opening_neutral_wards to false.",
        )
    elif number("neutral_ward_round") > number("rounds"):
        problems.add(
            "neutral_ward_round",
            f"the game ends after round {number('rounds')}. Write an earlier one, or 0 for never.",
        )
    if min(setup.numbers("growth_rounds")) > number("rounds"):
        problems.add(
            "growth_rounds",
            f"the game ends after round {number('rounds')}. Write earlier rounds, or [0] for none.",
        )
    if number("grid_growth_round") not in (0, *setup.numbers("growth_rounds")):
        problems.add("grid_growth_round", "that round has no Growth. Write one of growth_rounds.")
    if not setup.flag("coin_moves") and number("coin_move_cost") != 2:
        problems.add("coin_move_cost", "coin_moves is off. Set that to true, or remove this.")
    for seat in range(setup.players):
        _check_seat({name: setup.by_seat(name)[seat] for name in BY_SEAT}, problems)
    if not (any(setup.by_seat("starting_hand")) or number("turn_draw") or number("pass_draw")):
        problems.add("starting_hand", "nobody would ever hold a card. Raise it, or turn_draw.")
    problems.raise_any()


def _check_seat(own: Mapping[str, int], problems: Problems) -> None:
    if (placed := own["guildhall_pawns"] + own["ward_pawns"]) > own["pawns"]:
        problems.add("pawns", f"set-up places {placed}. Write that many, or lower guildhall_pawns.")
    if own["mayoral_kept"] > own["mayoral_dealt"]:
        problems.add(
            "mayoral_kept", "this is more than are dealt. Lower it, or raise mayoral_dealt."
        )
