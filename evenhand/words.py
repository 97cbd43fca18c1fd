"""Small turns of English that messages, answers and replays all use."""

from __future__ import annotations

import re
from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spoken(name: str) -> str:
    """A name such as `starting_money=5`, as words."""
    return re.sub(r"(?<=[^\W_])[_=](?=[^\s=_])", " ", name)
