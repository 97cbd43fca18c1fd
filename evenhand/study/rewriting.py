"""Writes new keys into a study's text, and leaves its comments and its layout as they are."""

from __future__ import annotations

import json
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode

from evenhand.engine.switches import show
from evenhand.errors import InputError
from evenhand.tables.document import DECIMAL, NULLS, WHOLE, parse_document

# A new value of these takes the place of the old. Other mappings are merged.
WHOLE_VALUES = ("sweep", "measures")


def flow(value: Any) -> str:
    """A value as one line of YAML."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(flow, value))}]"
    if not isinstance(value, str):
        return "" if value is None else show(value)
    is_plain = re.fullmatch(r"[^\W\d_][\w .]*(?<! )", value) and value not in NULLS
    is_number = WHOLE.fullmatch(value) or DECIMAL.fullmatch(value)
    return value if is_plain or is_number else json.dumps(value, ensure_ascii=False)


def as_lines(keys: dict[str, Any], indent: str = "") -> str:
    """Each key has a line, as has each variant."""
    return "".join(
        f"{indent}{key}:\n{as_lines(value, indent + '  ')}"
        if key == "variants"
        else f"{indent}{flow(key)}: {flow(value)}\n"
        for key, value in keys.items()
    )


def _merged(old: Any, new: Any, key: str = "") -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)) or key in WHOLE_VALUES:
        return new
    return old | {name: _merged(old.get(name), value, name) for name, value in new.items()}


def _end(node: Any) -> int:
    """A block's own mark lies after the comments that follow it."""
    while isinstance(node.value, list) and node.value and not node.flow_style:
        last = node.value[-1]
        node = last if not isinstance(last, tuple) else max(last, key=lambda n: n.end_mark.index)
    return int(node.end_mark.index)


def _added(text: str, node: Any, key: str, value: Any) -> str:
    if node.flow_style:
        at = node.start_mark.index + 1 if not node.value else _end(node.value[-1][1])
        return f"{text[:at]}{', ' * bool(node.value)}{flow(key)}: {flow(value)}{text[at:]}"
    at, indent = text.index("\n", _end(node) - 1) + 1, " " * node.value[0][0].start_mark.column
    return text[:at] + as_lines({key: value}, indent) + text[at:]


def _with_key(text: str, path: list[str], value: Any) -> str:
    node = YAML(typ="safe", pure=True).compose(text)
    for depth, key in enumerate(path):
        found = next((pair for pair in node.value if pair[0].value == key), None)
        rest = value
        for inner in reversed(path[depth + 1 :]):
            rest = {inner: rest}
        if found is None:
            return _added(text, node, key, rest)
        name, node = found
        if depth + 1 == len(path) or not isinstance(node, MappingNode):
            start = text.index(":", name.end_mark.index) + 1
            stop = max(_end(node), start) if node.value != "" or node.style else start
            comments = (
                re.findall(r"(?m)(?:^|\s)(#.*)$", text[start:stop])
                if "\n" in text[start:stop]
                else []
            )
            return f"{text[:start]} {flow(rest)}{''.join(f'  {c}' for c in comments)}{text[stop:]}"
    return text


def _leaves(keys: dict[str, Any], old: Any, path: list[str]) -> list[tuple[list[str], Any]]:
    found = []
    for key, value in keys.items():
        had = old.get(key) if isinstance(old, dict) else None
        is_merged = isinstance(value, dict) and isinstance(had, dict) and key not in WHOLE_VALUES
        found += _leaves(value, had, [*path, key]) if is_merged else [([*path, key], value)]
    return found


def with_keys_written(text: str, lines: str, file: str) -> str:
    """`lines` are YAML. Raises InputError if the result would say anything else than is meant."""
    old, new = (parse_document(one, file).as_typed() for one in (text, lines))
    assert isinstance(new, dict)
    if not isinstance(old, dict):
        raise InputError("is no longer a study. Give it its keys back, and run it.", at=file)
    text = text.rstrip("\n") + "\n"
    try:
        for path, value in _leaves(new, old, []):
            text = _with_key(text, path, value)
        if parse_document(text, file).as_typed() == _merged(old, new):
            return text
    except (InputError, YAMLError):
        pass
    raise InputError(
        f"is laid out in a way that cannot be added to. Add these lines:\n{lines}", at=file
    )
