"""Evenhand, a balance lab for board-game designers."""

__version__ = "0.1.0"
