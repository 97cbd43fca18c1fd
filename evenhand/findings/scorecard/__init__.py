"""The scorecard: its measures, their rows and verdicts, and what a report opens with."""
