"""Joins the manual's pages on writing a game into one, for a reader who has no other."""

from __future__ import annotations

import re

from evenhand.lab import SHIPPED

PARTS = {
    "examples.md": (),
    "your-own-game.md": ("The bots that come free", "Compiling", "Your own measures", "A bot"),
    "secrets-and-sides.md": (),
    "card-text.md": (),
}
"""Each page, with the sections that a writer of rules can do without."""
LINK = re.compile(r"(?<![\w\]])\[([^\[\]]+)\]\([\w./#-]+\)")


def _page(name: str, left_out: tuple[str, ...]) -> str:
    text = (SHIPPED / "docs" / name).read_text("utf-8")
    sections = re.split(r"(?m)^(?=#{2,3} )", text)
    kept = (one for one in sections if one.partition("\n")[0].lstrip("# ") not in left_out)
    return LINK.sub(r"\1", "".join(kept)).strip()


def reference() -> str:
    return "".join(f"\n---\n\n{_page(name, left_out)}\n" for name, left_out in PARTS.items())
