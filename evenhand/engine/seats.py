"""What people call the seats. Code and SQL number them from 0."""

import re

from evenhand.errors import InputError, quoted

ORDINAL = re.compile(r"\b([1-9]\d*)(?:st|nd|rd|th)\b(?: (?:seat|player)\b)?", re.IGNORECASE)


def ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def seat_name(seat: int) -> str:
    """Seat 0 is the 1st seat."""
    return f"{ordinal(seat + 1)} seat"


def place_in(text: str) -> int | None:
    """From 0, for `2nd` or `2nd seat`."""
    return int(found[1]) - 1 if (found := ORDINAL.fullmatch(text.strip())) else None


def seat_called(text: str, players: int) -> int:
    """A bare number is refused, since people count from 1 and code from 0."""
    if (seat := place_in(text)) is None or seat >= players:
        seats = ", ".join(ordinal(n + 1) for n in range(players))
        raise InputError(f"{quoted(text)} is no seat of this game. Write one of: {seats}.")
    return seat
