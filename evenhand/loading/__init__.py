"""Runs Python that is named by its path: a game, a bot or a game's report."""
