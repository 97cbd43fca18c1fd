"""The words of the log, the board and the tiles in Oranges and Lemons."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import SCORE, SeenBy, Terms, Vocabulary, Words

WORDS: Final = Words("Victory points.")

GOLD: Final = WORDS.ledger("gold", "Gold.")
LEMONS: Final = WORDS.ledger("lemons", "Lemons, the yellow cubes.")
BRICKS: Final = WORDS.ledger("bricks", "Bricks, the red cubes.")
PANCAKES: Final = WORDS.ledger("pancakes", "Pancakes, the brown cubes.")
PANS: Final = WORDS.ledger("pans", "Pans, the black cubes.")
WORKERS: Final = WORDS.ledger("workers", "Workers in play.")
SHARES_HELD: Final = WORDS.ledger("shares", "Shares in the East India Company.")

PLACE: Final = WORDS.action("place", "Place a worker. The item is the location.")
PASS: Final = WORDS.action("pass", "Leave one worker unplaced.")
BUY: Final = WORDS.action("buy", "Buy a bundle, or one good at Shoreditch. The item is the good.")
SELL: Final = WORDS.action("sell", "Sell at St Katherine's or Shoreditch. The item is the good.")
LEND: Final = WORDS.action("lend", "Make a loan at St Martin's. The item is the loan.")
BELL: Final = WORDS.action("bell", "Place a new or displaced bell. The item is where it goes.")
UPGRADE: Final = WORDS.action("upgrade", "Buy transport at Aldgate. The item is the transport.")
SHARES: Final = WORDS.action("shares", "Buy or sell shares at St Helen's.")
INVEST: Final = WORDS.action("invest", "Take a ship at Old Bailey. The item is the ship.")
CARGO: Final = WORDS.action("cargo", "Take a cargo at Stepney. The item is the cargo.")
RECRUIT: Final = WORDS.action("recruit", "Recruit a worker at St Paul's.")
VOTE: Final = WORDS.action("vote", "Draw at Bow, or keep the drawn tile that is the item.")
REDIRECT: Final = WORDS.action("redirect", "Send a worker to the location that is the item.")
DISCARD: Final = WORDS.action("discard", "Pay or throw away a good, or send a ship back.")
DONE: Final = WORDS.action("done", "Decline an action, stop trading, or do not redirect.")
CHOOSE: Final = WORDS.choice("choose")

OPEN_SPOT: Final = WORDS.note("open_spot", "A spot in this game: its location and position.")
SPOT: Final = WORDS.note("spot", "A worker was placed or redirected: the location and position.")
DECLINED: Final = WORDS.note("declined", "A worker did not act: the location, position and why.")
BELL_PLACED: Final = WORDS.note("bell_placed", "A bell arrived: the location and its level.")
BELL_DISPLACED: Final = WORDS.note("bell_displaced", "A bell left: the location and its level.")
BELL_USED: Final = WORDS.note("bell_used", "A location's bell gave or saved its owner the amount.")
DOCKED: Final = WORDS.note("docked", "A ship was revealed. The amount is the new share price.")
DISPLAYED: Final = WORDS.note("displayed", "A cargo came on display. The amount is its points.")
SHIPS_CHANGED: Final = WORDS.note("ships_changed", "The bag was changed, and holds the amount.")
VOTES: Final = WORDS.note("votes", "A vote tile was kept. The amount is its votes.")

BY_SETUP: Final = WORDS.cause("setup")
BY_REWARD: Final = WORDS.cause("reward")
BY_BELL_POWER: Final = WORDS.cause("bell_power")
BY_DISPLACEMENT: Final = WORDS.cause("displacement")
BY_OLD_BAILEY: Final = WORDS.cause("old_bailey")
BY_REFILL: Final = WORDS.cause("refill")
BY_SHIP_INCOME: Final = WORDS.cause("ship_income")
BY_INTEREST: Final = WORDS.cause("interest")
BY_TRANSPORT: Final = WORDS.cause("transport")
BY_OVERFLOW: Final = WORDS.cause("overflow")
BY_FINAL_SALE: Final = WORDS.cause("final_sale")
BY_BELLS: Final = WORDS.cause("bells")
BY_LOANS: Final = WORDS.cause("loans")
BY_TRANSACTIONS: Final = WORDS.cause("transactions")
BY_ELECTION: Final = WORDS.cause("election")
BY_GOLD: Final = WORDS.cause("gold")
# Why a worker declines.
BY_CHOICE: Final = WORDS.cause("choice")
NO_GOLD: Final = WORDS.cause("no_gold")
NO_GOODS: Final = WORDS.cause("no_goods")
NO_TRANSPORT: Final = WORDS.cause("no_transport")
NO_STORAGE: Final = WORDS.cause("no_storage")
WRONG_LEVEL: Final = WORDS.cause("wrong_level")
NONE_LEFT: Final = WORDS.cause("none_left")

LAST_ROUND: Final = WORDS.ending("rounds", "The last round was played.")

# The book numbers the locations from 1, and this list from 0.
LOCATIONS: Final = (
    "St Clement's", "St Margaret's", "St Giles", "St Martin's", "St Peter's", "Whitechapel",
    "St Katherine's", "St John's", "St Anne's", "Aldgate", "St Helen's", "Old Bailey",
    "Shoreditch", "Stepney", "St Paul's", "Bow",
)  # fmt: skip
ST_CLEMENTS: Final = 0
ST_MARGARETS: Final = 1
ST_GILES: Final = 2
ST_MARTINS: Final = 3
ST_PETERS: Final = 4
WHITECHAPEL: Final = 5
ST_KATHERINES: Final = 6
ST_JOHNS: Final = 7
ST_ANNES: Final = 8
ALDGATE: Final = 9
ST_HELENS: Final = 10
OLD_BAILEY: Final = 11
SHOREDITCH: Final = 12
STEPNEY: Final = 13
ST_PAULS: Final = 14
BOW: Final = 15
LOCATION_COUNT: Final = 16

# A good's ledger is LEMONS plus its place here.
GOODS: Final = ("lemons", "bricks", "pancakes", "pans")
GOOD_COUNT: Final = 4
LEVELS: Final = ("I", "II", "III")
TOP_LEVEL: Final = 3
TRANSPORTS: Final = ("handcart", "horse and cart", "ship")
SHIP_CLASSES: Final = ("I", "II", "IIIa")
CLASS_I: Final = 0
CLASS_II: Final = 1

GOOD_WORDS: Final = ("lemon|lemons", "brick|bricks", "pancake|pancakes", "pan|pans")

# In the order of their ledgers.
REWARDS: Final = ("point|points", "gold", *GOOD_WORDS)

# What any text can count, pay and wait for.
TERMS: Final = Terms(WORDS, ends=True)
for _ledger, _reward in enumerate(REWARDS, SCORE):
    TERMS.ledger(_ledger, _reward, pays=True)
ALL_GOODS: Final = TERMS.thing("good|goods")
LOANS_MADE: Final = TERMS.thing("loan|loans")
BELLS_PLACED: Final = TERMS.thing("bell|bells")
WAREHOUSES: Final = TERMS.thing("warehouse|warehouses")
TRANSACTIONS: Final = TERMS.thing("transaction|transactions")
TERMS.zone("ship|ships", "ships", "ships")
TERMS.zone("ship|ships in the bag", "ships in the bag", "ships")
TERMS.zone("ship|ships at|in the docks", "docks", "ships")
TERMS.zone("ship|ships set aside", "ships set aside", "ships")
TERMS.zone("cargo|cargoes on display", "cargoes", "cargoes")
TERMS.zone("cargo|cargoes gone", "cargoes gone", "cargoes")
TERMS.zone("cargo|cargoes in the stack", "cargo stack", "cargoes", SeenBy.NOBODY)
TERMS.zone("vote tile|tiles", "own vote tiles", "vote_tiles", SeenBy.OWNER)
TERMS.zone("vote tile|tiles in the stack", "vote stack", "vote_tiles", SeenBy.NOBODY)
TERMS.event(PLACE, "place|places a worker", "spot", "spots")
TERMS.event(BUY, "buy|buys", "good|goods", "market")
TERMS.event(SELL, "sell|sells", "good|goods", "market")
TERMS.event(LEND, "make|makes a loan")
TERMS.event(BELL, "place|places a bell", "spot", "spots")
TERMS.event(SHARES, "buy|buys or sell|sells shares")
TERMS.event(INVEST, "invest|invests [in]", "ship", "ships")
TERMS.event(CARGO, "ship|ships|take|takes", "cargo", "cargoes")
TERMS.event(RECRUIT, "recruit|recruits a worker")

OFFERS: Final = Vocabulary(
    "Offers", {"good": GOOD_WORDS, "reward": REWARDS, "transport": TRANSPORTS}, terms=TERMS
)
BUNDLE: Final[i64] = OFFERS.phrase(
    "buy {n} {good} for {n} [gold]", "At St Clement's, St Giles, St Peter's or St Anne's."
)
REWARD: Final[i64] = OFFERS.phrase("gain {n} {reward}", "At St Margaret's or St John's.")
LOAN: Final[i64] = OFFERS.phrase(
    "lend [at level {n}]", "At St Martin's. With no level, it is the player's next."
)
NEW_BELL: Final[i64] = OFFERS.phrase(
    "place a bell [of level {n}]", "At Whitechapel. With no level, it is the player's next."
)
SALE: Final[i64] = OFFERS.phrase("sell {good} at {n} [gold] [each]", "At St Katherine's.")
BLUE_SPOT: Final[i64] = OFFERS.phrase("return to blue", "At St John's, on one spot at most.")
TRANSPORT: Final[i64] = OFFERS.phrase(
    "upgrade [to {transport}]", "At Aldgate. With no transport named, it is the player's next."
)
SHARE_DEAL: Final[i64] = OFFERS.phrase("buy or sell shares", "At St Helen's.")
SHIP: Final[i64] = OFFERS.phrase("invest in a ship", "At Old Bailey.")
MARKET: Final[i64] = OFFERS.phrase("trade at the market", "At Shoreditch.")
CARGO_TILE: Final[i64] = OFFERS.phrase("take a cargo", "At Stepney.")
NEW_WORKER: Final[i64] = OFFERS.phrase("recruit a worker", "At St Paul's.")
VOTE_TILE: Final[i64] = OFFERS.phrase("draw a vote tile", "At Bow.")

TIMES: Final = Vocabulary("When a ship pays")
ONCE: Final[i64] = TIMES.phrase("once", "When the ship is taken.")
EACH_TURN: Final[i64] = TIMES.phrase("each turn|round", "At every turn end from then on.")

SHIP_REWARDS: Final = Vocabulary("Ship rewards", {"freight": REWARDS}, TIMES, TERMS)
GAIN_FREIGHT: Final[i64] = SHIP_REWARDS.phrase(
    "gain {n} {freight}", "Goods beyond the player's storage last until turn end."
)
