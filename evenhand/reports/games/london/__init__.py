"""London's own answers and sections."""

from evenhand.reports.games.london.answers import answers
from evenhand.reports.games.london.sections import SECTIONS

REPLACES = ()

__all__ = ["REPLACES", "SECTIONS", "answers"]
