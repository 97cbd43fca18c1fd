"""What a report's answer rests on: its bots, its rules and its components."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby

from evenhand.engine.components import PLACEHOLDER
from evenhand.engine.switches import show
from evenhand.pages.wording import named
from evenhand.positions.scenario import START, start_in_words
from evenhand.record import Record, Variant
from evenhand.tables.differences import table_changes
from evenhand.util.lists import grouped
from evenhand.words import counted, listed, spoken


@dataclass(frozen=True)
class TableShare:
    """One version of a component table."""

    name: str
    variants: list[str]
    pieces: int
    placeholders: int


def table_shares(record: Record) -> list[TableShare]:
    users: dict[tuple[str, str], list[str]] = {}
    for variant in record.variants:
        for table in variant.tables.items():
            users.setdefault(table, []).append(variant.name)
    shares = []
    for (name, key), variants in users.items():
        pieces = [(int(row.get("count", 1)), str(row["source"])) for row in record.tables[key]]
        made_up = sum(count for count, source in pieces if source.lower() == PLACEHOLDER)
        only = variants if len(variants) < len(record.variants) else []
        shares.append(TableShare(name, only, sum(count for count, _ in pieces), made_up))
    return shares


def placeholder_share(record: Record) -> float:
    """Of all the pieces in the baseline."""
    baseline = record.variants[0].name
    own = [t for t in table_shares(record) if not t.variants or baseline in t.variants]
    return sum(t.placeholders for t in own) / max(sum(t.pieces for t in own), 1)


def lineups(record: Record) -> dict[str, str]:
    """Each line-up's bots at its largest table, and the player counts that it played."""
    described = {}
    for name in dict.fromkeys(cell.lineup for cell in record.cells):
        cells = [cell for cell in record.cells if cell.lineup == name]
        fullest = max(cells, key=lambda cell: cell.players)
        runs = [(bot, len(list(run))) for bot, run in groupby(fullest.bots)]
        seats = [bot for bot, count in runs[:-1] for _ in range(count)]
        last = runs[-1][0] + (" in the remaining seats" if runs[-1][1] > 1 else "")
        who = listed([*seats, last]) if seats else f"{runs[-1][0]} in every seat"
        *fewer, most = sorted({cell.players for cell in cells})
        described[name] = f"{who}; {listed([*map(str, fewer), counted(most, 'player')])}"
    return described


def code_change(variant: Variant) -> str:
    added, removed = (sum(line[:1] == mark for line in variant.difference) for mark in "+-")
    sizes = [f"{counted(added, 'line')} added"] * bool(added) + [f"{removed} removed"] * bool(
        removed
    )
    return f"a change of code ({', '.join(sizes)})" if sizes else "a change of code"


def misfit_warning(variant: Variant) -> str:
    many, name = len(variant.misfits) > 1, variant.label or named(spoken(variant.name))
    return (
        f"The {'bots' if many else 'bot'} {listed(map(named, variant.misfits))} "
        f"{'were' if many else 'was'} written for other rules than those of {name}, "
        "and may misjudge what has changed. Some of the result may be due to that."
    )


def code_changes(record: Record) -> list[list[Variant]]:
    """The variants that have something to show, with those that would show the same together."""
    shown = (one for one in record.variants if one.difference or one.misfits)
    return list(grouped(shown, lambda one: record.game_of(one.name).code).values())


def variant_changes(record: Record) -> dict[str, list[str]]:
    """The switches that each variant sets, and how its tables differ from the baseline's."""
    baseline = record.components(record.variants[0].name)
    return {
        variant.name: [
            start_in_words(str(value)) if name == START else f"{name}: {show(value)}"
            for name, value in variant.rules.items()
        ]
        + (variant.edits if variant is record.variants[0] else [])
        + [
            change
            for name, rows in record.components(variant.name).items()
            for change in (
                table_changes(name, baseline[name], rows)
                if name in baseline
                else [f"with the table {name}"]
            )
        ]
        + [code_change(variant)] * bool(variant.difference)
        for variant in record.variants
    }


def switch_values(record: Record) -> dict[str, str]:
    """The values that each switch took, across the study."""
    return {
        name: " / ".join(
            dict.fromkeys(show(cell.rules[name]) for cell in record.cells if name in cell.rules)
        )
        or "not played"
        for name in record.game.switches
    }


def source_line(record: Record) -> str:
    """What a chart needs beside it, once it has left its page."""
    share = placeholder_share(record)
    is_random = all(bot.bot == "random" for bot in record.bots.values())
    return (
        f"{record.game.title}, played by {'random ' * is_random}bots"
        + f"; {share:.0%} of components are placeholders" * bool(share)
    )
