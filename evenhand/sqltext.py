"""Spells values and names in SQL, so that a user's text is never taken for code."""

from __future__ import annotations


def literal(value: object) -> str:
    if value is None:
        return "NULL"
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else repr(value)


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
