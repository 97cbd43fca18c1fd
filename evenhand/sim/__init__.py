"""The homes of two commands that the manual gives."""
