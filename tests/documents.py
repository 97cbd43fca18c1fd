"""Reads the examples out of the docs, so that tests can run them."""

import re

from tests.driving import ROOT


def blocks(page, language):
    text = (ROOT / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def write_tutorial(folder):
    pig, bot = blocks("docs/tutorial.md", "python")
    (study,), (sql,) = blocks("docs/tutorial.md", "yaml"), blocks("docs/tutorial.md", "sql")
    for name, text in {
        "pig.py": pig,
        "hold_at.py": bot,
        "study.yaml": study,
        "pig.sql": sql,
    }.items():
        (folder / name).write_text(text, "utf-8")
