"""Plays games. Knows nothing of databases or charts."""

from evenhand.sim import builds

builds.prefer_compiled()
