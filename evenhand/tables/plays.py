"""Reads a log of real plays, with a row for each play or a row for each player of each play."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import partial

from evenhand.engine import cells
from evenhand.engine.cells import decimal, slug, whole
from evenhand.engine.components import Column
from evenhand.errors import InputError, Problems, quoted, suggestion
from evenhand.tables import play_columns
from evenhand.tables.asides import TOTAL
from evenhand.tables.ditto import COMMENT
from evenhand.tables.headings import HeadedSheet, listing, rows_named
from evenhand.tables.opening import open_sheet
from evenhand.tables.play_columns import (
    MOST_PLAYERS,
    OF_A_PLAY,
    OF_A_PLAYER,
    WON,
    are_all_marks,
    is_given,
    mark_of,
    place_of,
)
from evenhand.tables.sheets import Source
from evenhand.tables.sums import sum_of
from evenhand.words import counted

MOST_ROWS = 20_000
MOST_SUMMARIES = 5
LARGEST_SCORE = 1_000_000
NEEDS = "A log of plays needs headings such as game, seat and score, or player 1 score."
SCORE = Column("score", "decimal", "", low=-LARGEST_SCORE, high=LARGEST_SCORE)
SUMMARY = re.compile(
    rf"({TOTAL}|mean|median|wins|best|worst|highest|lowest|(max|min)imum)(_(of_)?(scores?|wins|points))?"
)
NAMELESS = ("", "anonymous", "anonymous_player", "guest", "bot")


@dataclass
class Entrant:
    """All that a log says of one player in one play."""

    player: str = ""
    seat: int | None = None
    score: float | None = None
    won: str = ""
    """One of `play_columns.MARKS`."""
    rank: int | None = None
    faction: str = ""
    row: int = field(default=0, compare=False)
    starts: bool = False
    slot: int | None = None
    """The number in the headings, where a row holds a whole play."""
    unreadable: set[str] = field(default_factory=set)
    """The parts whose cells hold something else."""


@dataclass
class Play:
    row: int
    facts: dict[str, list[str]] = field(default_factory=dict)
    """For each column of `OF_A_PLAY`, the different things that its rows say."""
    entrants: list[Entrant] = field(default_factory=list)
    team: Entrant = field(default_factory=Entrant)
    """A score or a result that is no one player's."""
    rows: list[int] = field(default_factory=list)

    def fact(self, name: str) -> str:
        return next(iter(self.facts.get(name, [])), "")


def _words(cell: str) -> str:
    if isinstance(cell, cells.Unreadable) or cells.SPREADSHEET_ERROR.fullmatch(cell):
        SCORE.read(cell)  # It says what is wrong.
    return " ".join(cell.split())


def _value(part: str, cell: str) -> object:
    if part == "score":
        return SCORE.read(sum_of(cell) or cell if "+" in cell else cell)
    text = _words(cell)
    if part == "won" and not mark_of(text):
        raise InputError(f"{quoted(text)} is neither yes nor no. Write one of the two.")
    if part in ("seat", "rank") and place_of(text) is None:
        raise InputError(f"{quoted(text)} is not a whole number from 0 to {MOST_PLAYERS}. Mend it.")
    is_a_name = part in ("player", "faction")
    return text if is_a_name else mark_of(text) if part == "won" else place_of(text)


def _sums_up(
    line: list[str], above: list[list[str]], columns: list[int], or_averages: bool = True
) -> bool:
    """Whether it has the sums of those columns, or their averages as someone rounded them."""
    sums = [sum(decimal(own[n]) or 0 for own in above) for n in columns]
    given = [decimal(line[n]) for n in columns]
    return len(above) > 1 and any(
        given == [round(total / count, places) for total in sums]
        for count in (1, len(above) if or_averages else 1)
        for places in (0, 1, 2, 9)
    )


def _is_a_fragment(play: Play) -> bool:
    seats = sorted(who.seat for who in play.entrants if who.seat is not None)
    is_whole = seats[1:] and seats[0] <= 1 and seats[-1] - seats[0] < len(play.entrants)
    return bool(seats) and not is_whole


def _rejoined(plays: list[Play]) -> list[Play]:
    """A mistyped seat or date parts a play, and what is left of it would pass for a whole one."""
    found = plays[:1]
    for play in plays[1:]:
        last = found[-1]
        one, other = ((own.fact("play"), own.fact("game")) for own in (last, play))
        if any(one) and one == other and (_is_a_fragment(last) or _is_a_fragment(play)):
            last.entrants += play.entrants
            last.rows += play.rows
        else:
            found.append(play)
    return found


class PlayLog:
    """`titles` are what the study's game may be called. If `is_stated`, the study gave one."""

    def __init__(
        self,
        source: Source,
        titles: Collection[str],
        is_stated: bool,
        cooperative: bool,
        has_factions: bool,
    ) -> None:
        fit = partial(play_columns.fit, source=source)
        opened = open_sheet(source, "playtests", fit, titles)
        self.sheet = sheet = HeadedSheet(opened, source, fit, NEEDS)
        if not 0 < len(sheet.lines) <= MOST_ROWS:
            raise InputError(
                f"has {len(sheet.lines):,} rows. It needs 1 to {MOST_ROWS:,}.", at=sheet.file
            )
        self.problems, self.cooperative = Problems(), cooperative
        sheet.tidy_lines()
        play_columns.find_columns(sheet, self.problems, has_factions)
        self.problems.raise_any()
        self.slots = [n for n in range(MOST_PLAYERS + 1) if any(self.parts(f"player {n} "))]
        asides, above = list[int](), list[list[str]]()
        for row, line in sheet.lines.items():
            asides.append(row) if self.is_aside(row, above) else above.append(line)
        if asides:
            self.leave_out(asides, f"Left out {rows_named(asides)} as a comment or a total.")
        self.keep_to_one_game(titles, is_stated)
        self.slips: dict[str, list[tuple[int, str, InputError]]] = {}
        """For each column: the row, the text and the fault of each cell that cannot be read."""
        self.plays = list(self.by_play() if self.slots else self.by_player())
        self.account_for_slips()
        self.problems.raise_any()

    def account_for_slips(self) -> None:
        """A play does without such a cell. Many mean that the column is wrong, or the file."""
        sheet = self.sheet
        for name, slips in self.slips.items():
            label = sheet.label(sheet.places[name])
            # With nothing else to tell the plays apart, one seat may move a row to another.
            parts_plays = name == "seat" and not self.naming_columns()
            if parts_plays or 2 * len(slips) > max(sum(map(is_given, self.column(name))), 2):
                for row, _, error in slips:
                    self.problems.add(sheet.place(row).in_column(label), str(error))
                continue
            rows = rows_named([f"{row} ({quoted(text)})" for row, text, _ in slips])
            sheet.remarks.append(f"Could not read {quoted(label)} in {rows}, and did without it.")

    def parts(self, prefix: str) -> Iterator[str]:
        return (part for part in OF_A_PLAYER if prefix + part in self.sheet.places)

    def column(self, name: str) -> list[str]:
        return [self.sheet.cell(line, name).casefold() for line in self.sheet.lines.values()]

    def filled_down(self, name: str) -> list[str]:
        """A name is often written only in the first of its rows."""
        found = [self.sheet.cell(line, name) for line in self.sheet.lines.values()]
        for place in range(1, len(found)):
            found[place] = found[place] or found[place - 1]
        return found

    def leave_out(self, rows: Collection[int], remark: str) -> None:
        gone = set(rows)
        self.sheet.remarks.append(remark)
        self.sheet.lines = {row: line for row, line in self.sheet.lines.items() if row not in gone}

    def is_aside(self, row: int, above: list[list[str]]) -> bool:
        """`above` has the rows before it that are not."""
        sheet, line = self.sheet, self.sheet.lines[row]
        label, player = next(cell for cell in line if cell), sheet.cell(line, "player")
        others = (sheet.cell(line, name) for name in ("play", "game", "date"))
        is_summary = SUMMARY.fullmatch(slug(label)) and all(x in ("", label) for x in others)
        if (seat := place_of(sheet.cell(line, "seat"))) is not None:
            # A total adds up the seats too. But a player may be called Sum.
            return bool(is_summary) and (label != player or self.adds_up(seat, above))
        if is_summary or (COMMENT.match(label) and whole(label.lstrip("#")) is None):
            return True
        if [*filter(None, line)] == [player] and player.count(" ") > 1 and not player.istitle():
            return True
        if SUMMARY.fullmatch(slug(player)) and "score" in sheet.places:
            tables = (above[-size:] for size in range(2, MOST_PLAYERS + 1))
            return any(_sums_up(line, own, [sheet.places["score"]]) for own in tables)
        is_near_the_end = row > next(reversed(sheet.lines)) - MOST_SUMMARIES
        filled = [n for n, cell in enumerate(line[: len(sheet.header)]) if cell]
        is_unnamed = self.slots and not line[0] and is_near_the_end and filled
        # Unless all the others have names, it may be a play whose scores happen to be average.
        return bool(is_unnamed) and _sums_up(line, above, filled, all(own[0] for own in above))

    def adds_up(self, seat: int, above: list[list[str]]) -> bool:
        """Whether that is the sum of several seats above."""
        seats = [place_of(self.sheet.cell(line, "seat")) or 0 for line in above]
        return seat == sum(seats) > max(seats, default=0) + 1

    def game_names_each_play(self) -> bool:
        """Whether all rows but notes have a `game`, most a seat, and no game has a seat twice."""
        rows = zip(self.column("game"), self.column("seat"), self.sheet.lines.values(), strict=True)
        pairs = [(game, seat) for game, seat, line in rows if sum(map(bool, line)) > 1]
        seated = [pair for pair in pairs if is_given(pair[1])]
        is_mostly_seated = len(set(seated)) == len(seated) > len(pairs) / 2
        return is_mostly_seated and all(game for game, _ in pairs)

    def game_is_a_title(self, ours: Collection[str]) -> bool:
        names = self.filled_down("game")
        if "game" not in self.sheet.places or self.game_names_each_play():
            return False
        if any(slug(name) in ours for name in names):
            return True
        plays: dict[str, set[object]] = {}
        marks = zip(self.filled_down("play"), self.filled_down("date"), strict=True)
        for row, (name, mark) in enumerate(zip(names, marks, strict=True)):
            plays.setdefault(name, set()).add(row if self.slots else mark)
        return any(len(own) > 1 and not re.search(r"\d", name) for name, own in plays.items())

    def keep_to_one_game(self, titles: Collection[str], is_stated: bool) -> None:
        """An export may hold every game that someone has played."""
        sheet, ours = self.sheet, set(map(slug, titles))
        if "title" not in sheet.places and self.game_is_a_title(ours):
            sheet.places["title"] = sheet.places.pop("game")
        found = dict(zip(sheet.lines, self.filled_down("title"), strict=True))
        names = Counter(filter(None, found.values()))
        others = [name for name in names if slug(name) not in ours]
        if others and len(others) < len(names):
            rows = [row for row, name in found.items() if name and slug(name) not in ours]
            of = listing(map(quoted, others))
            self.leave_out(rows, f"Left out {counted(len(rows), 'row')} of other games: {of}.")
        elif is_stated and len(others) == len(names):
            hint = suggestion(min(titles), names)
            raise InputError(f"has no play of {quoted(min(titles))}. {hint}", at=sheet.file)
        elif len(others) == 1:
            sheet.remarks.append(f"Took {quoted(others[0])} to be the study's game.")
        elif others and not self.game_names_each_play():
            file, commonest = sheet.source.path.name, names.most_common()[0][0]
            raise InputError(
                f"holds plays of {listing(map(quoted, others))}. Name yours, as in "
                f"playtests: {{file: {file}, game: {commonest!r}}}. If those are no games' titles, "
                f"write {sheet.how_to_state('title', 'none')}.",
                at=sheet.file,
            )

    def entrant(self, row: int, prefix: str = "") -> Entrant:
        found, line = Entrant(row=row), self.sheet.lines[row]
        for part in self.parts(prefix):
            cell = self.sheet.cell(line, prefix + part)
            if not (is_given(cell) or (part == "won" and mark_of(cell))):
                continue
            label = self.sheet.label(self.sheet.places[prefix + part])
            with self.problems.at(self.sheet.place(row).in_column(label)):
                if part == "score":  # One that could be either of two numbers is no slip.
                    decimal(cell, SCORE.low, SCORE.high)
                try:
                    setattr(found, part, _value(part, cell))
                except InputError as error:
                    found.unreadable.add(part)
                    text = "an error" if isinstance(cell, cells.Unreadable) else cell
                    self.slips.setdefault(prefix + part, []).append((row, text, error))
        return found

    def add_facts(self, play: Play, row: int) -> Play:
        play.rows.append(row)
        for name in (name for name in OF_A_PLAY if name in self.sheet.places):
            cell = self.sheet.cell(self.sheet.lines[row], name)
            with self.problems.at(self.sheet.place(row).in_column(name)):
                text = (
                    _words(cell)
                    if name in ("game", "play", "variant", "winner")
                    else " ".join(cell.split())
                )
                if text and text not in play.facts.setdefault(name, []):
                    play.facts[name].append(text)
        return play

    def by_play(self) -> Iterator[Play]:
        sheet = self.sheet
        has_names = any(name.endswith(" player") for name in sheet.places)
        for row in (row for row in sheet.lines if not sheet.is_too_wide(row, self.problems)):
            play = self.add_facts(Play(row, team=self.entrant(row)), row)
            for slot in self.slots:
                one, score = self.entrant(row, f"player {slot} "), f"player {slot} score"
                # An export fills the columns of absent players with noughts.
                is_there = one.player or one.won == WON or one.score or one.seat or one.rank
                cell = sheet.cell(sheet.lines[row], score).lower()
                is_unscored = one.score == 0 or cell in ("?", "dnf")
                if is_there or one.unreadable or (not has_names and is_unscored):
                    if score in sheet.stated and not one.player:
                        one.player = sheet.header[sheet.places[score]]
                    one.slot = slot
                    play.entrants.append(one)
            yield play

    def naming_columns(self) -> list[str]:
        """Those that the rows of one play have in common."""
        if self.game_names_each_play():
            return ["game"]
        has_seats = all(self.column("seat"))
        has_tables = not self.cooperative or len(set(self.column("seat")) - {""}) > 1
        found: list[str] = []
        for name in ("play", "game", "session", "date"):
            values = self.column(name)
            is_of_the_row = has_tables and all(values) and len(set(values)) == len(values) > 1
            is_needless = name in ("session", "date") and (
                "play" in found or (has_seats and not found)
            )
            found += [name] * (any(values) and not is_of_the_row and not is_needless)
        return found

    def has_a_row_for_each_play(self) -> bool:
        """With no column for seats or players, only a play's number can join rows."""
        places = self.sheet.places
        if "seat" in places:
            return False
        is_numbered = any(
            any(values) and all(whole(value.lstrip("#")) is not None for value in values if value)
            for values in map(self.column, ("play", "game"))
        )
        if "player" in places:  # `Name` may be that of the test.
            names = self.column("player")
            is_test = slug(self.sheet.header[places["player"]]) == "name" and "players" in places
            return is_test and len(set(names)) == len(names) and not is_numbered
        if self.cooperative:
            return "players" in places or not is_numbered
        is_summed_up = places.keys() >= {"players", "winner"} and not is_numbered
        return is_summed_up or not {"score", "won", "rank"} & places.keys()

    def by_player(self) -> Iterator[Play]:
        """Rows belong together if they name the same play, until a seat or player comes again."""
        sheet, naming = self.sheet, self.naming_columns()
        stand_alone = self.has_a_row_for_each_play()
        starters = self.column("starter")
        start_is_marked = are_all_marks(starters)
        columns = [
            [cell.translate(cells.ASCII).casefold() for cell in self.filled_down(name)]
            for name in naming
        ]
        plays, latest = list[Play](), dict[tuple[str, ...], Play]()
        for row, starter, *named in zip(sheet.lines, starters, *columns, strict=True):
            if sheet.is_too_wide(row, self.problems):
                continue
            one, play = self.entrant(row), latest.get(tuple(named))
            one.starts = start_is_marked and mark_of(starter) == WON
            after_gap = (
                row - 1 not in sheet.lines and one.seat is None and not {"play", "game"} & {*naming}
            )
            if stand_alone or after_gap or play is None or self.is_of_another(one, play, naming):
                play = latest[tuple(named)] = Play(row)
                plays.append(play)
            self.add_facts(play, row)
            play.facts["starter"] = [] if start_is_marked else play.facts.get("starter", [])
            play.entrants += [one] * (one != Entrant())
        is_of_a_team = stand_alone or not {"seat", "player"} & sheet.places.keys()
        for play in plays if self.cooperative else _rejoined(plays):
            if is_of_a_team and len(play.entrants) == 1:
                play.team = play.entrants.pop()
            yield play

    def is_of_another(self, one: Entrant, play: Play, naming: list[str]) -> bool:
        others = play.entrants
        is_named = "play" in naming or ("game" in naming and one.player)
        if is_named and {who.seat for who in (one, *others)} == {0}:
            return False  # An export writes 0 for every player, if nobody noted the seats.
        if one.seat is not None and any(other.seat is not None for other in others):
            return any(other.seat == one.seat for other in others)
        if len(others) == whole(play.fact("players")):
            return True
        if self.cooperative and one.won and any(o.won not in ("", one.won) for o in others):
            return True
        has_own_name = not {"play", "game"} & set(naming) and slug(one.player) not in NAMELESS
        return has_own_name and any(other.player == one.player for other in others)
