"""Each game may have a folder here, whose `answers` and `sections` lead its reports."""
