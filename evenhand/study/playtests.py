"""Works out who sat where and who won in the games that people played, and accounts for each."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from evenhand.engine.cells import slug, whole
from evenhand.errors import InputError, Problems, quoted, unknown
from evenhand.record import Playtest, Record
from evenhand.tables.headings import listing
from evenhand.tables.play_columns import LOST, MOST_PLAYERS, TIED, WON, is_given, mark_of, place_of
from evenhand.tables.play_hints import how_to_score, how_to_seat
from evenhand.tables.play_points import points_by_row
from evenhand.tables.plays import Entrant, Play, PlayLog
from evenhand.tables.sheets import Source
from evenhand.words import counted

NAMES_APART = re.compile(r"\s*(?:[,;&+/]|\band\b)\s*")

MINUTES = re.compile(r"(0|[1-9]\d{0,3}(?:[.,]\d{1,2})?)\s*(m|mins?|minutes)?\.?", re.IGNORECASE)


class Playtests(NamedTuple):
    plays: list[Playtest]
    summary: str
    """What was read and what was left out, to follow the file's name."""


class _LeftOutError(Exception):
    """A sound play that the study cannot use. The text says what it has, or is."""


def _meant(text: str, entrants: Sequence[Entrant], first: int) -> list[Entrant]:
    """The players that a cell names, by name or by number. None of them if any is a stranger."""

    def one(word: str) -> Entrant | None:
        named = (who for who in entrants if who.player.casefold() == word.casefold())
        number = -1 if (place := place_of(word)) is None else place
        by_number = {who.seat if who.slot is None else who.slot: who for who in entrants}
        by_number = dict(enumerate(entrants, first)) if not any(by_number) else by_number
        return next(named, by_number.get(number))

    found = [one(text)] if one(text) else list(map(one, NAMES_APART.split(text)))
    return [who for who in found if who] if all(found) else []


class _Reckoner:
    def __init__(self, log: PlayLog, record: Record, points: Mapping[str, str]) -> None:
        self.points = points_by_row(log, points)
        self.log, self.sheet, self.record = log, log.sheet, record
        self.variants = [variant.name for variant in record.variants]
        self.noted: dict[str, list[str]] = {}
        """The plays of which each remark is true."""
        marks = {who.won for play in log.plays for who in (play.team, *play.entrants)}
        self.only_wins_are_marked = WON in marks and LOST not in marks
        seats = {str(who.seat) for play in log.plays for who in play.entrants}
        self.first_seat = 0 if "0" in seats | {play.fact("winner") for play in log.plays} else 1
        has_seats = any(name.endswith("seat") for name in (*self.sheet.places, *self.sheet.stated))
        self.slots_are_seats = bool(log.slots) and not has_seats
        heading = (
            self.sheet.header[self.sheet.places["seat"]] if "seat" in self.sheet.places else ""
        )
        self.seats_go_round = heading.lower() == "seatorder"
        """BG Stats numbers the chairs, and says apart from that who began."""

    def note(self, remark: str, name: str) -> None:
        self.noted.setdefault(remark, []).append(name)

    def error(self, play: Play, column: str, message: str) -> InputError:
        return InputError(message, at=self.sheet.place(play.row).in_column(column))

    def variant(self, play: Play, name: str) -> str:
        if len(play.facts.get("variant", [])) > 1:
            raise self.error(
                play, "variant", f"game {quoted(name)} has several variants. Keep one."
            )
        variant = play.fact("variant") or self.variants[0]
        if variant not in self.variants:
            raise self.error(play, "variant", str(unknown("variant", variant, self.variants)))
        return variant

    def entrants(self, play: Play, variant: str) -> list[Entrant]:
        """Everyone at the table, though the log may list only some."""
        counts = {cell.players for cell in self.record.cells if cell.variant == variant}
        entrants, said = list(play.entrants), play.fact("players")
        if said and whole(said) is None and not entrants:
            entrants = [Entrant(player) for player in NAMES_APART.split(said)]
        count = max(min(whole(said) or 0, MOST_PLAYERS + 1), len(entrants))
        if not count and len(counts) > 1:
            raise _LeftOutError("has no count of players. Add a column 'players'")
        if (count := count or min(counts)) not in counts:
            raise _LeftOutError(
                f"has {counted(count, 'player')}, unlike the study. "
                "Add that count to players to use it"
            )
        return entrants + [Entrant() for _ in range(count - len(entrants))]

    def seated(self, play: Play, name: str, entrants: list[Entrant]) -> list[Entrant] | None:
        """In the order of their seats, if the log tells it."""
        starter = _meant(play.fact("starter"), entrants, 1) if play.fact("starter") else []
        starter = starter or [who for who in entrants if who.starts]
        seats = {who.seat for who in entrants}  # Some exports write 0 for every player.
        is_round_the_table = self.seats_go_round and len(seats - {None}) == len(entrants)
        if starter and (len(seats) == 1 or is_round_the_table):
            order = sorted(entrants, key=lambda who: who.seat or 0)
            cut = [who is starter[0] for who in order].index(True)
            return order[cut:] + order[:cut]
        if self.slots_are_seats or len(entrants) == 1:
            return None if "starter" in self.sheet.places and entrants[1:] else entrants
        if not play.entrants and not any(who.player for who in entrants):
            return entrants  # Only a winner's seat, if anything, tells them apart.
        known = {who.seat: who for who in entrants if who.seat is not None}
        given = sorted(who.seat for who in entrants if who.seat is not None)
        if len(set(given)) == 1 < len(given):
            return None
        first = 0 if 0 in known else 1
        if len(known) < len(given) or any(seat >= first + len(entrants) for seat in given):
            raise self.error(
                play, "seat", f"game {quoted(name)} has the seats {given}. "
                "Give each of its players a row, with seats from 0 or from 1.",
            )  # fmt: skip
        rest = [who for who in entrants if who.seat is None]
        in_doubt = rest and first == 1 and self.first_seat == 0
        if in_doubt or (len(rest) > 1 and any(who != Entrant() for who in rest)):
            return None
        return [known.get(first + n) or rest.pop() for n in range(len(entrants))]

    def winners(self, play: Play, name: str, entrants: list[Entrant]) -> list[bool]:
        """By the marks, or else a winner's name, the ranks or the scores. Empty if none tells."""
        if any(marked := [who.won in (WON, TIED) for who in entrants]):
            return marked
        named = play.fact("winner")
        if found := _meant(named, entrants, self.first_seat) if named else []:
            return [any(who is other for other in found) for who in entrants]
        if named and mark_of(named) != TIED:
            self.note("The winner named is none of the players, and was passed over, in", name)
        if any(who.rank == 1 for who in entrants):
            return [who.rank == 1 for who in entrants]
        if any({"won", "rank"} & who.unreadable for who in entrants):
            return []
        if all(who.score is not None for who in entrants):
            is_lowest = self.record.game.lowest_wins
            self.note(
                f"With no winner marked, the {'lowest' if is_lowest else 'highest'} score won", name
            )
            hopefuls = [who for who in entrants if who.won != LOST] or entrants
            best = (min if is_lowest else max)(who.score or 0 for who in hopefuls)
            return [who.score == best and any(who is one for one in hopefuls) for who in entrants]
        return [True] * len(entrants) if mark_of(named) == TIED else []

    def team_result(self, play: Play, name: str) -> bool | None:
        marks = {who.won for who in (play.team, *play.entrants)} - {""}
        is_unreadable = any("won" in who.unreadable for who in (play.team, *play.entrants))
        if not marks and self.only_wins_are_marked and not is_unreadable:
            self.note("Only wins are marked, so a loss was counted for", name)
            return False
        return WON in marks if marks & {WON, LOST} else None

    def factions(self, name: str, entrants: list[Entrant]) -> list[str]:
        known = {slug(one) or one: one for one in self.record.game.factions}
        given = [who.faction for who in entrants] if known else []
        found = [known.get(slug(text) or text, "") for text in given]
        for text in (text for text, own in zip(given, found, strict=True) if text and not own):
            self.note(f"The game has no faction {quoted(text)}, so it was passed over in", name)
        return found if any(found) else []

    def sources(self, name: str, entrants: list[Entrant]) -> dict[str, list[float]]:
        """Only those that every player has."""
        rows = [self.points.get(who.row, {}) for who in entrants]
        if any(None in own.values() for own in rows):
            self.note("With points that cannot be read, left out of their source:", name)
        whole_ones = [key for key in rows[0] if all(own.get(key) is not None for own in rows)]
        is_blank = not any(x for own in rows for x in own.values())
        return {} if is_blank else {key: [own[key] or 0 for own in rows] for key in whole_ones}

    def minutes(self, play: Play, name: str) -> float | None:
        """An export writes 0 if nobody timed it."""
        found = MINUTES.fullmatch(text := play.fact("minutes"))
        if is_given(text) and not found:
            self.note("The time is no number of minutes, and was passed over, in", name)
        return float(found[1].replace(",", ".")) or None if found else None

    def playtest(self, play: Play, name: str) -> Playtest:
        if mark_of(play.fact("incomplete")) == WON:
            raise _LeftOutError("is marked as incomplete, or to be ignored")
        variant = self.variant(play, name)
        is_blank = not (play.entrants or play.team != Entrant() or play.fact("winner"))
        if is_blank and not (self.record.game.cooperative and self.only_wins_are_marked):
            raise _LeftOutError("has no players, score or result")
        entrants = self.entrants(play, variant)
        seated = self.seated(play, name, entrants)
        order, won = seated or entrants, None
        if self.record.game.cooperative:
            won = self.team_result(play, name)
            wins = [float(bool(won))] * len(order)
            scores = [play.team.score if who.score is None else who.score for who in order]
        else:
            winners = self.winners(play, name, order)
            teams = self.record.game.teams.get(len(order)) if seated else None
            sides = list(teams or range(len(order)))[: len(winners)]
            first = {side for side, is_winner in zip(sides, winners, strict=True) if is_winner}
            wins = [(side in first) / len(first) for side in sides]
            scores = [who.score for who in order]
            if not seated:
                self.note("With no seats, left out of the seats' shares:", name)
        if None in scores:
            self.note("With scores missing, left out of the scores:", name)
        if not wins or (self.record.game.cooperative and won is None):
            self.note("With no result, left out of the wins and losses:", name)
        return Playtest(
            name, variant, scores, wins, won, seated=bool(seated),
            factions=self.factions(name, order), points=self.sources(name, order),
            minutes=self.minutes(play, name),
        )  # fmt: skip


def _names(plays: Sequence[Play]) -> list[str]:
    """From the column that tells most plays apart, and numbered where that is not enough."""
    columns = [[play.fact(column) for play in plays] for column in ("game", "play")]
    names = max(columns, key=lambda names: len(set(names) - {""}))
    seen = Counter[str]()
    for place, name in enumerate(names):
        name = name or str(place + 1)
        seen[name] += 1
        names[place] = f"{name} ({seen[name]})" if seen[name] > 1 else name
    return names


def _tells_something(play: Playtest, record: Record) -> bool:
    has_result = play.won is not None if record.game.cooperative else bool(play.wins)
    return has_result or any(score is not None for score in play.scores)


def read_playtests(
    source: Source, record: Record, game: str | None = None, points: Mapping[str, str] | None = None
) -> Playtests:
    """`game` is the game's title in a log that holds several. `points` has headings."""
    titles = [game] if game else [record.game.name, record.game.title]
    log = PlayLog(source, titles, bool(game), record.game.cooperative, bool(record.game.factions))
    reckoner = _Reckoner(log, record, points or {})
    problems, left_out, sheet = Problems(), Problems(), log.sheet
    plays, found = log.plays, []
    for play, name in zip(plays, _names(plays), strict=True):
        with problems.at():
            try:
                found.append(reckoner.playtest(play, name))
            except _LeftOutError as reason:
                left_out.add(sheet.place(play.row), f"game {quoted(name)} {reason}.")
                reckoner.note(f"Left out, since each {reason}:", name)
    if len(problems.found) > len(found):  # A few are slips. Many mean that the file is misread.
        problems.raise_any()
    sheet.remarks += [f"Left out the play at {problem}" for problem in problems.found]
    if not any(_tells_something(play, record) for play in found):
        raise InputError(
            *left_out.found[:10],
            f"{sheet.file}: gives no score or result that the study can use. {how_to_score(log)}",
        )
    sheet.remarks += how_to_seat(log)
    if reckoner.slots_are_seats and not record.game.cooperative and "starter" not in sheet.places:
        sheet.remarks.append(
            "The players' columns were taken to be in turn order. If they are not, write "
            f"{sheet.how_to_state('seat', 'none')} in the study."
        )
    sheet.remarks += [
        f"{remark} game{'s' * (len(names) > 1)} {listing(map(quoted, names))}."
        for remark, names in reckoner.noted.items()
    ]
    counts = f"{counted(len(sheet.lines), 'row')}, {counted(len(found), 'play')}"
    return Playtests(found, sheet.summary(counts))
