"""The scorecard's tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from evenhand.engine.components import PLACEHOLDER, SOURCE
from evenhand.engine.switches import show
from evenhand.findings.evidence import Evidence, Finding, evenly, grouped
from evenhand.findings.scorecard import components
from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Check, Scorecard
from evenhand.findings.scorecard.rows import Row
from evenhand.footer import FRESH, PEOPLE, Box, Table, is_dead
from evenhand.pages import wording
from evenhand.pages.scorecard.sentences import clause, name_of, placed, subject
from evenhand.pages.wording import capital, counted, listed, named, number, plain
from evenhand.record import SHAKEN
from evenhand.study.sweeps import Ladder
from evenhand.tables.differences import table_changes

MOST_CHECKS, MOST_MEASURES, MOST_VARIANTS, MOST_COMPONENTS = 3, 5, 12, 6
CHECKS = {FRESH: "On fresh deals", SHAKEN: "With other placeholder values", PEOPLE: "With people"}


def check_name(card: Scorecard, check: Check) -> str:
    kind, name = check
    if kind == "lineup":
        return f"With {wording.lineup_name(card.evidence, name)}"
    return CHECKS.get(kind) or f"With {named(plain(name))} bots"


def _box(row: Row | None, in_full: bool = False, is_flagged: bool = False) -> Box:
    if row is None:
        return Box("")
    is_named = (
        "{subject}" in row.measure.name or len(row.measure.subjects) == 1 or row.measure.never
    )
    notes = [
        subject(row) * (not is_named),
        wording.interval(row.finding) * (in_full and row.finding.low != row.finding.high),
    ]
    flag = row.standing if is_flagged and row.fault else ""
    return Box(number(row.finding), "; ".join(filter(None, notes)), flag or "")


def _check_box(card: Scorecard, row: Row, check: Check) -> Box:
    found = [card.checks(one.finding).get(check) for one in (row.rival, row) if one]
    if not any(found):
        return Box("")
    last = next(one for one in reversed(found) if one)
    reach = wording.size(last, max(abs(end - last.estimate) for end in last.ends)).split()[0]
    figures = " and ".join(number(one) if one else "?" for one in found)
    return Box(
        figures, f"±{reach}" * (last.low != last.high), "reverses" * (check in card.reversals(row))
    )


def of_rows(card: Scorecard, rows: Sequence[Row], in_full: bool = False) -> Table:
    """A row for each measure. The opening has only the most telling checks."""
    checks = list(dict.fromkeys(key for row in rows for key in card.checks(row.finding)))
    checks.sort(key=lambda check: [FRESH, "bot", "lineup", SHAKEN, PEOPLE].index(check[0]))
    if not in_full:
        last_bot = [check for check in checks if check[0] == "bot"][-1:]
        urgent = [
            (PEOPLE, ""),
            *(k for row in rows for k in card.reversals(row)),
            (FRESH, ""),
            *last_bot,
            (SHAKEN, ""),
            *checks,
        ]
        kept = [check for check in dict.fromkeys(urgent) if check in checks][:MOST_CHECKS]
        checks = [check for check in checks if check in kept]
    is_pair = bool(card.rival) and any(
        row.rival or row.finding.variant == card.rival for row in rows
    )
    has_references = any(row.reference for row in rows)
    labels = card.evidence.labels
    heads = [labels[card.rival], labels[card.variant]] if is_pair else ["Figure"]
    heads += ["Against"] * has_references + [
        "Verdict",
        *(check_name(card, check) for check in checks),
    ]
    lines: list[list[str | Box]] = []
    for row in rows:
        is_rivals = is_pair and row.finding.variant == card.rival
        shown = [row, None] if is_rivals else [row.rival, row] if is_pair else [row]
        beside = (
            clause(card, row, row.measure.beside) if row.reference and row.measure.beside else ""
        )
        place = placed(card, row)
        lines.append([
            Box(name_of(row), place) if place else name_of(row),
            *(_box(one, in_full, bool(row.change) or one is not row) for one in shown),
            *[beside] * has_references,
            Box("", "", (row.verdict if row.change and is_pair else row.standing) or ""),
            *(_check_box(card, row, check) for check in checks),
        ])  # fmt: skip
    first = f"With {counted(card.case.players, 'player')}"
    first += f" and {wording.variant_name(card.evidence, card.variant)}" * (
        len(labels) > 1 and not is_pair
    )
    return Table("", "", [first, *map(capital, heads)], lines)


def of_variants(card: Scorecard, players: int, most: int = 0) -> Table:
    """A row for each variant, and a column for each of the chief measures."""
    names = [name for name in card.evidence.all_variants if card.at(name, players)]
    kept = {card.variant, *evenly(names, most or len(names))}
    chief = sorted(card.opening, key=lambda row: row not in card.leading)
    chief = [
        row
        for row in chief
        if not row.must_differ and row.measure.ask not in (*m.ASKED_FOR, m.LIKE_PEOPLE)
    ]

    def box(name: str, like: Row) -> Box:
        alike = (r for r in card.at(name, players) if r.measure is like.measure)
        row = next(
            (r for r in alike if like.measure.pick != "each" or subject(r) == subject(like)), None
        )
        told = row and (row.verdict if row.change else row.standing if row.fault else "")
        return Box(_box(row).text, _box(row).note, told or "")

    columns = chief[:MOST_MEASURES]
    lines: list[list[str | Box]] = [
        [capital(card.evidence.labels[name]), *(box(name, like) for like in columns)]
        for name in names if name in kept and any(r.finding.players for r in card.at(name, players))
    ]  # fmt: skip
    caption = ""
    if names[1:]:
        rivals = grouped(names, card.record.rival)
        usual = max(rivals, key=lambda name: (bool(name), len(rivals[name])))
        others = [
            f"{wording.variant_name(card.evidence, name)} with {wording.variant_name(card.evidence, rival)}"
            for rival, own in rivals.items()
            if rival not in ("", usual)
            for name in own
        ]
        caption = (
            f"Each variant is compared with {wording.variant_name(card.evidence, usual or names[0])}"
            + f", but {listed(others)}" * bool(others)
            + "."
        )
    return Table("", caption, [f"With {counted(players, 'player')}", *map(name_of, columns)], lines)


def of_losses(card: Scorecard, ladder: Ladder, counts: Sequence[int]) -> Table:
    """A row for each level, and a column for each team."""
    evidence = card.evidence
    found = {f.key[:3]: f for f in evidence.rows(m.LOSSES)}
    picks = [row.finding for count in counts for row in card.levels(ladder, count)]

    def box(level: str, pick: Finding) -> Box:
        own = found.get((level, *pick.key[1:3]))
        note = f"{wording.interval(pick)}" * (own == pick)
        return Box(number(own) if own else "", note, "nearest" * (own == pick))

    heads = [
        capital(pick.lineup_label) + f", {counted(pick.players or 0, 'player')}" * (len(counts) > 1)
        for pick in picks
    ]
    lines: list[list[str | Box]] = [
        [show(x), *(box(name, pick) for pick in picks)] for name, x in ladder.levels.items()
    ]
    title = "Games lost" + f" with {counted(counts[0], 'player')}" * (len(counts) == 1)
    return Table(
        title + f", with {ladder.rest}" * bool(ladder.rest and counts[1:]),
        "",
        [capital(str(ladder.setting)), *heads],
        lines,
    )


def of_levels(card: Scorecard, ladder: Ladder) -> Table:
    counts = sorted({cell.players for cell in card.record.cells if cell.variant in ladder.levels})
    picks = {(row.finding.lineup, n): row for n in counts for row in card.levels(ladder, n)}

    def box(row: Row | None) -> Box:
        if row is None:
            return Box("")
        flag = {1: "too hard", -1: "too easy"}.get(row.fault, "")
        return Box(show(ladder.levels[row.finding.variant]), f"{number(row.finding)} lost", flag)

    teams = [name for name in card.evidence.lineups if any(key[0] == name for key in picks)]
    lines: list[list[str | Box]] = [
        [capital(card.evidence.lineup_labels[name]), *(box(picks.get((name, n))) for n in counts)]
        for name in teams
    ]
    caption = f"Each is the one at which the team loses nearest to {card.outline.loss_aim:.0%} of its games."
    return Table(
        f"The {ladder.setting} to choose",
        caption,
        ["", *(counted(n, "player") for n in counts)],
        lines,
    )


def of_edits(card: Scorecard, variants: Sequence[str]) -> Iterator[Table]:
    """One table for all the edited components."""
    lines: list[list[str | Box]] = []
    for variant in variants:
        rows = [r for r in card.rows if r.finding.variant == variant and r.measure.ask == m.EDITS]
        before, after = map(
            card.record.components, (card.record.rival(variant) or variant, variant)
        )
        edits = [
            e
            for name in after
            for e in table_changes(name, before.get(name, after[name]), after[name])
        ]
        for name, own in grouped(rows, subject).items():
            told = [
                edit.removeprefix(f"{name}: ")
                for edit in edits
                if edit.startswith((f"{name}: ", f"with {name} "))
            ]
            by_metric = {row.measure.metric: row for row in own}
            boxes = [
                Box(
                    number(r.finding),
                    f"was {number(r.rival.finding)}" if r.rival else "",
                    r.verdict or "",
                )
                if r
                else Box("")
                for r in map(by_metric.get, ("edited_effect", "edited_use"))
            ]
            label = card.evidence.labels[variant] * (len(variants) > 1)
            lines += [[Box(name, label), plain("; ".join(told)), *boxes]] * bool(
                told or (edits and any(r.has_changed for r in own))
            )
    caption = (
        "Worth is what having it adds to the chance to win, in percentage points. Each figure is "
        "from the whole variant, so it includes what the variant's other changes did."
    )
    yield from [
        Table("", caption, ["Component", "Edit", "Worth", "Games in which it is taken"], lines)
    ] * bool(lines)


def of_components(evidence: Evidence, row: Row) -> Table:
    """Those that are clearly out of line, from the strongest."""
    out = sorted((f for f in row.tests if f.side), key=lambda f: -f.gap)
    lines: list[list[str | Box]] = []
    for effect in out if len(out) <= MOST_COMPONENTS else [*out[: MOST_COMPONENTS - 2], *out[-2:]]:
        cells, cost = (
            components.row_of(evidence.record, effect)[1],
            components.cost_of(evidence.record, effect),
        )
        hidden = ("name", SOURCE.name, "count", cost[0].name if cost else "")
        text = "; ".join(
            f"{plain(k)}: {show(x)}" for k, x in cells.items() if x and k not in hidden
        )
        mark = " (placeholder)" * (str(cells.get(SOURCE.name)).lower() == PLACEHOLDER)
        taken, price = (
            components.alike(evidence, m.TAKEN, effect),
            components.fair_price(evidence, effect),
        )
        lines.append([
            Box(f"{effect.series}{mark}", capital(text)), Box(number(effect), wording.interval(effect), "too high" if effect.gap > 0 else "too low"),
            number(taken[0]) if taken else "", show(cost[1]) if cost else "", f"{price.step} ({number(price)})" if price else "",
        ])  # fmt: skip
    takes = [f for f in evidence.rows(m.TAKEN) if f.key[:2] == row.finding.key[:2]]
    # The share is of players, any of whom may take it in a game.
    dead = [
        f.series or ""
        for f in takes
        if is_dead(*((f.players or 1) * x for x in (f.estimate, f.ends[1])))
    ]
    caption = f"{len(out)} of {len(row.tests)} are clearly out of line. Worth is what each adds to the chance to win, in percentage points. Taken is the share of those who could take it who do. Other costs are tried for the strongest and the weakest."
    caption += f" Hardly ever taken: {listed(dead)}." * bool(dead)
    return Table("", caption, ["Component", "Worth", "Taken", "Cost", "In line at"], lines)


def of_meetings(card: Scorecard, metric: str, names: Sequence[str]) -> Iterator[Table]:
    """How often each faction, or each bot, finishes above each other."""
    found = card.evidence.select(metric, variant=card.variant).rows
    met = sorted(
        found,
        key=lambda f: (
            f.players == card.case.players,
            f.players,
            f.lineup == card.case.lineup,
            f.n,
        ),
    )
    by_name, boxes = {finding.series: finding for finding in met}, {}
    for one, other in combinations(sorted(names), 2):
        if f := by_name.get(f"{one} above {other}"):
            boxes[one, other] = Box(number(f), "", "higher" * (f.side == 1))
            boxes[other, one] = Box(number(f, 1 - f.estimate), "", "higher" * (f.side == -1))
    names = [name for name in names if any(name == pair[0] for pair in boxes)]
    lines: list[list[str | Box]] = [
        [plain(a), *(boxes.get((a, b), "") for b in names)] for a in names
    ]
    caption = "How often the row finishes above the column. A tie counts a half."
    yield from [Table("Who beats whom", caption, ["", *map(plain, names)], lines)] * bool(lines)


def opening(card: Scorecard) -> list[Table]:
    if card.ladder:
        return [of_losses(card, card.ladder, [card.case.players]), of_levels(card, card.ladder)]
    if card.is_of_many:
        return [of_variants(card, card.case.players, MOST_VARIANTS)]
    edits = list(of_edits(card, [card.variant]))
    return [
        of_rows(card, [row for row in card.opening if not (edits and row.measure.ask == m.EDITS)]),
        *edits,
    ]
