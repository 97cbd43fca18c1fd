"""The charts that Guilds of London draws for itself."""

from .diagrams import starting_wards

__all__ = ["starting_wards"]
