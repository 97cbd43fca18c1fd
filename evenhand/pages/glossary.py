"""The words of ours that a page uses, and what they mean."""

from __future__ import annotations

import re
from collections.abc import Mapping

from markupsafe import Markup, escape

VERDICTS = {
    "better, worse": "It clearly differs from the other variant, by enough to matter.",
    "higher, lower": "The same, for a measure on which neither way is better.",
    "about the same": "Any gap is smaller than matters.",
    "too high, too low": "It is clearly past a fair share, aim or limit, by enough to matter.",
    "fine": "It is not.",
    "too few games": "The games cannot tell which of these it is.",
    "depends on play": "Two networks that learnt the game apart give clearly different figures.",
}
OURS = {
    "95% interval": (
        "The range in which the true figure for these bots very likely lies. Brackets give it, "
        "with the number of games."
    ),
    "percentage points": "A gap between two shares: from 25% to 28% is 3 percentage points.",
    "network": "What the bot ‘learned’ plays by. A study has two, which learn the game apart.",
    "variant": "One set of rules and components that the study tries.",
    "baseline": "The study's first variant, with which the others are compared.",
    "line-up": "Which bots sit at the table.",
    "deal": "One run of shuffles and dice. Every variant plays the same deals.",
    "fresh deals": (
        "New games, played after something stood out, so that a lucky figure is not reported."
    ),
    "placeholder": "A value that was made up, since the published one is not known.",
    "other placeholder values": (
        "Shaken copies of the components, with made-up costs and amounts moved by about a fifth. "
        "Counts, switches and any track of levels stay as they are."
    ),
    "size that matters": (
        "For a share, 3 percentage points unless the study says otherwise. For anything else, a "
        "fifth of its spread between games."
    ),
    "half-time": "After half the rounds, or half of the only one. The leader has most points.",
}
# Too common to mark wherever they stand.
UNMARKED = ("variant", "deal", "half-time", "percentage points", "95% interval")


def explained(text: str, words: Mapping[str, str]) -> Markup:
    """Each word of the glossary shows its meaning, and leads to it."""
    marked = sorted((word for word in words if word not in UNMARKED), key=len, reverse=True)
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, marked))})(?!\w)", text)
    link = Markup('<a class="word" href="#words" title="{}">{}</a>')
    return Markup().join(
        link.format(words[p], p) if n % 2 else escape(p) for n, p in enumerate(parts)
    )
