"""Tells what a study's variants are for by their rules, since their names are the designer's."""

from __future__ import annotations

from dataclasses import dataclass

from evenhand.engine.switches import Value
from evenhand.pages.evidence import Evidence

# For each switch: the value at which a rule of the expansion is off, and the rule's name.
RULES: dict[str, tuple[Value, str]] = {
    "limited_reach": (False, "limited reach"),
    "home_wins_ties": (False, "home ties"),
    "adjacent_master_points": (1, "double adjacency"),
    "golden_beadle": (False, "golden Beadle"),
    "neutral_ward_round": (0, "neutral wards"),
    "opening_neutral_wards": (False, "opening neutral wards"),
    "jump_to_neutral_wards": (False, "skip to round 6"),
    "ward_pawns": (0, "starting pawn"),
    "plantations": (1, "second Plantation"),
    "neutral_pawns": (8, "extra neutral pawns"),
    "threshold_reduction": (20, "lower threshold"),
    "specials_are_guilds": (False, "specials as guilds"),
    "suit_slots": (False, "suit slots"),
    "coin_tokens": (False, "Coin tokens"),
    "veto_tokens": (False, "Veto tokens"),
    "coin_moves": (False, "move for coins"),
}
FIVE_PLAYER_RULES = ("plantations", "neutral_pawns")


def _rules_played(evidence: Evidence, variant: str) -> dict[int, dict[str, Value]]:
    """By player count, in the main line-up."""
    cells = (cell for cell in evidence.record.cells if cell.lineup == evidence.main_lineup)
    return {cell.players: cell.rules for cell in cells if cell.variant == variant}


def _layout(evidence: Evidence, variant: str) -> Value:
    return next(cell.rules["layout"] for cell in evidence.record.cells if cell.variant == variant)


def _changes(evidence: Evidence, variant: str) -> set[str]:
    """The switches that the study sets differently for the baseline, and `components` if so."""
    one, other = evidence.record.variants[0], evidence.record.variant(variant)
    base, own = ({"layout": _layout(evidence, v.name), **v.rules} for v in (one, other))
    switches = {name for name in base | own if base.get(name) != own.get(name)}
    return switches if one.tables == other.tables else switches | {"components"}


def _shared_counts(evidence: Evidence, variant: str) -> list[int]:
    baseline = _rules_played(evidence, evidence.variants[0])
    return sorted(baseline.keys() & _rules_played(evidence, variant).keys())


def rules_off(evidence: Evidence) -> dict[str, str]:
    """The variants that are a Wards baseline with one rule off, each with that rule's name."""
    baseline, found = evidence.variants[0], {}
    for variant in evidence.variants[1:] if _layout(evidence, baseline) == "wards" else []:
        changes, counts = _changes(evidence, variant), _shared_counts(evidence, variant)
        if len(changes) != 1 or not counts or (switch := min(changes)) not in RULES:
            continue
        (off, name), players = RULES[switch], counts[-1]
        before, after = (_rules_played(evidence, v)[players][switch] for v in (baseline, variant))
        if before != after == off and (players == 5 or switch not in FIVE_PLAYER_RULES):
            found[variant] = name
    return found


@dataclass(frozen=True)
class Layouts:
    """The baseline and a variant that differ only in being Wards play and Standard Play."""

    wards: str
    standard: str
    compared: str
    """Whichever is not the baseline. Differences are it less the baseline."""
    players: list[int]


def layouts(evidence: Evidence) -> Layouts | None:
    for variant in evidence.variants[1:]:
        names = {_layout(evidence, name): name for name in (evidence.variants[0], variant)}
        counts = _shared_counts(evidence, variant)
        is_pair = names.keys() == {"wards", "standard"}
        if is_pair and counts and _changes(evidence, variant) == {"layout"}:
            return Layouts(names["wards"], names["standard"], variant, counts)
    return None


def featured(evidence: Evidence) -> list[str]:
    """All but the variants that switch one rule off, which have their own section."""
    apart = rules_off(evidence)
    return [name for name in evidence.variants if name not in apart]
