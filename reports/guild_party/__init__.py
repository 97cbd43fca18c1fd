"""Guild Party's own answers and sections."""

from evenhand.pages import sections as usual

from .answers import answers
from .sections import SECTIONS

REPLACES = (usual.losses, usual.against_baseline, usual.scores, usual.length, usual.play)

__all__ = ["REPLACES", "SECTIONS", "answers"]
