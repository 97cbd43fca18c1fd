"""Writes the page that steps through one game."""

from __future__ import annotations

import base64
import gzip
from pathlib import Path
from typing import NamedTuple

from evenhand.pages.rendering import rendered, write_page
from evenhand.tabletop.story import Story, read_stories


class Replay(NamedTuple):
    file: Path
    packed: str
    """The whole page, as a report carries it."""


def replay_page(story: Story) -> str:
    return rendered("replay.html", story=story)


def write_replays(stories: Path, folder: Path) -> dict[int, Replay]:
    """A page for each stored story, by its game's id."""
    replays = {}
    for story in read_stories(stories):
        page, file = replay_page(story), folder / f"{story.heading.game_id}.html"
        write_page(page, file)
        packed = base64.b64encode(gzip.compress(page.encode(), compresslevel=6, mtime=0))
        replays[story.heading.game_id] = Replay(file, packed.decode())
    return replays
