"""Where people and bots part ways, from the games that people played at the screen."""

from __future__ import annotations

from collections.abc import Sequence

from evenhand.footer import Table
from evenhand.pages.wording import named, plain
from evenhand.record import Choices, Playtest, Record
from evenhand.words import counted

# A kind of action is remarked on only if people and the bot differ by so many choices.
FEWEST_APART = 3


def _choices(plays: Sequence[Playtest]) -> list[tuple[str, Choices]]:
    """Those that people favour most come first."""
    totals = {}
    for kind in dict.fromkeys(kind for play in plays for kind in play.choices):
        own = [play.choices[kind] for play in plays if kind in play.choices]
        counts = ((one.offered, one.by_people, one.by_bot) for one in own)
        totals[kind] = Choices(*map(sum, zip(*counts, strict=True)))
    return sorted(totals.items(), key=lambda entry: entry[1].by_bot - entry[1].by_people)


def _results(record: Record, plays: Sequence[Playtest]) -> str:
    mixed = [play for play in plays if any(play.bots)]
    if not mixed:
        return ""
    games = counted(len(mixed), "game")
    if record.game.cooperative:
        return f"With bots in the team, they won {sum(bool(p.won) for p in mixed)} of {games}."
    seats = [(p, win) for p in mixed for bot, win in zip(p.bots, p.wins, strict=True) if not bot]
    won = sum(win for _, win in seats)
    fair = sum(record.game.fair_share(len(play.bots)) for play, _ in seats)
    return f"Against bots they took {won:.3g} of the wins in {games}, where {fair:.3g} is fair."


def parting(record: Record) -> Table | None:
    if not (plays := [play for play in record.playtests if play.decisions]):
        return None
    decisions, choices = sum(play.decisions for play in plays), _choices(plays)
    text = (
        f"In {counted(len(plays), 'game')} at the screen, people did as the standard bot would "
        f"have in {sum(play.agreed for play in plays) / decisions:.0%} of "
        f"{counted(decisions, 'decision')}."
    )
    for way, sign, ends in (("more", 1, choices[:1]), ("less", -1, choices[-1:])):
        for kind, own in ends:
            if sign * (own.by_people - own.by_bot) >= FEWEST_APART:
                times = f"{counted(own.by_people, 'time')} to its {own.by_bot}"
                text += f" They chose {named(plain(kind))} {way} often: {times}."
    rows = [[plain(kind), *map(str, (c.offered, c.by_people, c.by_bot))] for kind, c in choices]
    headings = ["Kind of action", "On offer", "People chose it", "The bot would have"]
    caption = f"{text} {_results(record, plays)}".strip()
    return Table("Where do people and bots part ways?", caption, headings, rows)
