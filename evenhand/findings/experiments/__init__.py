"""Findings from side studies: robustness, what things are worth, and exploits."""
