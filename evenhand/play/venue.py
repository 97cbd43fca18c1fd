"""A study, opened for people to play: its tables, its bots and its saved games."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from evenhand.bots.roster import LEARNED, STANDARD, styles
from evenhand.engine.factions import seed_of
from evenhand.errors import InputError, unknown
from evenhand.games import LoadedGame
from evenhand.history import read_history
from evenhand.loading import importer
from evenhand.portable import for_shell
from evenhand.record import MOST_GAMES_IN_CELL, BotRecord, Record
from evenhand.results import Folder, study_folder, write_json
from evenhand.study.code import game_in
from evenhand.study.reader import read_study
from evenhand.study.saved_games import (
    PERSON,
    SavedGame,
    has_the_rules,
    saved_files,
    why_no_playtest,
)
from evenhand.workflow.kept_rules import as_it_was_played, keep_first_rules, keep_rules
from evenhand.workflow.networks import network_file, seated
from evenhand.workflow.planning import placed
from evenhand.workflow.renamed import homes_of_saved_games, note_origin
from evenhand.workflow.seating import Seating, any_cell

RANDOM_DEALS = 1_000_000


class Venue:
    """It trains nothing. The bots play by the network of the study's last run, if it has one."""

    def __init__(self, study: Path, results: Path) -> None:
        self.study, self.folder = study, Folder(results)
        self.folder.check_format()
        self.record = self._read()
        self.homes = homes_of_saved_games(self.record, study, self.folder)
        keep_first_rules(self.record, self.folder, self.homes.folders)

    def read_again(self) -> None:
        importer.forget_loaded_files()
        self.record = self._read()

    def _read(self) -> Record:
        record = placed(read_study(self.study), str(self.study.parent.resolve()))
        others = {
            name: BotRecord(name=name, bot=name, meaning=style.meaning)
            for name, style in styles(self._game(record, record.variants[0].name)).items()
            if name not in record.bots
        }
        record = replace(record, bots=record.bots | others, experiments=[])
        stored = self.folder.records().get(record.name)
        last = stored.learnt if stored else None
        own = last.name if last and not last.is_shipped else ""
        for name in (own, record.learning.ready if record.learning else ""):
            file = network_file(record, self.folder, name)
            if file and (history := read_history(file)) and history.game == record.game.name:
                return replace(seated(record, name, history), learnt=replace(history, name=name))
        return replace(record, bots={n: b for n, b in record.bots.items() if b.bot != LEARNED})

    def _game(self, record: Record, variant: str) -> LoadedGame:
        return game_in(record, variant, study_folder(record, self.folder.root))

    def studied(self, variant: str) -> list[int]:
        return [cell.players for cell in self.record.cells if cell.variant == variant]

    def counts(self, variant: str) -> list[int]:
        """Those that the study plays come first."""
        every = self._game(self.record, variant).players
        return list(dict.fromkeys([*self.studied(variant), *every]))

    def why_no_playtest(self, saved: SavedGame) -> str:
        """A finished game is judged as the next run will judge it, by the files as they are now."""
        if saved.wins:
            with suppress(InputError):
                self.read_again()
        return why_no_playtest(saved, self.record, self.folder)

    def verdict(self, seats: Sequence[str], left_out: str) -> str:
        if left_out:
            return f"This game is no playtest, since it {left_out}."
        use = "how its people's choices differ from the standard bot's"
        if set(seats) == {PERSON}:
            use += ", and sets its scores beside the simulated ones"
        else:
            use += ". Its scores are not compared with the simulated ones, since a bot has a seat"
        run = f"evenhand run {for_shell(str(self.study))}"
        return f"This game counts as a playtest. After the next `{run}`, the report shows {use}."

    def _bots(self, seats: Sequence[str]) -> list[str]:
        for bot in (bot for bot in seats if bot != PERSON and bot not in self.record.bots):
            raise unknown("bot", bot, self.record.bots)
        return [bot or STANDARD for bot in seats]

    def seating(self, variant: str, seats: Sequence[str]) -> Seating:
        cell = any_cell(self.record, variant, len(seats), self.folder.root)
        return Seating(self.record, replace(cell, bots=self._bots(seats)), self.folder.root)

    def reopen(self, saved: SavedGame) -> tuple[Seating, bool]:
        """Under the rules that it was played by. Also whether those are today's."""
        seats = [STANDARD if saved.wins else bot for bot in saved.seats]  # No bot is asked again.
        with suppress(InputError):
            today = self.seating(saved.variant, seats)
            if has_the_rules(saved, self.record, today.cell, self.folder):
                return today, True
        return as_it_was_played(saved, self.record, self._bots(seats), self.folder), False

    def files(self) -> dict[int, Path]:
        return saved_files(*self.homes.folders)

    def new_game(self, variant: str, seats: Sequence[str], deal: int | None) -> int:
        """Returns its number. A deal is the same as that of its number in the study's games."""
        if PERSON not in seats:
            raise InputError("Every seat has a bot. Give one of them to a person.")
        if deal is not None and not 0 <= deal < MOST_GAMES_IN_CELL:
            raise InputError(f"A deal is a whole number from 0 to {MOST_GAMES_IN_CELL - 1:,}.")
        seating = self.seating(variant, seats)
        deal = secrets.randbelow(RANDOM_DEALS) if deal is None else deal
        saved = SavedGame(
            variant=variant,
            seats=list(seats),
            deal=deal,
            seed=seed_of(self.record.seed, deal, bool(seating.loaded.factions)),
            rules=keep_rules(seating),
            game=seating.loaded.name,
            begun=datetime.now().astimezone(),
        )
        note_origin(self.folder, self.study)
        number = max(self.files(), default=0) + 1
        write_json(self.folder.saved_games(self.record.name) / f"{number}.json", saved)
        return number
