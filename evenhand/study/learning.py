"""Reads a study's `learn`, and finds the network that comes with its game."""

from __future__ import annotations

import os
from pathlib import Path

from evenhand.bots.roster import LEARNED
from evenhand.errors import InputError
from evenhand.games import LoadedGame
from evenhand.hashing import file_fingerprint
from evenhand.history import SHIPPED_NETWORK, read_history
from evenhand.record import MOST_GAMES_IN_CELL, Learning
from evenhand.study.kinds import Given
from evenhand.study.lineups import read_bot

DEFAULT_GAMES = 200_000
DEFAULT_SETTING = "EVENHAND_LEARN"


def shipped_network(loaded: LoadedGame) -> Path | None:
    file = next(filter(Path.is_file, loaded.network_files), None)
    if file and not read_history(file):
        raise InputError("is not a network, or is damaged. Delete it, or train it again.", at=file)
    return file


def _default_games() -> int:
    text = os.environ.get(DEFAULT_SETTING) or str(DEFAULT_GAMES)
    if not text.isdecimal() or 0 < int(text) < 100:
        raise InputError(f"{DEFAULT_SETTING} must be 0, or 100 or more games. It is {text!r}.")
    return int(text)


def read_learning(loaded: LoadedGame, study: Given, folder: Path) -> Learning:
    given, file = study["learn"], shipped_network(loaded)
    ready = f"{SHIPPED_NETWORK}.{file_fingerprint(file)}" if file else ""
    if given is None:
        games = 0 if "learn" in study else _default_games()
        return Learning(games=games, is_default=True, seed=study["seed"], ready=ready)
    teacher = read_bot(loaded, given["imitate"], folder) if "imitate" in given else None
    if teacher and teacher.bot == LEARNED:
        raise given.at["imitate"].error("the learned bot cannot imitate itself. Name another.")
    usual = MOST_GAMES_IN_CELL if given["minutes"] else _default_games() or DEFAULT_GAMES
    return Learning(
        games=given["games"] or usual,
        is_default=not (given["games"] or given["minutes"]),
        seed=given.get("seed", study["seed"]),
        minutes=given["minutes"],
        teacher=teacher,
        ready=ready,
    )
