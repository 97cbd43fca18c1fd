"""The Jinja environment, which escapes all text."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from evenhand.words import capital, counted


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals.update(capital=capital, counted=counted)
    made.policies["json.dumps_function"] = lambda x, **_: msgspec.json.encode(x).decode()
    return made


def rendered(template: str, **values: object) -> str:
    return environment().get_template(template).render(values)


def write_page(page: str, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(page, "utf-8")


def render(template: str, target: Path, **values: object) -> None:
    write_page(rendered(template, **values), target)
