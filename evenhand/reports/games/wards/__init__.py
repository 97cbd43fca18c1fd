"""The answers and sections of Guilds of London with Wards of London."""

from evenhand.reports.games.wards.answers import answers
from evenhand.reports.games.wards.sections import REPLACES, SECTIONS
from evenhand.reports.games.wards.variants import featured

__all__ = ["REPLACES", "SECTIONS", "answers", "featured"]
