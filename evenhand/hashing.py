"""Fingerprints of values and of source files, by which stale results are told from current ones."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

import msgspec

PACKAGE = Path(__file__).parent


def fingerprint(*values: object) -> str:
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:20]


@cache
def layer_fingerprint(layer: str, game: str = "") -> str:
    """Covers a layer's shared files, and its folder for one game."""
    root = PACKAGE / layer
    files = {}
    for path in sorted(root.rglob("*")):
        parts = path.relative_to(root).parts
        for_other_game = parts[0] == "games" and len(parts) > 2 and parts[1] != game
        if path.is_file() and "__pycache__" not in parts and not for_other_game:
            files["/".join(parts)] = path.read_bytes()
    return fingerprint(files)
