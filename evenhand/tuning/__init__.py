"""Searches for the rule values and component cells that meet a study's targets."""
