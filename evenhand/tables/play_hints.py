"""Says which `columns:` would read a log's scores or its seats, from what its cells look like."""

from __future__ import annotations

from evenhand.tables.play_columns import are_numbers, place_of
from evenhand.tables.plays import PlayLog

MOST_ADDED = 12


def _by_play(log: PlayLog, column: int) -> list[list[str]]:
    lines = log.sheet.lines
    return [[lines[row][column] for row in play.rows] for play in log.plays if play.rows[1:]]


def how_to_score(log: PlayLog) -> str:
    sheet = log.sheet
    scores = [
        index
        for index in sheet.spare()
        if are_numbers(sheet.cells(index))
        and any(len(set(own)) > 1 for own in _by_play(log, index))
    ]
    parts = [sheet.header[index] for index in scores if sheet.header[index]][:MOST_ADDED]
    advice = [
        f"If column {letter} is the score, write {sheet.how_to_state('score', letter)}."
        for letter in (sheet.label(index) for index in scores if not sheet.header[index])
    ]
    if parts[1:]:
        advice.append(f"To add up columns, write {sheet.how_to_state('score', ' + '.join(parts))}.")
    return " ".join(advice) or (
        "If its headings are other words, give them in the study, as in "
        f"{sheet.how_to_state('score', parts[0] if parts else 'Heading')}. For a row that holds a "
        "whole play, write columns: {player 1 score: Ann, player 2 score: Ben}."
    )


def _are_seats(cells: list[str]) -> bool:
    places = {place_of(cell) for cell in cells}
    return any(places == set(range(first, first + len(cells))) for first in (0, 1))


def how_to_seat(log: PlayLog) -> list[str]:
    """For a log that has none: the columns that number the players of most plays."""
    sheet = log.sheet
    if {"seat", "starter"} & (sheet.places.keys() | sheet.stated):
        return []
    return [
        f"Column {sheet.label(index)!r} looks like the seats. If it is, write "
        f"{sheet.how_to_state('seat', sheet.label(index))} in the study."
        for index in sheet.spare()
        if 2 * sum(map(_are_seats, plays := _by_play(log, index))) > len(plays)
    ]
