"""What the first page says of the games that can be begun, and of those that are saved."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from evenhand.bots.roster import STANDARD
from evenhand.play.venue import Venue
from evenhand.study.saved_games import NOT_STUDIED, PERSON, read_saved, why_no_playtest
from evenhand.tabletop.outcome import outcome_as_stored
from evenhand.words import listed


class Listing(NamedTuple):
    number: int
    date: str
    variant: str
    seats: str
    result: str
    playtest: str


def listing(venue: Venue, number: int, file: Path) -> Listing:
    saved = read_saved(file)
    date = saved.begun or datetime.fromtimestamp(file.stat().st_mtime)
    result = f"At move {len(saved.moves) + 1}."
    if saved.wins:
        is_shared = venue.record.game.cooperative
        outcome = outcome_as_stored(saved.scores, saved.wins, "", is_shared)
        result = f"{outcome.headline} {outcome.reasons[0]}"
    left_out = why_no_playtest(saved, venue.record, venue.folder)
    counts = "It is a playtest." if saved.wins else "It will be a playtest."
    return Listing(
        number,
        f"{date.day} {date:%B %Y, %H:%M}",
        saved.variant,
        listed(bot or "a person" for bot in saved.seats),
        result,
        f"It {left_out}, so it is no playtest." if left_out else counts,
    )


def tables(venue: Venue) -> dict[str, list[tuple[int, list[str]]]]:
    """By variant: each player count, with the verdict on a game of people, and on one with bots."""

    def said(variant: str, players: int) -> list[str]:
        left_out = "" if players in venue.studied(variant) else NOT_STUDIED
        unless = "" if left_out else " A hint or an undo would rule it out."
        return [venue.verdict([PERSON, other], left_out) + unless for other in (PERSON, STANDARD)]

    names = (variant.name for variant in venue.record.variants)
    return {name: [(count, said(name, count)) for count in venue.counts(name)] for name in names}
