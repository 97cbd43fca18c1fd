"""The answers and sections of Oranges and Lemons."""

from evenhand.reports import sections as usual
from evenhand.reports.games.oranges_and_lemons.answers import answers
from evenhand.reports.games.oranges_and_lemons.sections import SECTIONS

# A switch fixes the length, and there is one ending.
REPLACES = (usual.seats, usual.length)

__all__ = ["REPLACES", "SECTIONS", "answers"]
