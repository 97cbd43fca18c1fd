"""The scorecard's tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mode

from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Check, Scorecard
from evenhand.findings.scorecard.rows import WAYS, Row
from evenhand.footer import FRESH, PEOPLE, Box, Table
from evenhand.pages import wording
from evenhand.pages.scorecard.sentences import by_network, clause, name_of, placed, subject
from evenhand.pages.wording import named, number, plain, variant_name
from evenhand.record import SHAKEN
from evenhand.study.sweeps import Ladder
from evenhand.tables.differences import table_changes
from evenhand.util.lists import evenly, grouped
from evenhand.words import capital, counted

MOST_CHECKS, MOST_MEASURES, MOST_VARIANTS, FEWEST_GAMES = 3, 5, 12, 100
CHECKS = {FRESH: "On fresh deals", SHAKEN: "With other placeholder values", PEOPLE: "With people"}
ORDER = [FRESH, "bot", "lineup", SHAKEN, PEOPLE]
LEEWAY = dict.fromkeys([*m.ENDED, m.LOSSES], "give or take {margin}") | {m.EFFECT: "of its kind"}
BLANK, MISSES, ASIDE = Box(""), ("", ": too hard", ": too easy"), (*m.ASKED_FOR, m.LIKE_PEOPLE)


def check_name(card: Scorecard, check: Check) -> str:
    kind, name = check
    who = wording.lineup_name(card.evidence, name) if kind == "lineup" else named(plain(name))
    return CHECKS.get(kind) or f"With {who}{' bots' * (kind == 'bot')}"


def _whose(row: Row) -> str:
    """Its subject, unless the measure's name says it."""
    is_named = "{subject}" in row.measure.name or row.measure.never or row.measure.subjects
    return "" if is_named and len(row.tests) < 2 else subject(row)


def _box(row: Row | None, note: str | None, verdict: str | None = "") -> Box:
    notes = "; ".join(filter(None, (_whose(row), note, by_network(row)) if row else ()))
    return Box(number(row.finding), notes, verdict or "") if row else BLANK


def usurper(card: Scorecard, row: Row, check: Check) -> str:
    """Words for another subject, if it is clearly the best or the worst in a check's games."""
    own, pick = card.checks(row.finding).get(check), row.measure.pick
    is_alone = row.measure.subjects or row.ask in (m.CARDS, m.BOTS)
    if not own or pick not in ("highest", "lowest") or is_alone:
        return ""
    peers = (x for x in card.evidence.rows(row.metric) if x.key[:3] == row.finding.key[:3])
    found = filter(None, (card.checks(one).get(check) for one in peers))
    best = max(found, key=lambda one: WAYS[pick][0] * one.estimate, default=own)
    told = f"{pick} is then {clause(card, replace(row, finding=best), '{subject}, at {value}')}"
    return "" if own.ends[0] <= best.estimate <= own.ends[1] or own.n < FEWEST_GAMES else told


def _check_box(card: Scorecard, row: Row, check: Check) -> Box:
    """It names its subjects, since they may not be the best or the worst in those games."""
    rows = [one for one in (card.rival and row.rival, row) if one]
    found = [card.checks(one.finding).get(check) for one in rows]
    if not (last := next(filter(None, reversed(found)), None)):
        return BLANK
    reach = wording.size(last, max(abs(end - last.estimate) for end in last.ends)).split()[0]
    figures = "\N{NO-BREAK SPACE}/\N{NO-BREAK SPACE}".join(number(x) if x else "-" for x in found)
    notes = (" / ".join(dict.fromkeys(map(_whose, rows))), f"±{reach}" * (last.low != last.high))
    note = "; the ".join(filter(None, (" ".join(notes).strip(), usurper(card, row, check))))
    return Box(figures, note, is_marked=check in card.doubts(row))


def _checks(card: Scorecard, rows: Sequence[Row], most: int | None) -> list[Check]:
    """If they must be few: people, any that casts a doubt, fresh deals and the strongest bots."""
    both = (one.finding for row in rows for one in (row, card.rival and row.rival) if one)
    every = list(dict.fromkeys(key for finding in both for key in card.checks(finding)))
    doubts = [key for row in rows for key in card.doubts(row)]
    strongest = [key for key in every if key[0] == "bot"][-1:]
    urgent = [(PEOPLE, ""), *doubts[-1:], (FRESH, ""), *strongest, (SHAKEN, ""), *every]
    kept = [key for key in dict.fromkeys(urgent) if key in every][:most]
    return sorted((key for key in every if key in kept), key=lambda key: ORDER.index(key[0]))


def of_rows(card: Scorecard, rows: Sequence[Row], in_full: bool = False) -> Table:
    """Beside a rival, the verdict compares the two, and a figure that is out of line is flagged."""
    checks, evidence = _checks(card, rows, None if in_full else MOST_CHECKS), card.evidence
    is_pair = bool(card.rival) and any(row.rival or row.variant == card.rival for row in rows)
    columns = (card.rival, card.variant) if is_pair else (card.variant,)
    has_references, lines = any(row.reference for row in rows), list[Sequence[str | Box]]()

    def box(row: Row | None, flag: str | None = "") -> Box:
        is_ranged = in_full and row and row.finding.low != row.finding.high
        return _box(row, wording.interval(row.finding) if row and is_ranged else "", flag)

    for row in rows:
        leeway = clause(card, row, LEEWAY.get(row.metric, " ")).split(" percentage")[0].strip()
        shown = [row, None] if row.variant == card.rival else [row.rival, row]
        sides = filter(None, shown if is_pair else [row])
        beside = " / ".join(dict.fromkeys(clause(card, x, x.measure.beside) for x in sides))
        is_alone = not row.change and row.ask != m.BOTS
        flags = [r.standing if r and (r.fault or is_alone) else "" for r in shown]
        boxes = map(box, shown, flags) if is_pair else [box(row)]
        verdict = row.standing if not is_pair else row.verdict if row.change else ""
        lines.append([
            Box(name_of(row), placed(card, row, columns)),
            *boxes,
            *[Box(beside, leeway) if row.reference else ""] * has_references,
            Box("", "", verdict or ""),
            *(_check_box(card, row, check) for check in checks),
        ])  # fmt: skip
    first = f"With {counted(card.case.players, 'player')}"
    if evidence.all_variants[1:] and not is_pair:
        first += f" and {variant_name(evidence, card.variant)}"
    heads = [capital(evidence.labels[name]) for name in columns] if is_pair else ["Figure"]
    heads += [*["Against"] * has_references, "Verdict", *(check_name(card, x) for x in checks)]
    is_marked = any(check in card.doubts(row) for row in rows for check in checks)
    caption = "A marked check goes against its row's verdict." * is_marked
    return Table("", caption, [first, *heads], lines, spare=len(checks))


def of_variants(card: Scorecard, players: int, most: int = 0) -> Table:
    """A row for each variant, and a column for each of the chief measures."""
    evidence, at = card.evidence, {v: card.at(v, players) for v in card.evidence.all_variants}
    names = [name for name, rows in at.items() if any(row.finding.players for row in rows)]
    chief = [row for row in card.opening if not row.must_differ and row.ask not in ASIDE]
    chief = [alike[0] for alike in grouped(chief, name_of).values()]
    chief = sorted(chief, key=lambda x: (x not in card.leading, not x.moved))[:MOST_MEASURES]

    def box(name: str, like: Row) -> Box:
        alike = [row for row in at[name] if row.measure is like.measure]
        alike.sort(key=lambda row: row.finding.lineup != like.finding.lineup)
        is_any = like.measure.pick != "each"
        row = next((row for row in alike if is_any or subject(row) == subject(like)), None)
        if not row or (row.fault and not row.moved):
            return _box(row, "", row.standing if row else "")
        return _box(row, row.standing if row.fault else "", row.verdict if row.change else "")

    kept = [name for name in names if name in (card.variant, *evenly(names, most or len(names)))]
    rivals = {n: variant_name(evidence, x) for n in kept if (x := card.record.rival(n))}
    usual = mode(rivals.values() or [""])
    notes = {name: f"against {rival}" for name, rival in rivals.items() if rival != usual}
    lines = [
        [Box(capital(evidence.labels[n]), notes.get(n, "")), *(box(n, one) for one in chief)]
        for n in kept
    ]
    heads = [f"With {counted(players, 'player')}", *map(name_of, chief)]
    return Table("", usual and f"Verdicts are against {usual}.", heads, lines, len(chief) - 1)


def of_losses(card: Scorecard, ladder: Ladder, players: int, caption: str = "") -> Table:
    """A row for each level, and a column for each team."""
    found = {finding.key[:3]: finding for finding in card.evidence.rows(m.LOSSES)}
    picks = [row.finding for row in card.levels(ladder, players)]
    lines: list[Sequence[str | Box]] = []
    for name, level in ladder.levels.items():
        own = (found.get((name, players, pick.lineup)) for pick in picks)
        boxes = (
            f and Box(number(f), wording.interval(f) * (f in picks), "", f in picks) for f in own
        )
        lines.append([f"{level:g}", *(box or BLANK for box in boxes)])
    title = f"Games lost with {counted(players, 'player')}" + f", {ladder.rest}" * bool(ladder.rest)
    heads = [capital(str(ladder.setting)), *(capital(pick.lineup_label) for pick in picks)]
    return Table(title, caption, heads, lines)


def of_levels(card: Scorecard, ladder: Ladder) -> Table:
    counts = sorted({cell.players for cell in card.record.cells if cell.variant in ladder.levels})
    boxes: dict[str, dict[int, Box]] = {}
    for count, row in ((n, row) for n in counts for row in card.levels(ladder, n)):
        lost = f"{number(row.finding)} lost" + MISSES[row.fault]
        box = Box(f"{ladder.levels[row.variant]:g}", lost, is_marked=bool(row.fault))
        boxes.setdefault(capital(row.finding.lineup_label), {})[count] = box
    lines = [[team, *(own.get(n, "not played") for n in counts)] for team, own in boxes.items()]
    caption = f"Each is the level played that comes nearest to {card.outline.loss_aim:.0%} lost."
    heads = ["", *(counted(count, "player") for count in counts)]
    return Table(f"The {ladder.setting} to choose", caption, heads, lines)


def of_edits(card: Scorecard, variants: Sequence[str]) -> Iterator[Table]:
    """One table for all the edited components."""
    lines: list[Sequence[str | Box]] = []
    for variant in variants:
        old, new = map(card.record.components, (card.record.rival(variant) or variant, variant))
        edits = [x for t, own in new.items() for x in table_changes(t, old.get(t, own), own)]
        rows = (row for row in card.rows if row.variant == variant and row.ask == m.EDITS)
        for name, own in grouped(rows, subject).items():
            told = (x for x in edits if x.startswith((f"{name}: ", f"with {name} ")))
            was = {row: f"was {number(row.rival.finding)}" for row in own if row.rival}
            boxes = {row.metric: _box(row, was.get(row), row.verdict) for row in own}
            label = Box(name, card.evidence.labels[variant] * (len(variants) > 1))
            edit = plain("; ".join(x.removeprefix(f"{name}: ") for x in told))
            lines.append([label, edit, *(boxes.get(x, "") for x in m.OF_EDITS)])
    caption = (
        "Worth is what having it adds to the chance to win, in percentage points. Each figure "
        "includes what the variant's other changes did."
    )
    heads = ["Component", "Edit", "Worth", "Games in which it is taken"]
    yield from [Table("", caption, heads, lines)] * bool(lines)


def opening(card: Scorecard) -> list[Table]:
    if ladder := card.ladder:
        caption = "The study has another set of levels, further down." * bool(
            card.sweeps.ladders[1:]
        )
        return [of_losses(card, ladder, card.case.players, caption), of_levels(card, ladder)]
    if card.is_of_many:
        return [of_variants(card, card.case.players, MOST_VARIANTS)]
    edits = list(of_edits(card, [card.variant]))
    return [of_rows(card, [r for r in card.opening if not (edits and r.ask == m.EDITS)]), *edits]
