"""Reads and checks study files."""
