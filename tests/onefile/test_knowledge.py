"""What a seat knows, against brute force, in small games that are written in many ways."""

import random
from collections import Counter
from functools import reduce
from operator import and_

import pytest

from evenhand.bots.observation import Observer
from evenhand.engine.streams import Stream
from evenhand.games import open_game
from evenhand.loading import importer
from evenhand.play.move_log import MoveLog
from evenhand.tabletop.stepwise import Stepwise
from evenhand.workflow.leaks import check_leaks
from evenhand.workflow.open_decks import shuffled_and_open
from tests.onefile import card_games as games

TIERS = [("ABCDEF",), ("AABBCCD",), ("AAABBBC",), ("ABC", "DEFG"), ("AAB", "BBCD")]
DESIGNS = 120


def design_of(seed):
    """The first seeds go through each way of holding a card, in each kind of container."""
    luck, cards, hands = random.Random(seed), list(games.CARDS), list(games.HANDS)
    card, held = cards[seed % len(cards)], hands[seed // len(cards) % len(hands)]
    held = "lists" if held == "counters" and card in games.UNHASHABLE else held
    while True:
        steps = tuple(luck.choices(games.STEPS, k=luck.randint(2, 6)))
        deck = luck.choice(list(games.DECKS))
        design = games.Design(2 + seed % 3, luck.choice(TIERS), steps, card, held, deck)
        if games.is_playable(design) and steps.count("mix") < 2:
            return design


class Dealer:
    """Makes each shuffle come out as it did in one world."""

    def __init__(self, world, letter):
        self.orders, self.letter = list(world.shuffles), letter

    def shuffled(self, position, pile, order):
        free, letters = list(order), [self.letter(card) for card in pile]
        for place, wanted in enumerate(self.orders.pop(0)):
            order[place] = free.pop([letters[n] for n in free].index(wanted))


def played(game, ruleset, world, seat):
    """The world in the real game, and all that a person in the seat has been shown."""
    letter = ruleset.author.layout.__globals__["letter"]
    dealer, names = Dealer(world, letter), ["a seat"] * ruleset.players
    ruleset.start(0)
    table = Stepwise(game, ruleset, None, 0, names)
    ruleset.meddler = dealer
    table.state, ruleset.meddler = ruleset.start(0, table._log), None
    log, state = MoveLog(table, [seat], True), table.state
    for pick in world.picks:
        own = sorted({*state.position.layout()[state.seat]})
        legal = state.legal_actions()
        cards = state.position.layout()[state.seat]
        ruleset.meddler = dealer if state.position.legal_actions() == ["mix"] else None
        log.apply(legal[(own if len(legal) == len(own) else cards).index(pick) if pick else 0])
        ruleset.meddler = None
    assert state.position.layout() == world.layout()
    return state, log.entries[seat]


def given(observer, state, seat):
    """To a designer's bot, and to a network. A hand's own order is the seat's to know."""
    twin = state.clone()
    twin.seat = seat
    observer.look(twin, twin.seat)
    names, entries = observer.position.names, observer.position.entries
    features = {names[x & 0xFFFFFFFF]: x >> 32 for x in entries[: observer.position.count]}
    zones = [(x.name, x.owner, sorted(map(str, x.pieces))) for x in state.zones_seen_by(seat)]
    return features, zones, state.facts(seat)


def always_in(layouts, place):
    """The last place is the deck, in which order counts."""
    piles = (enumerate(x[place]) if place == len(x) - 1 else x[place] for x in layouts)
    return reduce(and_, map(Counter, piles))


@pytest.mark.parametrize("seed", range(DESIGNS))
def test_a_seat_knows_what_it_was_shown_and_no_more(tmp_path, seed):
    design, luck = design_of(seed), random.Random(seed)
    importer.forget_loaded_files()
    game = open_game(str(games.write_design(tmp_path, design)))
    ruleset = game.ruleset(game.setup(design.players))
    shuffled_and_open(ruleset)
    check_leaks(ruleset, 0)
    every, observer = games.worlds(design), Observer(ruleset)
    for seat in range(design.players):
        sets = games.alike_to(seat, every)
        for alike in luck.sample(sets, min(len(sets), 3)):
            ends = [played(game, ruleset, x, seat) for x in luck.sample(alike, min(len(alike), 5))]
            first, *others = ((given(observer, state, seat), told) for state, told in ends)
            assert others == [first] * len(others), design

            layouts = [world.layout() for world in alike]
            guesses = [
                ends[n % len(ends)][0].sample(seat, Stream(n, "guess")).position.layout()
                for n in range(100)
            ]
            for place in range(len(layouts[0])):
                sure, kept = (always_in(own, place) for own in (layouts, guesses))
                assert kept <= sure, f"It knows too much. {design}"
                assert sure <= kept, f"It forgot. {design}"
