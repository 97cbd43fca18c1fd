"""The answers and sections of Guilds of London with Wards of London."""

from evenhand.reports.games.wards.answers import answers
from evenhand.reports.games.wards.sections import SECTIONS
from evenhand.reports.sections import USUAL_SECTIONS

# SECTIONS draws the usual ones itself, without the variants that only switch a rule off.
REPLACES = USUAL_SECTIONS

__all__ = ["REPLACES", "SECTIONS", "answers"]
