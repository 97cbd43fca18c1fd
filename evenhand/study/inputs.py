"""Finds the files that a study may read, without reading it as a study: it may have a mistake."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.tokens import ScalarToken

from evenhand.errors import InputError
from evenhand.lab import SHIPPED, SIM, lab_of_study
from evenhand.tables.document import LARGEST_STUDY
from evenhand.tables.text import read_text

PARTS_OF_A_LAB = (SIM, "analysis", "reports", "config")
BESIDE = ("*.py", "*.sql", "*.yaml", "*.yml", "*.csv", "components/*.csv", "*.weights.json")
WITHIN = (".py", ".sql", ".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods", ".json", ".npz")


def named_in(study: Path) -> list[Path]:
    """Each word of it that could be a path, whether or not anything is there yet."""
    named = []
    with suppress(InputError, YAMLError):
        for token in YAML(typ="safe", pure=True).scan(read_text(study, LARGEST_STUDY).text):
            if isinstance(token, ScalarToken) and token.value.strip("./\\~"):
                named.append(study.parent / os.path.expanduser(token.value))
    labs = {lab_of_study(study.parent), SHIPPED}
    return [study, *named, *(lab / part for lab in labs for part in PARTS_OF_A_LAB)]


def files_at(path: Path, results: Path) -> Iterator[Path]:
    """A file with the code beside it, or what a folder holds, but for editors' spare copies."""
    if os.path.isfile(path):
        beside = (file for pattern in BESIDE for file in path.parent.glob(pattern))
        yield from (path, *(file for file in beside if file.name[0] not in ".~#"))
    elif os.path.isdir(path) and not results.resolve().is_relative_to(path.resolve()):
        for folder, _, names in os.walk(path):
            own = (name for name in names if name.endswith(WITHIN) and name[0] not in ".~#")
            yield from (Path(folder, name) for name in own)
