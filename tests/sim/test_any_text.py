"""Whatever text the parser accepts, the shipped games keep the engine's laws."""

import random
from contextlib import suppress

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.components import Row
from evenhand.engine.conformance import check_fair_play, check_game
from evenhand.engine.matching import parts_of
from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.lab import game_names

TRIES = 25


def text_columns(game):
    columns = ((table, column) for table in game.tables for column in table.columns)
    return [pair for pair in columns if pair[1].vocabulary and pair[1].vocabulary.terms]


def spelt(pattern, lists, luck):
    def word(part):
        if part == "{n}":
            return str(luck.randint(1, 3))
        if part.startswith("{"):
            return spelt(luck.choice(lists[part[1:-1]]), lists, luck)
        return "" if part.startswith("[") else part.split("|")[0]

    return " ".join(filter(None, map(word, parts_of(pattern))))


def any_text(vocabulary, luck):
    terms = vocabulary.terms

    def one(patterns, lists=None):
        return spelt(luck.choice([*patterns]), lists or {}, luck)

    def thing(things=terms.things):
        return one(thing.pattern for thing in things)

    def option(words):
        text = one((phrase.shown for phrase in words.phrases), words.lists)
        if luck.random() < 0.2:
            prices = [thing for thing in terms.things if thing.ledger in terms.prices]
            text = f"pay 1 {thing(prices)} to {text}"
        return text + luck.choice(["", "", f" per {thing()} up to 4"])

    head, words = "", vocabulary
    if luck.random() < 0.4:
        who = luck.choice(["you", "another player", "any player"])
        head, words = f"when {who} {one(e.pattern for e in terms.events)}: ", vocabulary.then
    elif triggers := vocabulary.triggers:
        head = one((phrase.shown for phrase in triggers.phrases), triggers.lists) + ": "
    condition = luck.choice(["", "", f"if you have no {thing()}, ", f"if you have 2 {thing()}, "])
    return head + condition + " or ".join(option(words) for _ in range(luck.choice([1, 1, 2])))


def rewritten(game, players, luck):
    """Of the cells that it tries to rewrite, the game may refuse some."""
    tables, ruleset = dict(game.setup(players).tables), None
    for table, column in luck.choices(text_columns(game), k=TRIES):
        rows = list(tables[table.name])
        row = rows[place := luck.randrange(len(rows))]
        cells = {**row.cells, column.name: any_text(column.vocabulary, luck)}
        rows[place] = Row(table, cells, row.place)
        with suppress(InputError):
            ruleset = game.ruleset(game.setup(players, {}, {**tables, table.name: rows}))
            tables[table.name] = rows
    return ruleset


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 30))]
)
@pytest.mark.parametrize("name", game_names())
def test_the_laws_hold_whatever_the_cards_say(name, seed):
    game, luck = open_game(name), random.Random(seed)
    players = luck.choice(game.players)
    ruleset = rewritten(game, players, luck)
    assert ruleset.texts.clauses
    for bot in ("random", "standard"):
        bots = [make_bot(game, ruleset, BotSpec(bot)) for _ in range(players)]
        assert check_game(ruleset, bots, seed).over
    check_fair_play(ruleset, lambda: make_bot(game, ruleset, BotSpec("standard")), seed)


@pytest.mark.parametrize("name", game_names())
def test_a_zone_that_text_names_is_there(name):
    game = open_game(name)
    zones = {zone.name for zone in game.ruleset(game.setup(game.players[-1])).start(1).zones}
    things = text_columns(game)[0][1].vocabulary.terms.things
    assert set() < {thing.zone for thing in things if thing.zone} <= zones
