"""Fingerprints of values and of files, by which stale results are told from current ones."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

import msgspec


def fingerprint(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:20]


def file_fingerprint(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:20]


@cache
def folder_fingerprint(*folders: Path) -> str:
    """Covers the name and content of every file in them."""
    return fingerprint([
        (path.relative_to(folder).as_posix(), path.read_bytes().replace(b"\r\n", b"\n"))
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ])  # fmt: skip
