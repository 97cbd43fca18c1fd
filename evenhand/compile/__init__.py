"""Turns typed Python into extension modules. It runs in a process of its own, never in play."""
