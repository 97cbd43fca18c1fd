"""Reads a log of real plays, with a row for each play or a row for each player of each play."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from evenhand.sim.core import cells
from evenhand.sim.core.cells import slug
from evenhand.sim.core.errors import InputError, Problems, quoted
from evenhand.sim.core.tables import Column
from evenhand.sim.tables.asides import TOTAL, is_comment
from evenhand.sim.tables.headings import HeadedSheet, Synonyms, headings_among, rows_named
from evenhand.sim.tables.sheets import Source, open_sheet

MOST_ROWS = 20_000
MOST_PLAYERS = 12
LARGEST_SCORE = 1_000_000
NEEDS = "A log of plays needs headings such as game, seat and score, or player 1 score."

TIES = {"tie", "tied", "draw", "drawn"}
WON = cells.YES | TIES | {"w", "win", "won", "winner", "victory", "success"}
LOST = cells.NO | {"l", "loss", "lost", "lose", "loser", "defeat", "fail", "failed", "failure"}
NOT_GIVEN = {"", "?", "n/a", "na", "none", "null", "unknown"}
ORDINAL = re.compile(r"(?:(?:player|seat|p) ?|[=#])?(\d{1,2})(?:st|nd|rd|th|\.0*)?", re.IGNORECASE)
SCORE = Column("score", "decimal", "", low=-LARGEST_SCORE, high=LARGEST_SCORE)
TEXT = Column("text", "text", "", default="")


def _given(cell: str) -> bool:
    return cell.lower() not in NOT_GIVEN and not cells.is_dash(cell)


def _are_flags(found: list[str]) -> bool:
    return all(cell.lower() in WON | LOST | NOT_GIVEN for cell in found)


def _are_places(found: list[str]) -> bool:
    places = [ORDINAL.fullmatch(cell) for cell in found if _given(cell)]
    return all(place and int(place[1]) <= MOST_PLAYERS for place in places)


def _are_numbers(found: list[str]) -> bool:
    return all(cells.decimal(cell) is not None for cell in found if _given(cell))


# fmt: off
OF_A_PLAYER = {
    "seat": Synonyms([
        "startposition", "start_position", "starting_position", "start_pos", "turn_order",
        "player_order", "seat_order", "seat_number", "seat_no", "player_seat", "order",
    ], _are_places),
    "score": Synonyms([
        "final_score", "player_score", "total_score", "scores", "team_score", "points", "vp", "vps",
        "victory_points", "pts", "total", "punkte",
    ], _are_numbers),
    "won": Synonyms([
        "win", "is_winner", "player_win", "wins", "victory", "result", "outcome", "win_loss", "w_l",
    ], _are_flags),
    "rank": Synonyms(["place", "placement", "ranking", "finish", "final_position"], _are_places),
    "player": Synonyms(["player_name", "name", "username", "who", "spieler"]),
}
OF_A_PLAY = {
    "play": Synonyms(["play_id", "playid", "play_no", "play_number", "playtest", "match"]),
    "game": Synonyms(["game_id", "game_no", "game_number"]),
    "session": Synonyms([]),
    "date": Synonyms(["play_date"]),
    "title": Synonyms(["game_name", "game_title", "objectname", "board_game"]),
    "variant": Synonyms([]),
    "players": Synonyms(["player_count", "number_of_players", "num_players", "of_players"]),
    "winner": Synonyms(["winners", "won_by", "winning_seat", "winning_player"]),
    "starter": Synonyms(["first_player", "start_player", "starting_player", "went_first"]),
    "incomplete": Synonyms([], _are_flags),
}
# fmt: on
SYNONYMS = OF_A_PLAYER | OF_A_PLAY
NUMBERED = re.compile(r"(?:(player|seat|p)_?)?(\D*?)_?(\d{1,2})(?:st|nd|rd|th)?_?(\D*)")
SLOTS = [f"player {n} {part}" for n in range(MOST_PLAYERS + 1) for part in OF_A_PLAYER]


@dataclass
class Entrant:
    """All that a log says of one player in one play."""

    player: str = ""
    seat: int | None = None
    score: float | None = None
    won: bool | None = None
    rank: int | None = None
    slot: int | None = None
    """The number in the headings, where a row holds a whole play."""


@dataclass
class Play:
    row: int
    facts: dict[str, list[str]] = field(default_factory=dict)
    """For each column of `OF_A_PLAY`, the different things that its rows say."""
    entrants: list[Entrant] = field(default_factory=list)
    team: Entrant = field(default_factory=Entrant)
    """A score or a result that is no one player's."""

    def fact(self, name: str) -> str:
        return next(iter(self.facts.get(name, [])), "")


def _slot(text: str) -> tuple[int, str] | None:
    """The player and the part of them that a heading such as `P2 score` or `Score 2` stands for."""
    if not (match := NUMBERED.fullmatch(slug(text))) or int(match[3]) > MOST_PLAYERS:
        return None
    words = f"{match[2]}_{match[4]}".strip("_")
    words = re.sub(r"^(player|seat)_|_(player|seat|p)$", "", words) if not match[1] else words
    if match[1] and match[2] in ("ts", "oints", "lace"):  # The p was that of a whole word.
        words = f"p{words}"
    if not words or (words in ("player", "seat") and not match[1]):
        return (int(match[3]), match[1] or words) if match[1] or words else None
    part = next((n for n, other in OF_A_PLAYER.items() if words in (n, *other.words)), None)
    return (int(match[3]), f"its {part}") if part else None


def _fit(line: list[str], source: Source) -> float:
    slots = sum(_slot(cell) is not None for cell in line if len(cell) < 100) / 2
    return headings_among(line, SYNONYMS, SYNONYMS, source) + slots


class PlayLog:
    def __init__(self, source: Source) -> None:
        fit = partial(_fit, source=source)
        self.sheet = sheet = HeadedSheet(open_sheet(source, "playtests", fit), source, fit, NEEDS)
        if not 0 < len(sheet.lines) <= MOST_ROWS:
            raise InputError(
                f"{sheet.file}: has {len(sheet.lines):,} rows. It needs 1 to {MOST_ROWS:,}."
            )
        self.problems = Problems()
        sheet.tidy_lines()
        self.leave_out_asides()
        self.find_columns()
        self.slots = [n for n in range(MOST_PLAYERS + 1) if any(self.parts(f"player {n} "))]
        if not (self.slots or {"score", "won", "rank", "winner"} & sheet.places.keys()):
            self.problems.add(
                sheet.place(sheet.top),
                "no column holds a score or a result. Give its heading in the study, as in "
                f"{sheet.how_to_state('score', 'Heading')}, or for a row that holds a whole play "
                "columns: {player 1 score: Heading, player 2 score: Another}.",
            )
        self.problems.raise_any()
        self.plays = list(self.by_play() if self.slots else self.by_player())
        self.problems.raise_any()

    def parts(self, prefix: str) -> Iterator[str]:
        return (part for part in OF_A_PLAYER if prefix + part in self.sheet.places)

    def leave_out_asides(self) -> None:
        def is_aside(line: list[str]) -> bool:
            label = next(cell for cell in line if cell)
            return is_comment(line) or bool(re.fullmatch(f"{TOTAL}|average|mean|avg", slug(label)))

        if rows := [row for row, line in self.sheet.lines.items() if is_aside(line)]:
            self.sheet.remarks.append(f"Left out {rows_named(rows)} as a comment or a total.")
            self.sheet.lines = {n: line for n, line in self.sheet.lines.items() if n not in rows}

    def find_columns(self) -> None:
        sheet = self.sheet
        sheet.claim_stated([*SYNONYMS, *SLOTS], self.problems)
        sheet.claim_named(["game", "seat", "score", "variant", "won"], self.problems)
        for name, other in SYNONYMS.items():
            sheet.claim_synonym(name, Synonyms([name, *other.words], other.fit), sheet.spare())
        if not {"seat", "player"} & sheet.places.keys():
            self.find_slots()
        # Beside a row for each player, `winner` may be a mark and not a name.
        if "winner" in sheet.places and "won" not in sheet.places:
            found = sheet.cells(sheet.places["winner"])
            has_players = {"seat", "player", "score"} & sheet.places.keys()
            if _are_flags(found) and set(found) != {"1"} and (has_players or "1" not in found):
                sheet.places["won"] = sheet.places.pop("winner")

    def find_slots(self) -> None:
        sheet = self.sheet
        found = [(*slot, n) for n in sheet.spare() if (slot := _slot(sheet.header[n]))]
        # A bare `Player 1` or `Seat 1` holds what its cells show, and what no other column does.
        for number, part, index in sorted(found, key=lambda one: not one[1].startswith("its ")):
            column, prefix = list(filter(None, sheet.cells(index))), f"player {number} "
            if not part.startswith("its "):
                scored = prefix + "score" in sheet.places
                numeric = "seat" if scored and part == "seat" else "player" if scored else "score"
                part = numeric if _are_numbers(column) else "player"
            name = prefix + part.removeprefix("its ")
            if name not in sheet.places or not any(sheet.cells(sheet.places[name])):
                sheet.places[name] = index
            elif slug(sheet.header[index]).endswith("_name") and all(sheet.cells(index)):
                sheet.places[name] = index  # Not everyone has a username.

    def entrant(self, row: int, prefix: str = "") -> Entrant:
        found, line = Entrant(), self.sheet.lines[row]
        for part in self.parts(prefix):
            cell = self.sheet.cell(line, prefix + part)
            heading = self.sheet.header[self.sheet.places[prefix + part]]
            with self.problems.at(f"{self.sheet.place(row)}, column {heading}"):
                if _given(cell) or (part == "won" and cell == "-"):
                    setattr(found, part, _value(part, cell))
        return found

    def add_facts(self, play: Play, row: int) -> Play:
        for name in OF_A_PLAY:
            with self.problems.at(f"{self.sheet.place(row)}, column {name}"):
                cell = _words(self.sheet.cell(self.sheet.lines[row], name))
                if cell and cell not in play.facts.setdefault(name, []):
                    play.facts[name].append(cell)
        return play

    def rows(self) -> Iterator[int]:
        return (row for row in self.sheet.lines if not self.sheet.is_too_wide(row, self.problems))

    def by_play(self) -> Iterator[Play]:
        has_names = any(name.endswith(" player") for name in self.sheet.places)
        for row in self.rows():
            play = self.add_facts(Play(row, team=self.entrant(row)), row)
            for slot in self.slots:
                one = self.entrant(row, f"player {slot} ")
                # An export fills the columns of absent players with noughts.
                is_there = one.player or one.won or one.score or one.seat or one.rank
                if is_there or (one.score is not None and not has_names):
                    one.slot = slot
                    play.entrants.append(one)
            yield play

    def by_player(self) -> Iterator[Play]:
        """Rows belong together if they name the same play, until a seat or player comes again."""
        sheet, places = self.sheet, self.sheet.places
        naming: list[str] = [name for name in ("session", "play", "game") if name in places]
        naming = [name for name in naming if any(sheet.cells(places[name]))]
        has_seats = "seat" in places and all(sheet.cells(places["seat"]))
        if not {"play", "game"} & set(naming):
            naming = [] if has_seats else [*naming, *["date"] * ("date" in places)]
        is_of_a_team = not {"seat", "player"} & places.keys()
        plays, latest, key = list[Play](), dict[tuple[str, ...], Play](), ("",) * len(naming)
        for row in self.rows():
            one, line = self.entrant(row), sheet.lines[row]
            named = (sheet.cell(line, name).casefold() for name in naming)
            key = tuple(now or before for now, before in zip(named, key, strict=True))
            play = latest.get(key)
            if play is None or _comes_again(one, play) or (is_of_a_team and not any(key)):
                play = latest[key] = Play(row)
                plays.append(play)
            self.add_facts(play, row)
            if one != Entrant():
                play.entrants.append(one)
        for play in plays:
            if is_of_a_team and len(play.entrants) == 1:
                play.team = play.entrants.pop()
            yield play


def _comes_again(one: Entrant, play: Play) -> bool:
    if one.seat is not None and any(other.seat is not None for other in play.entrants):
        return any(other.seat == one.seat for other in play.entrants)
    is_nameless = slug(one.player) in ("", "anonymous", "anonymous_player", "guest", "bot")
    return not is_nameless and any(other.player == one.player for other in play.entrants)


def _words(cell: str) -> str:
    return str(cell) if isinstance(cell, cells.Dated) else str(TEXT.read(cell))


def _value(part: str, cell: str) -> object:
    if part == "score":
        return SCORE.read(cell)
    text = _words(cell)
    if part == "won":
        if not _are_flags([text]):
            raise InputError(f"{quoted(text)} is neither yes nor no. Write one of the two.")
        return text.lower() in WON
    if part == "player":
        return text
    if not (match := ORDINAL.fullmatch(text)) or int(match[1]) > MOST_PLAYERS:
        raise InputError(f"{quoted(text)} is not a whole number from 0 to {MOST_PLAYERS}. Mend it.")
    return int(match[1])
