"""Puts a scorecard into words and tables."""
