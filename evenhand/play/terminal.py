"""Plays a game in text."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import click

from evenhand.bots.roster import STANDARD
from evenhand.engine import seat_name
from evenhand.errors import RunError
from evenhand.play.move_log import Line
from evenhand.play.session import RefusedError, Screen, Session
from evenhand.play.venue import Venue
from evenhand.study.saved_games import PERSON, read_saved

WIDTH = 100
MOST_LISTED = 30
HELP = (
    "Type a move's number, or words to narrow the list. "
    "Or: table, cards, rules, back, hint, undo, wrong, quit."
)
GOES_ROUND = "It goes round everyone in turn, and those with nothing to do just pass it on."
CARRY_OVER = "The rules have changed since this game began. Carry it over to the new ones?"


def _token(token: dict[str, Any]) -> str:
    owner = seat_name(token["seat"]) if "seat" in token else ""
    return str(token.get("meaning") or f"{owner} {token['label']}".strip())


def _words(part: dict[str, Any], with_text: bool) -> str:
    if part["type"] != "Piece":
        return f"{part['label']} {part['value']}" if part["type"] == "Counter" else _token(part)
    name = part.get("name") or ("face down" if part.get("face_down") else part.get("key", ""))
    details = [*part.get("text", ()) * with_text, *map(_token, part.get("tokens", ()))]
    details += [f"of the {seat_name(part['seat'])}"] if "seat" in part else []
    details += ["spent"] * part.get("spent", False)
    details += ["placeholder values"] * (with_text and part.get("placeholder", False))
    corner = f" [{part['corner']}]" if part.get("corner", "") != "" else ""
    count = f" x{part['count']}" if "count" in part else ""
    return f"{name}{corner}{count}" + f" ({'; '.join(details)})" * bool(details)


def _square(part: dict[str, Any]) -> str:
    marks = "".join(str(token["label"]) for token in part.get("tokens", ()))
    owner = str(part["seat"] + 1) if "seat" in part else ""
    return f"{marks or owner or part.get('name') or '.':>3}"


def _lines(
    parts: Sequence[dict[str, Any]], number: int, depth: int, with_text: bool
) -> Iterator[str]:
    area, indent = parts[number], "  " * depth
    is_grid = area.get("layout") == "squares" and "at" in parts[area["parts"][0]]
    is_grid |= area.get("shape") == "square"
    rows: dict[float, list[str]] = {}
    for part in (parts[n] for n in area["parts"] if parts[n]["type"] != "Area"):
        words = _square(part) if is_grid else _words(part, with_text)
        row = part["spot"][1] if "spot" in part else part.get("at", [0])[0]
        rows.setdefault(row, []).append(words)
    if area.get("folded") and not with_text:
        yield f"{indent}{area['title']}: type cards to see them"
        return
    yield from [f"{indent}{area['title']}"] * bool(area["title"] and area["parts"])
    for _, row in sorted(rows.items()):
        for line in ["".join(row)] if is_grid else row if with_text else [" | ".join(row)]:
            yield textwrap.fill(
                line, WIDTH, initial_indent=indent + "  ", subsequent_indent=indent + "    "
            )
    for inner in (n for n in area["parts"] if parts[n]["type"] == "Area"):
        yield from _lines(parts, inner, depth + bool(area["title"]), with_text)


def _show_table(view: Screen, with_text: bool = False) -> None:
    for line in _lines(view.parts, view.scene, 0, with_text) if view.scene is not None else ():
        click.echo(line)


def _show_offers(view: Screen, wanted: str = "") -> None:
    words = wanted.lower().split()
    found = [
        (number, offer)
        for number, offer in enumerate(view.offers, 1)
        if all(word in f"{offer.heading} {offer.words}".lower() for word in words)
    ]
    for number, offer in found[: None if words else MOST_LISTED]:
        click.echo(f"{number:4}  {offer.words}")
        for line in filter(None, (offer.effects, offer.warning)):
            click.echo(f"        {line}")
    if not found or (not words and found[MOST_LISTED:]):
        kinds = ", ".join(dict.fromkeys(offer.heading.lower() for offer in view.offers))
        click.echo(f"There are {len(view.offers)} moves, of these kinds: {kinds}. {HELP}")


def _pick(question: str, choices: Sequence[str], default: str) -> str:
    return (
        str(click.prompt(question, default, type=click.Choice(choices))) if choices[1:] else default
    )


def _choose_game(venue: Venue) -> int:
    """An unfinished one, or else a new one."""
    unfinished = [str(n) for n, file in venue.files().items() if not read_saved(file).wins]
    if (number := _pick("Go on with game", ["new", *unfinished], "new")) != "new":
        return int(number)
    variants = [variant.name for variant in venue.record.variants]
    counts = venue.counts(variant := _pick("Variant", variants, variants[0]))
    players = int(_pick("Players", list(map(str, sorted(counts))), str(counts[0])))
    who = ["person", *venue.record.bots]
    seats = [_pick(seat_name(n), who, STANDARD if n else "person") for n in range(players)]
    deal = click.prompt("Deal, or -1 for any", -1, type=click.IntRange(-1))
    seats = [PERSON if seat == "person" else seat for seat in seats]
    return venue.new_game(variant, seats, None if deal < 0 else deal)


def _tell(entries: Sequence[Line], told: list[Line]) -> None:
    for entry in (entry for entry in entries if not any(entry is old for old in told)):
        click.echo("\n".join([entry.words, *(f"      {line}" for _, line in entry.results)]))
    told[:] = entries


def _decide(session: Session, view: Screen) -> None:
    _show_table(view)
    who = view.names[view.decider or 0]
    click.echo("\n".join([f"{view.stage}. {who}.", *view.question]))
    _show_offers(view)
    while True:
        said = click.prompt("Move", type=str).strip()
        if said == "quit":
            raise click.Abort
        if said == "undo":
            return session.undo(view.revision)
        if said == "back":
            return session.call_off(view.revision)
        if said.isdecimal():
            return session.move(view.revision, int(said) - 1)
        if said == "hint":
            session.ask(view.revision)
            if (view := session.view()).hint is None:
                return None
            click.echo(f"The bot would play {view.hint + 1}: {view.offers[view.hint].words}")
        elif said == "wrong":
            click.echo(session.mark_as_wrong(view.revision))
        elif said == "rules":
            for title, lines in session.rulebook():
                click.echo("\n".join([title, *(textwrap.fill(f"  {x}", WIDTH) for x in lines)]))
        elif said in ("table", "cards"):
            _show_table(view, with_text=said == "cards")
        else:
            _show_offers(view, said)


def _play(session: Session) -> Screen:
    told: dict[int | None, list[Line]] = {}
    while True:
        view = session.view()
        _tell(view.entries, told.setdefault(view.viewer, []))
        if view.fault and not session.is_sound and view.can_undo:
            click.confirm(f"{view.fault}\nUndo the last move that still fits?", abort=True)
            session.undo(view.revision)
            continue
        if view.fault:
            raise RunError(f"{view.fault}\nThe game is kept. Mend the rules, and go on with it.")
        if view.outcome:
            return view
        try:
            if view.pass_to is not None:
                click.clear()
                if view.goes_round:
                    click.echo(GOES_ROUND)
                click.prompt(
                    f"Pass to the {seat_name(view.pass_to)}, and press Enter",
                    "",
                    show_default=False,
                )
                session.sit(view.revision)
            elif view.offers:
                _decide(session, view)
            else:
                session.advance(view.revision)
        except RefusedError as refusal:
            click.echo(str(refusal))


def play_in_text(venue: Venue) -> None:
    session = Session(venue, _choose_game(venue))
    click.echo(HELP)
    try:
        if (view := session.view()).can_carry_over and click.confirm(CARRY_OVER):
            session.carry_over(view.revision)
        click.echo(session.view().verdict)
        view = _play(session)
    except click.Abort:
        click.echo(f"\nGame {session.number} is saved.")
        return
    assert view.outcome is not None
    click.echo("\n".join([view.outcome.headline, *view.outcome.reasons]))
    seats = [seat_name(seat).split()[0] for seat in range(len(view.names))]
    rows: list[tuple[str, Sequence[object]]] = [("Seat", seats), *view.outcome.sources]
    for source, points in rows if view.outcome.sources[1:] else []:
        click.echo(f"  {source:<30}{''.join(f'{own:>6}' for own in points)}")
    click.echo(view.verdict)
