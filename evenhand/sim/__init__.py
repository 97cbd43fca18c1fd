"""Plays games. Knows nothing of databases or charts."""

from evenhand.compile import builds

builds.prefer_compiled()
