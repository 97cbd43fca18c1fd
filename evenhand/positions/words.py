"""Puts a program's values into words."""

from __future__ import annotations

import ast
import re
from contextlib import suppress

from evenhand.words import capital

NOTHING = "\N{EN DASH}"
MEMBER = re.compile(r"<\w+\.(\w+): [^<>]*>")  # Of an Enum.
CODE = re.compile(r"[(\[<]|\w+\(\w+=")


def spaced(name: object) -> str:
    return str(name).replace("_", " ").strip()


def _read(node: ast.expr) -> object:
    """A record, such as Card(rank=7, suit='oak'), gives its name or else its values."""
    if isinstance(node, ast.Call):
        fields = {field.arg: _read(field.value) for field in node.keywords}
        return fields.get("name") or [*map(_read, node.args), *fields.values()]
    if isinstance(node, ast.Tuple | ast.List):
        return list(map(_read, node.elts))
    return ast.literal_eval(node)


def _parsed(text: str) -> ast.expr:
    text = MEMBER.sub(lambda found: repr(spaced(found[1]).capitalize()), text)
    return ast.parse(text, mode="eval").body


def fields_in(text: str) -> dict[str, object]:
    """Those of a dict or a dataclass that has been turned into text. Other text has none."""
    with suppress(ValueError, SyntaxError, TypeError):
        node = _parsed(text) if text.endswith(("}", ")")) else None
        if isinstance(node, ast.Call) and not node.args:
            return {str(field.arg): _read(field.value) for field in node.keywords}
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            return {str(_read(key)): _read(value) for key, value in pairs if key}
    return {}


def plainly(value: object) -> str:
    """With no brackets or quotes, even if it has already been turned into text."""
    if isinstance(value, str):
        if not CODE.match(value):
            return str(value)
        with suppress(ValueError, SyntaxError, TypeError):
            value = _read(_parsed(value))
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


def as_an_order(words: str) -> str:
    """'chooses buy Gold' becomes 'Buy Gold', and 'ends the turn' becomes 'End the turn'."""
    verb = r"^(?:chooses |(?!has )([a-z]+?)(?:(?:(?<=ss|sh|ch)|(?<=[ox]))es|s)\b)"
    return capital(re.sub(verb, r"\1", re.sub(r"^([a-z]{2,})ies\b", r"\1ys", words)))
