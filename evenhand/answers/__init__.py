"""Turns findings into answers: claims that are checked, graded and put into words."""
