"""What one more of a ledger is worth at the start."""

from math import comb

import pytest

from tests.driving import evenhand, query, write

TOSSES = 40
GAME = f"""
    from evenhand import Game, Table, Column

    class G(Game):
        player_counts, actions = [2], ["take", "leave"]
        tables = [Table("cards", "Of no use.", [Column("cost", "number", "Nothing.")])]
        def legal_actions(self):
            return [("take", self.components("cards")[0]), "leave"]
        def apply(self, action):
            self.change("score", 30 + sum(self.roll(2) - 1 for _ in range({TOSSES})))
            self.finish() if self.seat else self.next_seat()
"""


def test_one_more_point_is_worth_what_it_is_though_the_gift_is_large(tmp_path):
    """A point turns a tie into a win and a loss by 1 into a tie. The gift is 8, or nearly two
    standard deviations of the lead."""
    write(tmp_path / "g.py", GAME)
    write(tmp_path / "cards.csv", "name,cost\nDud,1\n")
    study = "game: g.py\ngames: 50\nlineups: {equals: [random]}\n"
    write(tmp_path / "s.yaml", study + "impact: {games: 24000, bot: random}")
    evenhand(tmp_path, "run")
    truth = (comb(2 * TOSSES, TOSSES) + comb(2 * TOSSES, TOSSES - 1)) / 2 / 4**TOSSES
    ((worth,),) = query(tmp_path, "SELECT estimate FROM findings WHERE metric = 'ledger_effect'")
    assert worth == pytest.approx(truth, rel=0.12)
