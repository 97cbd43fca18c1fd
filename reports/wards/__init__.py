"""The answers and sections of Guilds of London with Wards of London."""

from .answers import answers
from .sections import REPLACES, SECTIONS
from .variants import featured

__all__ = ["REPLACES", "SECTIONS", "answers", "featured"]
