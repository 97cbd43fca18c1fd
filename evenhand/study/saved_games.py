"""The games of `evenhand play`, as they are stored, and as a study's playtests take them in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.hashing import fingerprint
from evenhand.portable import patiently
from evenhand.record import Cell, Choices, Playtest, Record
from evenhand.results import Folder, study_folder
from evenhand.study.code import game_in
from evenhand.study.first_saved_games import first_codes_of
from evenhand.tables.headings import listing
from evenhand.words import counted

PERSON = ""
HELPED, CARRIED_OVER = "used undo or a hint", "was carried over from earlier rules"
NOT_STUDIED = "has a variant or a player count that the study does not play"
OTHER_RULES = "was played with other rules or components"


class SavedMove(Struct, frozen=True, omit_defaults=True):
    """An action is known by its words, and if several have the same, by its place among those."""

    seat: int
    words: str
    place: int = 0
    # For a person's choice: its kind, the kinds on offer, and what `standard` would have done.
    kind: str = ""
    offered: list[str] = []
    bots_kind: str = ""
    agreed: bool = False
    is_a_step: bool = False
    """Whether it left the same person to decide, and showed them nothing new."""


class SavedGame(Struct, kw_only=True):
    """Stored games must keep opening, so a new field needs a default."""

    variant: str
    seats: list[str]
    """The bot in each, or PERSON."""
    deal: int
    seed: int
    rules: str
    """What `rules_of` gave for the rules that it is played under."""
    game: str = ""
    """The game's name. A file without it is from before rules were kept."""
    begun: datetime | None = None
    carried_over: bool = False
    """Whether its first moves were made under other rules."""
    standing: list[int] = []
    """The scores after its last move."""
    revision: int = 0
    """It goes up with each change, so that a move sent twice is known."""
    helped: bool = False
    """Whether a move was undone, or a hint given."""
    scores: list[int] = []
    wins: list[float] = []
    """Empty until the game is over."""
    moves: list[SavedMove] = []


def rules_of(record: Record, cell: Cell, own_code: str = "") -> str:
    """A fingerprint of the game that the cell plays. An upgrade of Evenhand leaves it alone."""
    game = record.game_of(cell.variant)
    own_code = (own_code or game.own_code) if game.file else ""
    return fingerprint(game.name, own_code, cell.rules, record.variant(cell.variant).tables)


def has_the_rules(saved: SavedGame, record: Record, cell: Cell, folder: Folder) -> bool:
    """Whether it is played under those of the cell."""
    if saved.game:
        return saved.rules == rules_of(record, cell)
    game = game_in(record, cell.variant, study_folder(record, folder.root))
    return any(saved.rules == rules_of(record, cell, code) for code in first_codes_of(game))


def why_no_playtest(saved: SavedGame, record: Record, folder: Folder) -> str:
    """Nothing, if it is one once it is finished."""
    if saved.helped or saved.carried_over:
        return HELPED if saved.helped else CARRIED_OVER
    for cell in record.cells:
        if (cell.variant, cell.players) == (saved.variant, len(saved.seats)):
            return "" if has_the_rules(saved, record, cell, folder) else OTHER_RULES
    return NOT_STUDIED


def saved_files(*homes: Path) -> dict[int, Path]:
    """By number, from 1. A game whose number is taken, in an earlier folder, gets the next free."""
    files = [
        (int(file.stem), file)
        for home in homes
        for file in sorted(home.glob("*.json"))
        if file.stem.isascii() and file.stem.isdecimal()
    ]
    numbered = dict(reversed(files))
    free = (number for number in count(1) if number not in numbered)
    for number, file in files:
        if numbered[number] != file:
            numbered[next(free)] = file
    return dict(sorted(numbered.items()))


def read_saved(file: Path) -> SavedGame:
    try:
        saved = msgspec.json.decode(patiently(file.read_bytes), type=SavedGame)
        if PERSON in saved.seats and len(saved.scores) == len(saved.wins) in (0, len(saved.seats)):
            return saved
        reason = "its seats and its result do not agree"
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        reason = str(error)
    raise InputError(f"is no saved game ({reason}). Mend it, or move it elsewhere.", at=file)


def _playtest(number: int, saved: SavedGame, is_cooperative: bool) -> Playtest:
    decisions = [move for move in saved.moves if move.kind]
    among_kinds = [move for move in decisions if move.offered[1:]]
    offered = Counter(kind for move in among_kinds for kind in move.offered)
    people, bot = (Counter(getattr(m, key) for m in among_kinds) for key in ("kind", "bots_kind"))
    return Playtest(
        f"play {number}",
        saved.variant,
        list(map(float, saved.scores)),
        saved.wins,
        won=bool(saved.wins[0]) if is_cooperative else None,
        bots=saved.seats,
        decisions=len(decisions),
        agreed=sum(move.agreed for move in decisions),
        choices={kind: Choices(n, people[kind], bot[kind]) for kind, n in offered.items()},
    )


def with_saved_games(record: Record, folder: Folder, homes: Sequence[Path]) -> Record:
    """Those that were finished with no help, under the rules that the study has now."""
    plays, left_out = [], dict[str, list[str]]()
    for number, file in saved_files(*homes).items():
        if not (saved := read_saved(file)).wins:
            continue
        if reason := why_no_playtest(saved, record, folder):
            left_out.setdefault(reason, []).append(f"game {number}")
        else:
            plays.append(_playtest(number, saved, record.game.cooperative))
    if not (plays or left_out):
        return record
    reading = f"Read {counted(len(plays), 'game')} of evenhand play as playtests."
    for reason, numbers in left_out.items():
        reading += f" Left out, since each {reason}: {listing(numbers)}."
    readings = [*record.readings, reading]
    return replace(record, playtests=[*record.playtests, *plays], readings=readings)
