"""The words of ours that a page uses, and what they mean."""

from __future__ import annotations

import re
from collections.abc import Mapping

from markupsafe import Markup, escape

GRADES = {
    "firm": "Confirmed on fresh deals, and about as large in every check that was run.",
    "likely": (
        "The games say so, but it is not confirmed, or a check found less, found far more, or "
        "could not tell."
    ),
    "depends": (
        "It clearly goes the other way at some table, with other bots, or with other placeholder "
        "values."
    ),
    "unknown": "There were too few games to say.",
}
OURS = {
    "95% interval": (
        "The range in which the true figure for these bots very likely lies. Brackets give it, "
        "with the number of games."
    ),
    "percentage points": "A gap between two shares: from 25% to 28% is 3 percentage points.",
    "variant": "One set of rules and components that the study tries.",
    "baseline": "The study's first variant, with which the others are compared.",
    "line-up": "Which bots sit at the table.",
    "cases": "Each case, or cell, is one variant at one number of players, with one line-up.",
    "deal": "One run of shuffles and dice. Every variant plays the same deals.",
    "fresh deals": (
        "New games, played after something stood out, so that a lucky figure is not reported."
    ),
    "placeholder": "A value that was made up, since the published one is not known.",
    "other placeholder values": (
        "Shaken copies of the components, with every made-up number moved by about a fifth."
    ),
    "weaker bots": (
        "The bot novice plays on first impressions, and casual is half-way from it to standard."
    ),
}
# Too common to mark wherever they stand.
UNMARKED = ("variant", "deal", "percentage points", "95% interval")


def explained(text: str, words: Mapping[str, str]) -> Markup:
    """Each word of the glossary shows its meaning, and leads to it."""
    marked = sorted((word for word in words if word not in UNMARKED), key=len, reverse=True)
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, marked))})(?!\w)", text)
    link = Markup('<a class="word" href="#words" title="{}">{}</a>')
    return Markup().join(
        link.format(words[p], p) if n % 2 else escape(p) for n, p in enumerate(parts)
    )
