"""Answers which components are out of line, and at what price each would be in line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from evenhand.answers import wording
from evenhand.answers.answer import Answer, Table, fresh_words, told
from evenhand.answers.claims import Claim, Judge, is_even
from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.outline import Plot, Step
from evenhand.answers.shapes import grouped, surest
from evenhand.answers.sweeps import Setting
from evenhand.answers.wording import capital, listed, plain, sentence, short, some_of
from evenhand.engine.components import PLACEHOLDER, SOURCE, Cell
from evenhand.engine.switches import show
from evenhand.footer import AT_PRICE, is_dead
from evenhand.record import IMPACT, Record

EFFECT, TAKEN = "component_effect", "component_take_rate"
# A price at which fewer of the players take it is no remedy.
SELDOM = 0.1
STAPLE = 0.5
"""The share of players who take a thing even at its dearest, if it may be meant for all."""
MOST_STRONG, MOST_WEAK, MOST_VARIANTS = 3, 1, 3


def row_of(record: Record, finding: Finding) -> tuple[str, dict[str, Cell]]:
    """The component's table and row. Both are empty if it is in no table."""
    tables = record.components(finding.variant)
    ranked = sorted(tables, key=lambda name: name != finding.against)
    found = (
        (name, row) for name in ranked for row in tables[name] if row.get("name") == finding.series
    )
    return next(found, ("", {}))


def cost_of(record: Record, finding: Finding) -> tuple[Setting, float] | None:
    (table, row), column = row_of(record, finding), record.game.costs.get(finding.against or "", "")
    cost = row.get(column)
    return (
        (Setting(column, table, finding.series or ""), cost)
        if isinstance(cost, int | float)
        else None
    )


def remedy(record: Record, effect: Finding) -> int:
    """1 if it takes more of its cost's column to bring it into line, and -1 if less."""
    return 1 if (effect.gap > 0) != (effect.against in record.game.rewarded) else -1


def _alike(evidence: Evidence, metric: str, finding: Finding) -> list[Finding]:
    rows = evidence.select(metric, variant=finding.variant, players=finding.players or 0)
    return [f for f in rows if (f.series, f.against) == (finding.series, finding.against)]


def _named(record: Record, finding: Finding) -> str:
    """One that is in no table may share its name with something else, as a bell does."""
    is_unclear = len(record.game.costs) > 1 and not row_of(record, finding)[0]
    return f"{finding.series}" + f" (among {plain(finding.against or '')})" * is_unclear


def _is_dead(taken: Finding) -> bool:
    """The share is of players, any of whom may take it in a game."""
    return is_dead(taken.estimate * (taken.players or 1), taken.ends[1] * (taken.players or 1))


def fair_price(evidence: Evidence, effect: Finding) -> tuple[str, Step | None]:
    """Words for the price at which it would be in line, and the step that would set it."""
    priced, prices = cost_of(evidence.record, effect), _alike(evidence, EFFECT + AT_PRICE, effect)
    if not priced or not prices:
        return "", None
    (setting, cost), side = priced, remedy(evidence.record, effect)
    prices.sort(key=lambda f: side * (f.step or 0))
    takes = _alike(evidence, TAKEN + AT_PRICE, effect)
    dead = {f.step for f in takes if f.estimate < SELDOM}

    def step(price: int, why: str, tested: bool) -> Step:
        say = f"Change the {setting.name} of {setting.row} from {show(cost)} to {price}, {why}."
        return Step(say, f"edit: {setting.yaml(str(price))}\n", tested)

    alive = [f for f in prices if f.step not in dead]
    near = [f for f in alive if f.distance <= min((f.ends[1] - f.ends[0]) / 2, effect.distance / 3)]
    if best := min(near, key=lambda f: f.distance, default=None):
        use = "".join(f" and {short(f)} of players take it" for f in takes if f.step == best.step)
        why = f"where its worth is about average{use}"
        return f"{best.step} ({short(best, True)})", step(best.step or 0, why, True)
    points = [(cost, effect.gap), *((f.step or 0, f.gap) for f in alive)]
    for (a, gap_a), (b, gap_b) in pairwise(points):
        if gap_a * gap_b < 0:
            price = round(a + (b - a) * gap_a / (gap_a - gap_b))
            price = price if price != cost else price + side
            return f"about {price}", step(price, "where it should be near average", price in (a, b))
    last, first_dead = points[-1][0], next((f.step for f in prices if f.step in dead), None)
    if first_dead is not None and abs(first_dead - last) > 1:
        price = round((last + first_dead) / 2)
        why = f"since it is out of line at {show(last)} and hardly taken at {first_dead}"
        return f"perhaps {price}", step(price, why, False)
    limit = f"{'up' if side > 0 else 'down'} to {prices[-1].step}"
    why = "leaves it both in line and in use" if dead else "brings it into line"
    price_name = setting.name if setting.name == "cost" else f"value of {setting.name}"
    say = f"Change what {setting.row} does: no {price_name} that was tried, {limit}, {why}."
    if effect.gap > 0 and takes and min(f.estimate for f in takes) > STAPLE:
        say += " Ignore this if it is meant as a staple that everyone takes."
    texts = [
        (name, cell)
        for name, cell in _text_cells(row_of(evidence.record, effect)[1])
        if " " in cell
    ]
    if not texts:
        say = say.replace(f"Change what {setting.row} does", f"Drop {setting.row}, or rework it")
        return f"none {limit}", Step(
            say,
            f"edit: {{{wording.spelt(setting.table)}: {{{wording.spelt(setting.row)}: drop}}}}\n",
        )
    column, text = max(texts, key=lambda pair: len(pair[1]))
    cell = Setting(column, setting.table, setting.row).yaml(wording.spelt(text))
    lines = f"edit: {cell}  # rewrite this\n"
    return f"none {limit}", Step(say, lines)


def _text_cells(row: dict[str, Cell]) -> Iterator[tuple[str, str]]:
    for name, cell in row.items():
        if name not in ("name", SOURCE.name, "count") and cell:
            yield name, cell if isinstance(cell, str) else show(cell)


def _table(judge: Judge, claims: Sequence[Claim]) -> Table:
    rows, record = [], judge.evidence.record
    for claim in claims:
        effect, (_, row) = claim.finding, row_of(record, claim.finding)
        cost, taken = cost_of(record, effect), _alike(judge.evidence, TAKEN, effect)
        text = "; ".join(
            f"{plain(name)}: {cell}"
            for name, cell in _text_cells(row)
            if not cost or name != cost[0].name
        )
        mark = " (placeholder)" * (str(row.get(SOURCE.name)).lower() == PLACEHOLDER)
        rows.append(
            [
                f"{effect.series}{mark}. {capital(text)}",
                short(judge.stated(claim), True),
                short(taken[0]) if taken else "",
                show(cost[1]) if cost else "",
                fair_price(judge.evidence, effect)[0],
            ]
        )
    return Table(
        "What is out of line",
        "Worth is what it adds to the chance to win, in percentage points. Taken is the share of "
        "those who could take it who do. Other prices are tried for the strongest and the weakest.",
        [
            "Component",
            "Worth",
            "Taken",
            "Cost or reward" if record.game.rewarded else "Cost",
            "In line at",
        ],
        rows,
    )


def _answer(judge: Judge, found: Sequence[Finding], takes: Sequence[Finding]) -> Answer:
    evidence, among = judge.evidence, len(found)
    out = sorted((f for f in found if judge.side(f, among)), key=surest, reverse=True)
    strong, weak = [f for f in out if f.gap > 0 and f.estimate > 0], [f for f in out if f.gap < 0]
    if any(judge.fresh(f) for f in found):
        strong, weak = ([f for f in own if judge.fresh(f)] for own in (strong, weak))
    strong, weak = (list({f.series: f for f in reversed(own)}.values()) for own in (strong, weak))
    strong, weak = (sorted(own, key=surest, reverse=True) for own in (strong, weak))
    claims = [Claim(f, 1, True) for f in strong[:MOST_STRONG]] + [
        Claim(f, -1, True) for f in weak[:MOST_WEAK]
    ]
    uses = grouped(takes, lambda f: f.series or "")
    dead = [name for name, own in uses.items() if all(map(_is_dead, own))]
    dead = [name for name in dead if all(name != f.series for f in strong)]
    told_dead = [_named(evidence.record, uses[name][0]) for name in dead]
    rare = [
        n for n, own in uses.items() if all(is_dead(f.estimate * (f.players or 1), 0) for f in own)
    ]
    perhaps = ", and perhaps others" * bool(set(rare) - {*dead, *(f.series for f in strong)})
    texts, first = [], claims[0].finding if claims else max(found, key=lambda f: f.distance)
    if claims:
        average = short(replace(first, estimate=first.reference or 0), True)
        texts.append(sentence(
            f"{_named(evidence.record, first)} is too {'strong' if claims[0].side > 0 else 'weak'}",
            f"{wording.scope(evidence, [first])}: {fresh_words(judge, claims)}".rstrip(),
            "it moves the chance to win by",
            f"{short(judge.stated(claims[0]), True)} points, against {average}",
            "on average",
        ).replace(" :", ":"))  # fmt: skip
    for word, side in (("Also strong there", 1), ("Weak", -1)):
        if names := [_named(evidence.record, c.finding) for c in claims[1:] if c.side == side]:
            texts.append(f"{word}: {listed(names)}.")
    answer = Answer("Is any component out of line?", "", claims)
    if not claims and all(map(is_even, found)):
        texts.append(
            sentence("No: each is near the average of its kind", wording.scope(evidence, found))
        )
        answer.claims = sorted(map(Claim, found), key=lambda claim: claim.strength)[:3]
    elif not claims:
        texts.append(
            sentence("None is clearly too strong or too weak", wording.scope(evidence, found))
        )
        answer.unsettled = [first]
    texts += [f"Dead there, being hardly ever taken: {some_of(told_dead, 2)}{perhaps}."] * bool(
        dead
    )
    trials = (one.record for one in evidence.record.experiments if one.kind == IMPACT)
    bots = (bot for record in trials for bot in record.bots.values() if bot.name != "standard")
    texts += [f"That is as {wording.named(bot.name)} plays." for bot in bots]
    answer.text = " ".join(texts)
    if not wording.scope(evidence, [first]):
        answer.text = answer.text.replace("strong there:", "strong:").replace(
            "Dead there,", "Dead,"
        )
    answer.detail = (
        f"{len(out)} of {among} stood out from the average of their kind. "
        f"{told(evidence, out or [first])} " + f" Dead: {listed(told_dead)}." * bool(dead)
    )
    answer.tables = [_table(judge, claims)] if claims else []
    answer.step = next(filter(None, (fair_price(evidence, c.finding)[1] for c in claims)), None)
    answer.plot = Plot(
        metric=[EFFECT], kind="standouts", variants=[first.variant], players=[first.players or 0],
        title="What each component adds to the chance to win",
    )  # fmt: skip
    return answer


def out_of_line(judge: Judge) -> Iterator[Answer]:
    """One answer for each variant, since a component may be strong in one and dead in another."""
    evidence = judge.evidence
    by_variant = grouped(evidence.rows(EFFECT), lambda finding: finding.variant)
    for variant, found in list(by_variant.items())[:MOST_VARIANTS]:
        yield _answer(judge, found, evidence.select(TAKEN, variant=variant).rows)
