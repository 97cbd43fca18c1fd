"""The words of the log of Guilds of London, and of its cards and tiles."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import SCORE, SeenBy, Terms, Vocabulary, Words

WORDS: Final = Words("Points.")

COINS: Final = WORDS.ledger("coins", "Coin tokens.")
VETOES: Final = WORDS.ledger("vetoes", "Veto tokens.")
MASTERS: Final = WORDS.ledger("masters", "Masters on the board. The item is the tile.")

KEEP: Final = WORDS.action("keep", "Keep one of the Mayoral cards drawn.")
HIRE: Final = WORDS.action("hire", "Play a card to bring a pawn to the Guildhall.")
MOVE: Final = WORDS.action("move", "Play a card to move a pawn to a tile of its suit.")
ABILITY: Final = WORDS.action("ability", "Play a card for its ability.")
COIN_MOVE: Final = WORDS.action("coin_move", "Pay to move a pawn to the tile that is the item.")
VETO: Final = WORDS.action("veto", "Put a Veto token on the tile that is the item.")
NEGOTIATE: Final = WORDS.action("negotiate", "Replace a rival's pawn with a neutral one.")
REWARD: Final = WORDS.action(
    "reward", "Choose the tile on which a reward or an ability acts, or a Master's slot."
)
DISCARD: Final = WORDS.action(
    "discard", "Pay a coin with a card or a Coin token, or shed a card over the hand limit."
)
DONE: Final = WORDS.action("done", "End the turn, pass in a negotiation, or decline an effect.")
CHOOSE: Final = WORDS.choice("choose")

# fmt: off
VOTE: Final = WORDS.note(
    "vote", "The seat won the tile. The amount is the number of players who stood for it.")
DEADLOCK: Final = WORDS.note(
    "deadlock", "A tie left the tile unresolved. The amount is as for a vote.")
PLANTATION_VOTE: Final = WORDS.note(
    "plantation_vote", "A vote on a Plantation, with no seat if tied. The amount is as for a vote.")
BALLOT: Final = WORDS.note(
    "ballot", "The seat's pawns in a vote, after negotiation. The cause says where the tile lies.")
SECOND: Final = WORDS.note(
    "second", "The seat came second in a vote. The item is the token won, or the Plantation.")
STARTING_WARD: Final = WORDS.note(
    "starting_ward", "The seat's starting Ward tile. The amount is the size of its ward.")
DIAGRAM: Final = WORDS.note(
    "diagram", "The diagram of the seat's ward. The amount is its pairs of adjacent tiles.")
TILE: Final = WORDS.note(
    "tile", "A tile was laid in the seat's ward. The amount is the ward's place round the table: "
    "twice its owner's seat, odd for a neutral ward, and -1 in a grid.")
TOKEN: Final = WORDS.note(
    "token", "A second-place token was put on the tile just laid.")
PLANTATION: Final = WORDS.note(
    "plantation", "A side of a Plantation came into play.")
PAWN: Final = WORDS.note(
    "pawn", "The seat's pawn arrived on the tile or Plantation.")
NEUTRAL_PAWN: Final = WORDS.note(
    "neutral_pawn", "The seat took that many neutral pawns from the pool.")
MAYORAL_OFFER: Final = WORDS.note(
    "mayoral_offer", "The seat drew a Mayoral card.")
MAYORAL_CARD: Final = WORDS.note(
    "mayoral_card", "The seat kept a Mayoral card.")
JUMP: Final = WORDS.note(
    "jump", "The board was resolved before the neutral wards came. The amount is rounds skipped.")
# fmt: on

BY_SETUP: Final = WORDS.cause("setup")
BY_GROWTH: Final = WORDS.cause("growth")
BY_TILE: Final = WORDS.cause("tile")
BY_TOKEN: Final = WORDS.cause("token")
BY_PLANTATION: Final = WORDS.cause("plantation")
BY_MAYORAL: Final = WORDS.cause("mayoral")
BY_ADJACENCY: Final = WORDS.cause("adjacent_masters")
# What decided a vote. Adjacent Masters may too.
UNOPPOSED: Final = WORDS.cause("unopposed")
BY_MAJORITY: Final = WORDS.cause("majority")
BY_HOME_TIE: Final = WORDS.cause("home_tie")
TIED: Final = WORDS.cause("tie")
# Where a tile lies, for one who votes on it. It may also be a Plantation.
IN_OWN_WARD: Final = WORDS.cause("own_ward")
IN_RIVAL_WARD: Final = WORDS.cause("rival_ward")
IN_NEUTRAL_WARD: Final = WORDS.cause("neutral_ward")
IN_GRID: Final = WORDS.cause("grid")

LAST_ROUND: Final = WORDS.ending("rounds", "The last round was played.")
BOARD_RESOLVED: Final = WORDS.ending("board_resolved", "No face-up tile was left before then.")

BOXES: Final = ("base", "wards")
SUITS: Final = ("cloth", "food", "metal", "craft", "trade")
SUIT_COUNT: Final = 5
KINDS: Final = ("guild", "special", "ward")

# What any card text can count, pay and wait for. The Masters of each suit come first, and then
# the rest in the order of THINGS.
TERMS: Final = Terms(WORDS, ends=True)
for _thing in (
    *(f"{suit} master|masters" for suit in SUITS), "master|masters", "ward tile|tiles",
    "special building|buildings",
):  # fmt: skip
    TERMS.thing(_thing, "tiles")
for _thing in ("adjacent pair|pairs", "guildhall pawn|pawns", "plantation win|wins"):
    TERMS.thing(_thing)
TERMS.ledger(COINS, "coin token|tokens", pays=True)
TERMS.ledger(VETOES, "veto token|tokens", pays=True)
NEUTRALS_HELD: Final = TERMS.thing("neutral pawn|pawns")
PAWNS_IN_SUPPLY: Final = TERMS.thing("pawn|pawns in [your|their] supply")
PAWNS_ON_TILES: Final = TERMS.thing("pawn|pawns on [a] tile|tiles", "tiles")
FACE_UP_TILES: Final = TERMS.thing("face-up tile|tiles", "tiles")
TERMS.ledger(SCORE, "point|points", pays=True)
TERMS.zone("tile|tiles on the board", "tiles", "tiles")
TERMS.zone("token|tokens on the board", "tokens", "reward_tokens")
TERMS.zone("spent token|tokens", "spent tokens", "reward_tokens")
TERMS.zone("card|cards played", "played", "action_cards")
TERMS.zone("mayoral card|cards", "mayoral cards", "mayoral_cards", SeenBy.OWNER)
TERMS.zones("card|cards", "action_cards", SeenBy.OWNER, "hand")
TERMS.zones("card|cards", "action_cards", SeenBy.ALL, "discards")
TERMS.zones("card|cards", "action_cards", SeenBy.NOBODY, "deck")
TERMS.zones("card|cards", "mayoral_cards", SeenBy.ALL, "mayoral discards")
TERMS.zones("card|cards", "mayoral_cards", SeenBy.NOBODY, "mayoral deck")
TERMS.zones("token|tokens", "reward_tokens", SeenBy.NOBODY, "token stack")
TERMS.zones("tile|tiles", "tiles", SeenBy.NOBODY, "stack", "neutral wards to come")
TERMS.event(HIRE, "hire|hires [a pawn] [with]", "card", "action_cards")
TERMS.event(MOVE, "move|moves [a pawn] [to]", "tile", "tiles")
TERMS.event(ABILITY, "use|uses [an ability] [of]", "card", "action_cards")
TERMS.event(COIN_MOVE, "buy|buys a move [to]", "tile", "tiles")
TERMS.event(TERMS.gain_of(MASTERS), "win|wins", "tile", "tiles")
TURN_START: Final = TERMS.moment("start|starts a|your|their turn")

EFFECTS: Final = Vocabulary("Rewards and abilities", {"suit": SUITS}, terms=TERMS)
GAIN_POINTS: Final[i64] = EFFECTS.phrase("gain {n} point|points", "Scored at once.")
GAIN_COINS: Final[i64] = EFFECTS.phrase("gain {n} coin token|tokens", "Each pays 1 coin.")
GAIN_VETOES: Final[i64] = EFFECTS.phrase("gain {n} veto token|tokens", "Each stops a negotiation.")
HIRE_PAWNS: Final[i64] = EFFECTS.phrase("hire {n} [pawn|pawns]", "From supply to Guildhall.")
DRAW_CARDS: Final[i64] = EFFECTS.phrase("draw {n} [card|cards]", "Action cards.")
DRAW_MAYORAL: Final[i64] = EFFECTS.phrase(
    "draw {n} mayoral card|cards [and keep {n}]", "All are kept, unless it says how many."
)
TAKE_NEUTRALS: Final[i64] = EFFECTS.phrase(
    "take {n} neutral pawn|pawns", "From the pool, while it lasts."
)
# From here to HASTEN, each effect asks the player where it acts.
MOVE_TO_SUIT: Final[i64] = EFFECTS.phrase(
    "move {n} pawn|pawns to {suit}", "Each to a tile of that suit within reach."
)
MOVE_TO_ANY_SUIT: Final[i64] = EFFECTS.phrase(
    "move {n} pawn|pawns to any suit", "Each to a tile within reach."
)
MOVE_TO_ANY_WARD: Final[i64] = EFFECTS.phrase(
    "move {n} pawn|pawns to any ward", "Each to any face-up tile, within reach or not."
)
SEND_PAWNS: Final[i64] = EFFECTS.phrase(
    "send {n} pawn|pawns to a plantation", "From the Guildhall or a face-up tile."
)
SEND_MASTERS: Final[i64] = EFFECTS.phrase(
    "send {n} pawn|pawns or master|masters to a plantation", "From a tile, not from the Guildhall."
)
MOVE_BEADLE: Final[i64] = EFFECTS.phrase("move a|the beadle", "Either one, to any face-up tile.")
HASTEN: Final[i64] = EFFECTS.phrase(
    "resolve a tile", "Any tile's threshold is lower by threshold_reduction for this round."
)

THINGS: Final = (
    "master", "ward tile", "special building", "adjacent pair", "guildhall pawn",
    "plantation win", "coin token", "veto token",
)  # fmt: skip
PER_MASTER: Final = 0
PER_WARD_TILE: Final = 1
PER_SPECIAL: Final = 2
PER_PAIR: Final = 3
PER_GUILDHALL_PAWN: Final = 4
PER_PLANTATION_WIN: Final = 5
PER_COIN: Final = 6
PER_VETO: Final = 7

SCORING: Final = Vocabulary("Mayoral cards", {"suit": SUITS, "thing": THINGS}, terms=TERMS)
SCORE_SUIT: Final[i64] = SCORING.phrase(
    "{n} point|points per {suit} master", "A tile with slots has the suit of its Master's slot."
)
SCORE_SETS: Final[i64] = SCORING.phrase(
    "{n} point|points per set of {n} suits", "Masters of different suits, each in one set only."
)
SCORE_THINGS: Final[i64] = SCORING.phrase(
    "{n} point|points per {thing}", "A tile counts for the player whose Master is on it."
)
SCORE_IDLE_CARDS: Final[i64] = SCORING.phrase(
    "{n} point|points per non-scoring card", "The holder's other Mayoral cards that score 0."
)
SCORE_POINTS: Final[i64] = SCORING.phrase(
    "{n} point|points per {n} points", "Rounded down, and scored last."
)
SCORE_FLAT: Final[i64] = SCORING.phrase("{n} point|points", "Add any condition, count or cap.")
