"""`evenhand play`"""

from __future__ import annotations

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
from filelock import FileLock, Timeout

from evenhand.errors import InputError, RunError
from evenhand.play.venue import Venue
from evenhand.study.discovery import find_studies


def play_study(study: str, results: Path, port: int, browser: bool, terminal: bool) -> None:
    if (paths := find_studies([study]))[1:]:
        raise InputError("holds several studies. Name one of them.", at=Path(study))
    venue = Venue(paths[0], results)
    home = venue.folder.saved_games(venue.record.name)
    home.mkdir(parents=True, exist_ok=True)
    lock = FileLock(home / ".lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise RunError(f"'{study}' is being played already. Use that, or stop it first.") from None
    for remark in venue.homes.remarks:
        click.echo(remark)
    if not (venue.record.game.has_own_bot or venue.record.learnt):
        click.echo("The bots have not learnt this game. They play better after a run that learns.")

    def announce(address: str) -> None:
        click.echo(f"Playing {venue.record.game.title} at {address}\nPress Ctrl-C to stop.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    if terminal:
        from evenhand.play.terminal import play_in_text

        play_in_text(venue)
        return
    from evenhand.play.server import serve

    with suppress(KeyboardInterrupt):
        serve(venue, port, announce)
