"""The games of `evenhand play`, as they are stored, and as a study's playtests take them in."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.hashing import fingerprint
from evenhand.portable import patiently
from evenhand.record import Cell, Choices, Playtest, Record
from evenhand.results import Folder
from evenhand.tables.headings import listing
from evenhand.words import counted

PERSON = ""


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


class SavedGame(Struct, kw_only=True):
    """Stored games must keep opening, so a new field needs a default."""

    variant: str
    seats: list[str]
    """The bot in each, or PERSON."""
    deal: int
    seed: int
    rules: str
    """What `rules_of` gave when the last move was made."""
    revision: int = 0
    """It goes up with each change, so that a move sent twice is known."""
    helped: bool = False
    """Whether a move was undone, or a hint given."""
    scores: list[int] = []
    wins: list[float] = []
    """Empty until the game is over."""
    moves: list[SavedMove] = []


def rules_of(record: Record, cell: Cell) -> str:
    """A fingerprint of the game that the cell plays. An upgrade of Evenhand leaves it alone."""
    game = record.game_of(cell.variant)
    own_code = game.own_code if game.file else ""
    return fingerprint(game.name, own_code, cell.rules, record.variant(cell.variant).tables)


def saved_files(folder: Folder, study: str) -> dict[int, Path]:
    """By number, from 1."""
    files = folder.saved_games(study).glob("*.json")
    numbered = {int(f.stem): f for f in files if f.stem.isascii() and f.stem.isdecimal()}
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


def with_saved_games(record: Record, folder: Folder) -> Record:
    """Those that were finished with no help, under the rules that the study has now."""
    tables = {(cell.variant, cell.players): cell for cell in record.cells}
    plays, left_out = [], dict[str, list[str]]()
    for number, file in saved_files(folder, record.name).items():
        if not (saved := read_saved(file)).wins:
            continue
        cell = tables.get((saved.variant, len(saved.seats)))
        if saved.helped:
            reason = "used undo or a hint"
        elif not cell:
            reason = "has a variant or a player count that the study does not play"
        elif saved.rules != rules_of(record, cell):
            reason = "was played with other rules or components"
        else:
            plays.append(_playtest(number, saved, record.game.cooperative))
            continue
        left_out.setdefault(reason, []).append(f"game {number}")
    if not (plays or left_out):
        return record
    reading = f"Read {counted(len(plays), 'game')} of evenhand play as playtests."
    for reason, numbers in left_out.items():
        reading += f" Left out, since each {reason}: {listing(numbers)}."
    readings = [*record.readings, reading]
    return replace(record, playtests=[*record.playtests, *plays], readings=readings)
