"""Pig as a plug-in, for `evenhand bench` to set against OpenSpiel's, which has these rules too."""

from typing import Final

from evenhand import Game

TARGET: Final = 100


class Pig(Game):
    actions = ("roll", "hold")
    ledgers = ("pot",)
    compiled = True

    def legal_actions(self) -> list[str]:
        return ["hold"] if self.total("score") + self.total("pot") >= TARGET else ["roll", "hold"]

    def apply(self, action: str) -> None:
        if action == "roll" and (die := self.roll(6)) > 1:
            self.change("pot", die, cause="roll")
            return
        pot = self.total("pot")
        self.change("pot", -pot, cause=action)
        if action == "hold":
            self.change("score", pot, cause="hold")
        if self.total("score") >= TARGET:
            self.finish("target")
        else:
            self.next_seat()
