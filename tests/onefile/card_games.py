"""Writes small card games in many ways, and works out by brute force what each seat can know.

A game is a fixed list of steps, which the seats take in turn. `worlds` plays every shuffle and
every choice on plain lists, and notes what each seat saw. It shares no code with the library.
"""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from tests.driving import write

# How a card is made from a letter, and how its letter is read.
CARDS = {
    "string": ("'card ' + x", "card[-1]"),
    "number": ("ord(x)", "chr(card)"),
    "tuple": ("('suit', x)", "card[1]"),
    "dict": ("{'name': x, 'points': 1}", "card['name']"),
    "dataclass": ("Loose(x)", "card.name"),
    "frozen": ("Frozen(x)", "card.name"),
    "object": ("Plain(x)", "card.name"),
    "row": ("next(c for c in self.components('cards') if c.name == x)", "card.name"),
}
UNHASHABLE = ("dict", "dataclass", "object")
# What `hidden` names, how the seats' lists are made, and where one of them is.
HANDS = {
    "lists": ("{0}s", "self.{0}s = [[] for _ in seats]", "self.{0}s[seat]"),
    "deques": ("{0}s", "self.{0}s = [deque() for _ in seats]", "self.{0}s[seat]"),
    "dict": ("{0}s", "self.{0}s = {{n: [] for n in seats}}", "self.{0}s[seat]"),
    "counters": ("{0}s", "self.{0}s = [Counter() for _ in seats]", "self.{0}s[seat]"),
    "objects": (
        "players.{0}",
        "self.players = [Player() for _ in seats]",
        "self.players[seat].{0}",
    ),
    "records": (
        "people.{0}",
        "self.people = [{{'hand': [], 'vault': []}} for _ in seats]",
        "self.people[seat]['{0}']",
    ),
}
DECKS = {
    "list": ("self.deck = cards", "self.deck"),
    "deque": ("self.deck = deque(cards)", "self.deck"),
    "nested": ("self.deck = [[], cards]", "self.deck[1]"),
    "dict": ("self.deck = {'main': cards}", "self.deck['main']"),
    "object": ("self.deck = Deck(cards)", "self.deck.cards"),
}
CHOOSING = ("play", "swap", "bury", "give", "tuck", "trash")
STEPS = (*CHOOSING, "draw", "take", "pass", "burn", "peek", "mix", "renew")
GAME = """
from collections import Counter, deque
from dataclasses import dataclass
from evenhand import Game, Hidden, Table

@dataclass
class Loose:
    name: str

@dataclass(frozen=True)
class Frozen:
    name: str

class Plain:
    def __init__(self, name):
        self.name = name

class Deck:
    def __init__(self, cards):
        self.cards = cards

class Player:
    def __init__(self):
        self.hand, self.vault = [], []

def letter(card):
    return {letter}

def cards_in(pile):
    return list(pile.elements() if isinstance(pile, Counter) else pile)

def put(pile, card):
    cards = sorted([*cards_in(pile), card], key=letter)
    pile.clear()
    pile.update(cards) if isinstance(pile, Counter) else pile.extend(cards)

class G(Game):
    player_counts = [{players}]
    actions = {actions}
    tables = [Table("cards", "The cards.", [])]
    hidden = [Hidden("deck", hands={hidden})]

    def hand(self, seat):
        return {hand}

    def vault(self, seat):
        return {vault}

    def pile(self):
        return {deck}

    def layout(self):
        hands = [x(seat) for x in (self.hand, self.vault) for seat in range({players})]
        return [*(sorted(map(letter, cards_in(x))) for x in hands), list(map(letter, self.pile()))]

    def set_up(self):
        seats, cards = range(self.players), []
        for tier in {tiers}:
            own = [{card} for x in tier]
            self.shuffle(own)
            cards += own
        {lay_deck}
        {lay_hands}
        {lay_vaults}
        self.market, self.played, self.step = [self.pile().pop()], [], 0
        for seat in seats:
            put(self.hand(seat), self.pile().pop())

    def legal_actions(self):
        kind = [*{steps}, "end"][self.step]
        cards = sorted(cards_in(self.hand(self.seat)), key=letter)
        return [(kind, {item}) for card in cards] if kind in {choosing} else [kind]

    def apply(self, action):
        kind = action if isinstance(action, str) else action[0]
        hand, deck, left = self.hand(self.seat), self.pile(), (self.seat + 1) % {players}
        if kind in {choosing}:
            card = next(card for card in cards_in(hand) if {item} == action[1])
            hand.subtract([card]) if isinstance(hand, Counter) else hand.remove(card)
        if kind in ("play", "swap"):
            self.played.append(card)
        if kind in ("draw", "swap"):
            put(hand, deck.pop())
        elif kind in ("bury", "give"):
            put(self.vault(self.seat) if kind == "bury" else self.hand(left), card)
        elif kind == "tuck":
            deck.insert(0, card)
        elif kind == "take":
            put(hand, self.market.pop())
            self.market.append(deck.pop())
        elif kind == "pass":
            hands = [self.hand(seat) for seat in range({players})]
            for seat in range({players}):
                {hand} = hands[seat - 1]
        elif kind == "renew":
            for seat in range({players}):
                self.played += sorted(cards_in(self.hand(seat)), key=letter)
                self.hand(seat).clear()
                put(self.hand(seat), deck.pop())
        elif kind == "burn":
            deck.pop()
        elif kind == "peek":
            self.show_to(self.seat, deck, -1)
        elif kind == "mix":
            self.shuffle(deck)
        self.step += 1
        self.finish() if kind == "end" else self.next_seat()
"""


class Design(NamedTuple):
    players: int
    tiers: tuple[str, ...]
    steps: tuple[str, ...]
    card: str
    hands: str
    deck: str


def is_playable(design):
    hands, deck = [1] * design.players, sum(map(len, design.tiers)) - 1 - design.players
    for turn, kind in enumerate(design.steps):
        seat = turn % design.players
        if (kind in CHOOSING and not hands[seat]) or (not deck and kind not in CHOOSING[2:]):
            return False
        hands[seat] += (kind in ("draw", "swap", "take")) - (kind in CHOOSING)
        hands[(seat + 1) % design.players] += kind == "give"
        deck += (kind == "tuck") - (kind in ("draw", "swap", "take", "burn"))
        hands = hands[-1:] + hands[:-1] if kind == "pass" else hands
        if kind == "renew":
            hands, deck = [1] * design.players, deck - design.players
        if deck < 0:
            return False
    return not (design.hands == "counters" and design.card in UNHASHABLE)


def write_design(folder, design):
    (card, letter), (name, lay, hand), (lay_deck, deck) = (
        CARDS[design.card], HANDS[design.hands], DECKS[design.deck],
    )  # fmt: skip
    write(folder / "cards.csv", "\n".join(["name", *sorted({*"".join(design.tiers)})]))
    source = GAME.format(
        players=design.players, actions=[*STEPS, "end"], tiers=design.tiers, steps=design.steps,
        card=card, letter=letter, item="card.name" if design.card == "object" else "card['name']"
        if design.card == "dict" else "card", choosing=CHOOSING,
        hidden=[name.format("hand"), name.format("vault")], hand=hand.format("hand"),
        vault=hand.format("vault"), lay_hands=lay.format("hand"), lay_vaults=lay.format("vault"),
        lay_deck=lay_deck, deck=deck,
    )  # fmt: skip
    return write(folder / "g.py", source)


class World(NamedTuple):
    """`shuffles` has the order that each left, and `picks` the letter of each choice."""

    shuffles: tuple
    picks: tuple
    hands: tuple
    vaults: tuple
    deck: tuple
    market: str
    seen: tuple

    def layout(self):
        return [*map(sorted, (*self.hands, *self.vaults)), list(self.deck)]


def _with(piles, seat, pile):
    return (*piles[:seat], "".join(sorted(pile)), *piles[seat + 1 :])


def _after(world, kind, seat):
    players, hand = len(world.hands), world.hands[seat]
    orders = sorted({*permutations(world.deck)}) if kind == "mix" else [world.deck]
    for pick, deck in (
        (x, y) for x in (sorted({*hand}) if kind in CHOOSING else [""]) for y in orders
    ):
        hands, vaults, market = (
            _with(world.hands, seat, hand.replace(pick, "", 1)),
            world.vaults,
            world.market,
        )
        shuffles = (*world.shuffles, deck) if kind == "mix" else world.shuffles
        public, private = pick * (kind in ("play", "swap")), deck[-1] if kind == "peek" else pick
        if kind in ("draw", "swap", "take"):
            hands = _with(hands, seat, hands[seat] + (market if kind == "take" else deck[-1]))
            market = deck[-1] if kind == "take" else market
        deck = deck[:-1] if kind in ("draw", "swap", "take", "burn") else deck
        deck = (pick, *deck) if kind == "tuck" else deck
        vaults = _with(vaults, seat, vaults[seat] + pick) if kind == "bury" else vaults
        left = (seat + 1) % players
        hands = _with(hands, left, hands[left] + pick) if kind == "give" else hands
        hands = hands[-1:] + hands[:-1] if kind == "pass" else hands
        if kind == "renew":
            public, hands, deck = hands, deck[: -players - 1 : -1], deck[:-players]
        seen = tuple(
            (*own, public, market, hands[n], private * (n == seat))
            for n, own in enumerate(world.seen)
        )
        yield World(shuffles, (*world.picks, pick), hands, vaults, deck, market, seen)


def worlds(design):
    deals = [()]
    for tier in design.tiers:
        deals = [(*deal, order) for deal in deals for order in sorted({*permutations(tier)})]
    found, players = [], design.players
    for deal in deals:
        deck = [card for order in deal for card in order]
        market, hands = deck.pop(), tuple(deck.pop() for _ in range(players))
        seen = tuple((market, hand) for hand in hands)
        found.append(World(deal, (), hands, ("",) * players, tuple(deck), market, seen))
    for turn, kind in enumerate(design.steps):
        found = [new for world in found for new in _after(world, kind, turn % players)]
    return found


def alike_to(seat, every):
    """The worlds, in sets that the seat cannot tell apart."""
    sets = defaultdict(list)
    for world in every:
        sets[world.seen[seat]].append(world)
    return list(sets.values())
