"""Words and tables for prices: new costs, the formula, and what a ledger or a group is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from evenhand.engine.components import PLACEHOLDER, SOURCE
from evenhand.findings.evidence import Choice, Evidence, Finding
from evenhand.findings.worth.formula import BASE, FEWEST_PIECES
from evenhand.findings.worth.pieces import COSTS, cost_column, rows_by_name
from evenhand.findings.worth.repricing import (
    MOST_REPRICED,
    Repricing,
    alike,
    lifted,
    repricings,
    shrinks,
)
from evenhand.findings.worth.sheet import STRENGTHS
from evenhand.footer import Box, Table
from evenhand.pages.wording import interval, number, plain, reference, unit_of
from evenhand.record import Record
from evenhand.tabletop.board import MONEY
from evenhand.words import capital, listed

# The formula is given if it misses by less than this share of what one guess for all does.
USEFUL = 0.75
MOST_RATES = 12
ARROW = "\N{RIGHTWARDS ARROW}"


def cost_name(record: Record, variant: str, table: str) -> str:
    return cost_column(record, table, next(iter(rows_by_name(record, variant, table).values()), {}))


def money(record: Record, variant: str, table: str) -> str:
    """What its costs are counted in."""
    column, ledgers = cost_name(record, variant, table), record.game.glossary.get("ledger", {})
    paid = (name for name in ledgers if name.lower() in MONEY and column in COSTS)
    return next(paid, f"in {plain(column)}")


def _is_placeholder(record: Record, effect: Finding) -> bool:
    row = rows_by_name(record, effect.variant, effect.against or "").get(effect.series or "", {})
    return row.get(SOURCE.name) == PLACEHOLDER


def _box(finding: Finding | None, verdict: str = "") -> Box:
    return Box(number(finding), interval(finding), verdict) if finding else Box("")


def repricing_words(evidence: Evidence, effects: Sequence[Finding]) -> tuple[str, str, str]:
    """What to do, what to call the result, and what the test found."""
    changes = repricings(evidence, effects)
    kept = [change for change in changes if change.helps]
    columns = listed(dict.fromkeys(plain(change.setting.name) for change in kept))
    costs = listed(f"{x.setting.row} from {x.cost} to {x.new}" for x in kept)
    marks = [_is_placeholder(evidence.record, change.effect) for change in kept]
    mark = f" ({'' if all(marks) else 'some are '}placeholders)" if any(marks) else ""
    first, *others = kept
    typical = listed({reference(x, x.reference): 0 for one in kept if (x := one.worth[1])}, "or")
    result = f"on fresh deals, a typical worth becomes {typical}. {'. '.join(map(_told, kept))}"
    others_up = (x for x in lifted(evidence, effects) if x[0] not in [c.effect for c in changes])
    if risen := [f"{a.series} (from {number(a)} to {number(b)})" for a, b in others_up][:3]:
        result += f". But the new costs make {listed(risen)} too strong"
    label = "the new costs" if others else f"{first.setting.row} at {first.new}"
    return f"change the {columns} of {costs}{mark}", label, result


def _still(change: Repricing) -> str:
    side = change.effect.side or 0
    return f", still {STRENGTHS[side]}" if change.is_still_out else ""


def outcome(change: Repricing) -> str:
    if change.was_luck:
        return "in line on fresh deals, at its old cost"
    if change.helps:
        return f"helps{_still(change)}"
    if change.leaves(1):
        return "helps, but by under half"
    return "goes too far" if change.goes_too_far else "no clear help"


def _told(change: Repricing) -> str:
    """If its worth has not moved far, it helps by being taken less."""
    (was, now), (had, has) = (
        [number(x) for x in own if x] for own in (change.worth, change.takers)
    )
    text, after = f"{change.setting.row}'s worth goes from {was} to {now}", change.worth[1]
    if after and after.distance >= (after.margin or 0):
        text += _still(change) or f", perhaps {STRENGTHS[1 if after.gap > 0 else -1]}"
    if shrinks(change.worth):
        return text + f", and its takers go from {had} to {has}" * (had != has)
    return f"{text}, but it sways far fewer games, since its takers fall from {had} to {has}"


def _tested(change: Repricing) -> list[Box]:
    column = "" if change.setting.name in COSTS else f"{plain(change.setting.name)} "
    pairs = change.worth, change.takers, change.edge
    worth, *others = (f" {ARROW} ".join(number(one) for one in pair if one) for pair in pairs)
    typical = f" {ARROW} ".join(reference(one, one.reference) for one in change.worth if one)
    costs = Box(f"{column}{change.cost} {ARROW} {change.new}")
    return [costs, Box(worth, f"typical {typical}"), *map(Box, (*others, outcome(change)))]


def out_of_line(evidence: Evidence, effects: Sequence[Finding]) -> Table:
    """Of the components at one table: those with a new cost, or else the furthest."""
    out = sorted((one for one in effects if one.side), key=lambda one: -one.distance)
    changes = {change.effect: change for change in repricings(evidence, effects) if change.edge[1]}
    lines = [
        [
            Box(one.series or "", PLACEHOLDER if _is_placeholder(evidence.record, one) else ""),
            _box(one, STRENGTHS[one.side or 0]),
            Box(reference(one, one.reference)),
            *(_tested(changes[one]) if changes else []),
        ]
        for one in changes or out[:MOST_REPRICED]
    ]
    caption = f"Clearly out of line: {len(out)} of {len(effects)}. The card sheet has them all."
    if changes:
        caption += (
            " These are the furthest that a cost could mend, and their new costs were tested "
            "together on fresh deals. Those that help were tested again without the rest. A "
            "piece's edge is its gap from a typical worth, times its takers."
        )
    tests = ["Cost", "Worth in the test", "Takers", "Edge", "Result"] if changes else []
    return Table("", caption, ["Component", "Worth", "Typical", *tests], lines)


def _formula(evidence: Evidence, slope: Finding) -> Table:
    """For the table that is the slope's subject."""
    table = slope.series or ""
    column = plain(cost_name(evidence.record, slope.variant, table))
    unit, title = (
        money(evidence.record, slope.variant, table),
        f"A price formula for {plain(table)}",
    )
    own: dict[str, Choice] = {
        "variant": slope.variant,
        "players": slope.players or 0,
        "against": table,
    }
    size = f"{number(slope)} {unit_of(slope)} ({interval(slope)})"
    each = f"adding 1 to a piece's {column} changes its worth by {size}"
    if points := alike(evidence, "cost_points", slope):
        each += f", and the lead that it is worth by {number(points)} points ({interval(points)})"
    if not evidence.select("component_fair_cost", 0, **own):
        return Table(title, f"There is none, and no fair cost: {each}, which is not clear.", [], [])
    text = f"{capital(each)}, which gives the fair costs."
    if not (misses := evidence.select(["price_miss", "price_miss_by_guess"], 0, **own)):
        return Table(title, f"{text} A formula needs {FEWEST_PIECES} pieces or more.", [], [])
    miss, guess = misses
    text += (
        f" On pieces that it was not fitted to, the formula misses the fair cost by {number(miss)} "
        f"{unit} on average, and one guess for them all by {number(guess)}."
    )
    if not is_useful(miss, guess):
        return Table(title, f"{text} So it does not predict them, and is left out.", [], [])
    rates = [x for x in evidence.select("price_rate", 0, **own) if x.ends[0] * x.ends[1] > 0]
    rates.sort(key=lambda x: (x.series != BASE, (x.ends[1] - x.ends[0]) / abs(x.estimate)))
    lines = [[Box(capital(plain(x.series))), _box(x)] for x in rates[:MOST_RATES]]
    return Table(
        title,
        f"{text} These are its clearest rates.",
        ["Each", f"Is worth, {unit if unit.startswith('in ') else f'in {unit}'}"],
        lines,
    )


def is_useful(miss: Finding, guess: Finding) -> bool:
    return miss.estimate < USEFUL * guess.estimate


def _effects(evidence: Evidence, name: str, cell: tuple[str, int]) -> list[Sequence[str | Box]]:
    effects = evidence.select(f"{name}_effect", variant=cell[0], players=cell[1])
    return [
        [plain(one.series), _box(one), _box(alike(evidence, f"{name}_lead", one))]
        for one in sorted(effects, key=lambda one: -one.estimate)
    ]


def tables(evidence: Evidence, variant: str, players: int) -> Iterator[Table]:
    """Those that go with one card sheet."""
    is_a_score = evidence.record.game.for_score
    heads = [f"Worth, in {'' if is_a_score else 'percentage '}points", "Lead, in points"]
    if lines := _effects(evidence, "group", (variant, players)):
        column = plain(evidence.rows("group_effect")[0].against)
        caption = "For a player who takes any of them, against going without them all."
        yield Table(f"Worth by {column}", caption, [capital(column), *heads], lines)
    slopes = evidence.select("cost_effect", variant=variant, players=players)
    yield from (_formula(evidence, slope) for slope in slopes)
    if lines := _effects(evidence, "ledger", (variant, players)):
        caption = "This is from gifts at random. Each further one adds less to a chance."
        yield Table("What one more is worth at the start", caption, ["Ledger", *heads], lines)
