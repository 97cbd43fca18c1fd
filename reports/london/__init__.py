"""London's own answers and sections."""

from .answers import answers
from .sections import SECTIONS

REPLACES = ()

__all__ = ["REPLACES", "SECTIONS", "answers"]
