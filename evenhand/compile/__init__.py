"""Turns typed Python into extension modules, and keeps the builds."""
