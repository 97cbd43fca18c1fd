"""What a report on Oranges and Lemons calls its bells, workers and routes."""

from __future__ import annotations

from evenhand.pages.evidence import Finding
from evenhand.pages.wording import ordinal

GOLD = "gold"
# The locations in the book's order, each with the unit of its bell's power.
BELL_UNITS = {
    "St Clement's": "lemons",
    "St Margaret's": GOLD,
    "St Giles": "bricks",
    "St Martin's": GOLD,
    "St Peter's": GOLD,
    "Whitechapel": GOLD,
    "St Katherine's": GOLD,
    "St John's": "moves to orange",
    "St Anne's": GOLD,
    "Aldgate": "warehouses",
    "St Helen's": GOLD,
    "Old Bailey": "extra ships",
    "Shoreditch": GOLD,
    "Stepney": "cubes swapped",
    "St Paul's": "redirects",
    "Bow": "extra tiles",
}
LOCATIONS = list(BELL_UNITS)
GOLD_BELLS = [location for location, unit in BELL_UNITS.items() if unit == GOLD]
ROUTES = {
    "election": "the election",
    "transactions": "the transaction marker",
    "transport": "a ship as transport",
    "reward": "point tokens",
    "gold": "leftover gold",
}


def route(finding: Finding) -> str:
    return ROUTES.get(str(finding.series), str(finding.series))


def worker(finding: Finding) -> str:
    """Such as `3rd worker`."""
    return f"{ordinal(int(str(finding.series)))} worker"
