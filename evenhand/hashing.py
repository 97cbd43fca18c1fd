"""Fingerprints of values and of files, by which stale results are told from current ones."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

import msgspec


def fingerprint(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:20]


def file_fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


def _contents(folder: Path) -> list[tuple[str, bytes]]:
    return [
        (path.relative_to(folder).as_posix(), path.read_bytes().replace(b"\r\n", b"\n"))
        for path in sorted(folder.rglob("*"), key=lambda path: path.parts)
        if path.is_file() and "__pycache__" not in path.parts
    ]


_contents_once = cache(_contents)


def folder_fingerprint(*folders: Path) -> str:
    """Covers the name and content of every file in them. The library's own are read only once."""
    library = Path(__file__).parent
    read = ((_contents_once if f.is_relative_to(library) else _contents)(f) for f in folders)
    return fingerprint([entry for entries in read for entry in entries])
