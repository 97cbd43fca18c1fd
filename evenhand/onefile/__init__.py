"""A game that extends `evenhand.Game`, and what presents it to the engine."""
