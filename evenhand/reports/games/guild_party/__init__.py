"""Guild Party's own answers and sections."""

from evenhand.reports import sections as usual
from evenhand.reports.games.guild_party.answers import answers
from evenhand.reports.games.guild_party.sections import SECTIONS

REPLACES = (usual.losses, usual.against_baseline, usual.scores, usual.length, usual.play)

__all__ = ["REPLACES", "SECTIONS", "answers"]
