"""Positions, moves and laws, as a designer writes them in a game's own words."""
