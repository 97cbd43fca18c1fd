"""Which of the library's own files bear on how games go: all but those that are declared here."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from evenhand.hashing import fingerprint
from evenhand.lab import PACKAGE
from evenhand.loading.essence import library_essence

# Each is a folder, or a module without its ending.
# fmt: off
HARMLESS = {
    # Builds, and the shipped lab, whose games have fingerprints of their own.
    "_compiled", "shipped",
    # What these make of a designer's files is in the record, and counts there.
    "study",
    *(f"tables/{name}" for name in (
        "asides", "bg_stats", "components", "differences", "ditto", "excel", "headings",
        "open_document", "opening", "play_columns", "play_hints", "play_points", "plays", "sheets",
        "sums", "workbooks",
    )),
    # These start games, or deal with finished ones.
    "__main__", "attempts", "bench", "charting", "cli", "database", "errors", "findings",
    "footer", "pages", "play", "store", "tabletop", "tuning", "words",
    *(f"workflow/{name}" for name in (
        "analysis", "checking", "confirmation", "diagnosis", "estimating", "examples",
        "exercising", "first_figures", "graph", "kept_rules", "launch",
        "leader", "leaks", "lint",
        "misspelling", "next_steps", "open_decks", "origins", "outlines", "ownership",
        "predictions", "publishing", "renamed", "replaying", "rulebook", "runs", "surveys",
        "trying", "units", "unreached", "versions", "visibility", "workers",
        "worth",
    )),
}
# fmt: on
# These count only where they are used.
SEARCHING = ("bots/search", "bots/tree")
LEARNING = ("learning", "workflow/teaching", "bots/greedy")


def _files(folder: Path, left_out: set[str]) -> Iterator[Path]:
    for path in (folder / name for name in sorted(os.listdir(folder))):
        if path.relative_to(PACKAGE).with_suffix("").as_posix() in left_out:
            continue
        if path.suffix in (".py", ".c", ".h") and not path.name.startswith("."):
            yield path
        elif path.name != "__pycache__" and path.is_dir():
            yield from _files(path, left_out)


def deciding_files(*used: str) -> list[Path]:
    return list(_files(PACKAGE, HARMLESS | {*SEARCHING, *LEARNING} - {*used}))


@cache
def library_code(*used: str) -> str:
    texts = {file: file.read_text("utf-8") for file in deciding_files(*used)}
    python = library_essence([text for file, text in texts.items() if file.suffix == ".py"])
    return fingerprint(python, [text for file, text in texts.items() if file.suffix != ".py"])
