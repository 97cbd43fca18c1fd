"""A small game's source, with room for a designer's habits."""

import textwrap

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.play import Batch
from evenhand.games import open_game
from tests.driving import write

GAME = """
from evenhand import Game, Hidden
{top}
class G(Game):
    actions = ["a", "b"]
    ledgers = ["floors"]
    {members}

    def set_up(self):
        self.turns = 0
        {set_up}

    def legal_actions(self):
        return {legal}

    def apply(self, action):
        {apply}
        self.turns += 1
        if {ends}:
            self.finish()
        self.next_seat()
"""
USUAL = {"top": "", "members": "", "set_up": "", "apply": ""}


def write_game(folder, legal='["a", "b"]', ends="self.turns >= 6", **parts):
    parts["top"] = textwrap.dedent(parts.get("top", ""))
    return write(folder / "g.py", GAME.format(legal=legal, ends=ends, **USUAL | parts))


def play(path, *bots, seed=1):
    """The end of one game, and the decisions that it took."""
    box = open_game(str(path))
    batch = Batch(game := box.ruleset(box.setup(2)))
    return batch.play(seed, [make_bot(box, game, BotSpec(str(b))) for b in bots]), batch.decisions[
        0
    ]
