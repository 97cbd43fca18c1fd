"""The answers and sections of Oranges and Lemons."""

from evenhand.pages import sections as usual

from .answers import answers
from .sections import SECTIONS

# A switch fixes the length, and there is one ending.
REPLACES = (usual.seats, usual.length)

__all__ = ["REPLACES", "SECTIONS", "answers"]
