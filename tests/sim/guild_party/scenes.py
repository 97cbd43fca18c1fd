"""Small games of Guild Party, laid out by hand."""

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine import details
from evenhand.engine.actions import item_of, kind_of
from evenhand.engine.log import NO_SEAT, Log
from evenhand.engine.transcript import events
from evenhand.games import open_game
from sim.guild_party import position as p
from sim.guild_party import words as w
from sim.guild_party.position import Phase
from tests.driving import rows_of

GAME = open_game("guild_party")
KINDS = list(w.WORDS.actions)
IMPOSSIBLE = {"str": 100}
FILLER = {"name": "Filler", "count": 40, "class": "rogue", "cost": 1}
QUIET_TRACK = ["none"] * 12 + ["lose the game"]


def rows(table, records):
    columns = [column.name for column in GAME.table(table).columns]
    grid = [columns, *([str(record.get(name, "")) for name in columns] for record in records)]
    return rows_of(GAME.table(table), grid)


def adventurer(name, **cells):
    return {"name": name, "count": 3, "class": "warrior", "cost": 1, **cells}


def quest(name, **cells):
    return {"name": name, "rarity": "common", **cells}


def track(steps):
    records = [{"difficulty": 5, "step": n, "effect": text} for n, text in enumerate(steps, 1)]
    return rows("spawn_tracks", records)


def make(players=1, tables=None, **rules):
    return GAME.ruleset(GAME.setup(players, rules, tables))


def bots(game, name="standard", **spec):
    return [make_bot(GAME, game, BotSpec(name, **spec)) for _ in range(game.players)]


class Scene:
    """A game in round 1 with empty hands, like Guild Masters, and a track that spawns nothing.

    All the quests given are in play, and so is one that nobody can complete, unless `winnable`.
    """

    def __init__(self, players=1, cards=(), quests=(), master=None, winnable=False, **rules):
        quests = [*quests] if winnable else [*quests, quest("Mountain", **IMPOSSIBLE)]
        masters = [{"name": f"Master {n}", "class": "mage", **(master or {})} for n in range(6)]
        tables = {
            "adventurers": rows("adventurers", [*cards, FILLER]),
            "guild_masters": rows("guild_masters", masters),
            "quests": rows("quests", quests),
            "spawn_tracks": track(QUIET_TRACK),
        }
        deal = {"starting_commons": len(quests), "starting_rares": 0, "starting_legendaries": 0}
        self.game = make(
            players, tables, **{"starting_hand": 0, "starting_silver": 4, **deal, **rules}
        )
        self.log = Log()
        self.state = self.game.start(1, self.log)

    def _take(self, name):
        card = next(card for card in self.game.box.adventurers if card.name == name)
        assert self.state.decks[p.ADVENTURER_DECK].cards.remove(card.number)
        return card

    def hold(self, *names, seat=0):
        for name in names:
            self.state.guilds[seat].hand.add_in_order(self._take(name).number)
        return self

    def hire(self, *names, seat=0):
        for name in names:
            self.state.guilds[seat].admit(self._take(name))
        return self

    def offers(self):
        """The legal actions, by the words that `play` takes."""
        items = list(self.game.items)
        found = {}
        for action in self.state.legal_actions():
            words = f"{KINDS[kind_of(action)]} {items[item_of(action)]}".strip()
            if self.state.phase is Phase.GIVING_LOOT:
                words = f"loot to {details(action)[1]}"
            found.setdefault(words, action)
        return found

    def play(self, *moves):
        for move in moves:
            self.state.apply(self.offers()[move])
        return self

    def to_quests(self):
        while self.state.phase is Phase.CHOOSING_ACTION:
            self.play("done")
        return self

    def next_round(self):
        """Nobody does anything more this round."""
        number = self.state.round
        while self.state.round == number and not self.state.over:
            self.state.apply(self.state.legal_actions()[-1])
        return self

    def master(self, seat=0):
        return self.state.guilds[seat].pieces[0]

    def lead(self, name, *members):
        """The player to move takes on a quest, and sends the first Guild Master and these."""
        return self.play(f"quest {name}").join(*members)

    def join(self, *members):
        names = [self.master(self.state.seat).card.name, *members]
        return self.play(*[f"quest {name}" for name in names], "done")

    def silver(self, seat=0):
        return self.state.total(seat, w.SILVER)

    def hand(self, seat=0):
        return self.state.view(seat)["hands"][seat]

    def board(self):
        names = self.state.view(0)["quests"]
        assert len(names) == self.state.total(NO_SEAT, w.QUESTS)
        return set(names) - {"Mountain"}

    def rows(self, kind):
        return [row for row in events(self.game, self.log) if row.kind == kind]
