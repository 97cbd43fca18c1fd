"""Puts a program's values into words."""

from __future__ import annotations

import ast
import re
from contextlib import suppress

NOTHING = "\N{EN DASH}"


def spaced(name: object) -> str:
    return str(name).replace("_", " ").strip()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plainly(value: object) -> str:
    """With no brackets or quotes, even if it has already been turned into text."""
    if isinstance(value, str) and value[:1] in ("(", "["):
        with suppress(ValueError, SyntaxError, TypeError):
            value = ast.literal_eval(value)
    if isinstance(value, dict):
        return ", ".join(f"{spaced(plainly(key))} {plainly(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(plainly, value)) or NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return NOTHING if value is None else str(value)


def singular(noun: str) -> str:
    """Only where the rule is safe, as in coins and cards."""
    return re.sub(r"(?<=[bdgklmnprtwy])s$", "", noun)


def amount_of(count: int, noun: str) -> str:
    """`noun` may give its two forms, as in point|points."""
    forms = noun.split("|")
    return f"{count} {forms[0] if abs(count) == 1 else forms[-1]}"
