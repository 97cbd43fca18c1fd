"""What the headings of a log of plays mean, and what its cells may hold."""

from __future__ import annotations

import re
from collections.abc import Callable

from evenhand.engine import cells
from evenhand.engine.cells import slug
from evenhand.errors import Problems
from evenhand.tables.headings import HeadedSheet, Synonyms, headings_among
from evenhand.tables.sheets import Source

MOST_PLAYERS = 12
WON, LOST, TIED, UNKNOWN = "won", "lost", "tied", "unknown"
MARKS = {
    WON: cells.YES | {"*", "w", "win", "won", "winner", "victory", "success"},
    LOST: cells.NO | {"l", "loss", "lost", "lose", "loser", "defeat", "fail", "failed", "failure"},
    TIED: {"tie", "tied", "draw", "drawn", "0.5", "0,5", "½"},
    UNKNOWN: {"?", "n/a", "na", "none", "null", "unknown", "dnf", "resigned"},
}
ORDINAL = re.compile(r"(?:(?:player|seat|p) ?|[=#])?(\d{1,2})(?:st|nd|rd|th|\.0*)?", re.IGNORECASE)


def mark_of(cell: str) -> str:
    """`Win (tiebreak)` is a win, and so is `1.0`. Empty if the cell is no mark."""
    word = re.sub(r"[.,]0+$|\s*[(:!].*|\s+(-|on|by)\s.*", "", cell.lower())
    return next((mark for mark, words in MARKS.items() if word in words), "")


def place_of(cell: str) -> int | None:
    match = ORDINAL.fullmatch(cell)
    return int(match[1]) if match and int(match[1]) <= MOST_PLAYERS else None


def is_given(cell: str) -> bool:
    return bool(cell) and mark_of(cell) != UNKNOWN and not cells.is_dash(cell)


def are_all_marks(found: list[str]) -> bool:
    """But for a slip or two. A column of names or of seats is not, though a 1 is a mark."""
    given = list(filter(None, found))
    odd = [cell for cell in given if not mark_of(cell)]
    is_a_slip = 4 * len(odd) <= len(given) and all(place_of(cell) is None for cell in odd)
    return is_a_slip and set(found) != {"1"}


def _mostly(read: Callable[[str], object]) -> Callable[[list[str]], bool]:
    """A few odd cells are mistakes to report. Many mean that the column is another."""

    def fits(found: list[str]) -> bool:
        given = list(filter(is_given, found))
        return 2 * sum(read(cell) not in (None, "") for cell in given) >= len(given)

    return fits


are_marks, are_places, are_numbers = _mostly(mark_of), _mostly(place_of), _mostly(cells.decimal)

# fmt: off
OF_A_PLAYER = {
    "seat": Synonyms([
        "startposition", "start_position", "starting_position", "start_pos", "turn_order",
        "player_order", "seat_order", "seat_number", "seat_no", "player_seat", "order",
    ], are_places),
    "score": Synonyms([
        "final_score", "player_score", "total_score", "scores", "team_score", "points", "vp", "vps",
        "victory_points", "pts", "total", "punkte",
    ], are_numbers),
    "won": Synonyms([
        "win", "is_winner", "player_win", "victory", "result", "outcome", "win_loss", "w_l",
    ], are_marks),
    "rank": Synonyms(["place", "placement", "ranking", "finish", "final_position"], are_places),
    "player": Synonyms([
        "player_name", "name", "username", "who", "spieler", "player_ref_id", "player_id",
    ]),
    "faction": Synonyms(["role", "character", "race", "power", "hero", "leader", "nation"]),
}
OF_A_PLAY = {
    "play": Synonyms([
        "play_id", "playid", "play_no", "play_number", "playtest", "match", "game_no",
        "game_number", "test", "play_uuid", "uuid",
    ]),
    "game": Synonyms(["game_id", "id", "#", "no"]),
    "session": Synonyms([]),
    "date": Synonyms(["play_date"]),
    "title": Synonyms(["game_name", "game_title", "objectname", "board_game"]),
    "variant": Synonyms([]),
    "players": Synonyms(["player_count", "number_of_players", "num_players", "of_players"]),
    "winner": Synonyms(["winners", "won_by", "winning_seat", "winning_player"]),
    "starter": Synonyms(["first_player", "start_player", "starting_player", "went_first"]),
    "incomplete": Synonyms(["ignored"], are_marks),
    "minutes": Synonyms(["mins", "duration_min", "time_min", "duration", "play_time"]),
}
# fmt: on
SYNONYMS = OF_A_PLAYER | OF_A_PLAY
PARTS = {word: part for part, other in OF_A_PLAYER.items() for word in (part, *other.words)}
NUMBERED = re.compile(r"(\D*?)_?(\d{1,2})(?:st|nd|rd|th)?_?(\D*)")
SLOTS = [f"player {n} {part}" for n in range(MOST_PLAYERS + 1) for part in OF_A_PLAYER]


def _slot(text: str) -> tuple[int, str, bool] | None:
    """The player whom a heading such as `P2 score`, `Score 2` or `Seat 2` is about, and its word.

    The flag says that the heading is bare, so that only its cells can tell what it holds.
    """
    if not (match := NUMBERED.fullmatch(slug(text))) or int(match[2]) > MOST_PLAYERS:
        return None
    first, *rest = [word for word in f"{match[1]}_{match[3]}".split("_") if word] or [""]
    if first in ("player", "p", "seat") and not rest:
        return int(match[2]), first, True
    if re.search(r"\d(st|nd|rd|th)", text.lower()) and first not in ("player", "seat"):
        return None  # `1st score` is the winner's, whoever that was.
    words = rest if first in ("player", "p", "seat") else [first, *rest]
    part = PARTS.get("_".join(words[:-1] if words[1:] and words[-1] in ("player", "p") else words))
    return (int(match[2]), part, False) if part else None


def fit(line: list[str], source: Source) -> float:
    slots = sum(_slot(cell) is not None for cell in line if len(cell) < 100) / 2
    return headings_among(line, SYNONYMS, SYNONYMS, source) + slots


def _number_repeats(header: list[str]) -> None:
    """In `Player 1, Points, Player 2, Points`, each repeated heading is the last player's."""
    words, slot = list(map(slug, header)), None
    for index, word in enumerate(words):
        slot = _slot(header[index]) or slot
        if slot and word in PARTS and words.count(word) > 1:
            header[index] = f"player {slot[0]} {header[index]}"


def _claim_slots(sheet: HeadedSheet) -> None:
    found = [(*slot, n) for n in sheet.spare() if (slot := _slot(sheet.header[n]))]
    for number, part, is_bare, index in sorted(found, key=lambda one: one[2]):
        prefix, column = f"player {number} ", sheet.cells(index)
        if is_bare:
            is_scored = prefix + "score" in sheet.places
            numeric = "score" if not is_scored else "seat" if part == "seat" else "player"
            part = numeric if are_numbers(column) else "player"
        earlier = (
            sheet.cells(sheet.places[prefix + part]) if prefix + part in sheet.places else None
        )
        # Of a name and a username, the one that more players have.
        if earlier is None or sum(map(bool, column)) > sum(map(bool, earlier)):
            sheet.places[prefix + part] = index


def find_columns(sheet: HeadedSheet, problems: Problems, has_factions: bool) -> None:
    _number_repeats(sheet.header)
    sheet.claim_stated([*SYNONYMS, *SLOTS], problems)
    sheet.claim_named(["game", "seat", "score", "variant", "won"], problems)
    words = set(map(slug, sheet.header))
    is_by_player = "seat" in sheet.places or not words.isdisjoint(["player", "player_name"])
    if not is_by_player and not ("name" in words and "score" in map(PARTS.get, words)):
        _claim_slots(sheet)
    has_slots = any(name in sheet.places for name in SLOTS)
    for name, other in SYNONYMS.items():
        if not (has_slots and name in ("seat", "player")) and (has_factions or name != "faction"):
            sheet.claim_synonym(name, Synonyms([name, *other.words], other.fit), sheet.spare())
    # `winner` may hold a mark and not a name.
    if "winner" in sheet.places and "won" not in sheet.places and not has_slots:
        found = sheet.cells(sheet.places["winner"])
        has_players = {"seat", "player", "score"} & sheet.places.keys()
        if are_all_marks(found) and (has_players or "1" not in found):
            sheet.places["won"] = sheet.places.pop("winner")
