"""What a Guild Party report opens with."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from evenhand.pages import answers as usual
from evenhand.pages.answers import CANNOT_TELL, all_even, furthest, highest
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.parts import Answer
from evenhand.pages.wording import capital, counted, figure, listed, named, to_settle, where

from .ladders import Ladder, at_focus, focus, is_flat, longest_ladder

FEWEST_GAMES = 5


def surely_apart(difference: Finding) -> tuple[bool, float]:
    """Ranks by the interval's nearer end, so that a rare card does not lead by luck."""
    low, high = difference.ends
    return difference.is_clear, max(low, -high) if difference.low is not None else -math.inf


def _no_clear_gap(question: str, if_flat: str, detail: str, found: Sequence[Finding]) -> Answer:
    if all(map(is_flat, found)):
        return Answer(question, if_flat, detail, furthest(found))
    return Answer(question, CANNOT_TELL, detail + to_settle(found), furthest(found))


def _table(finding: Finding) -> str:
    return f"with {counted(finding.players or 0, 'player')}"


def _percent(finding: Finding) -> str:
    return f"{finding.estimate:.0%}"


def _closest_fought(evidence: Evidence) -> Finding:
    """The loss rate at the focus, at the player count where the result is most in doubt."""
    found = evidence.main("loss", variant=focus(evidence))
    return min(found, key=lambda finding: abs(finding.estimate - 0.5))


def _there(evidence: Evidence, metric: str) -> list[Finding]:
    """A metric in the cell of `_closest_fought`."""
    cell = _closest_fought(evidence)
    return evidence.main(metric, variant=cell.variant, players=cell.players or 0).rows


def loss_rates(evidence: Evidence, ladder: Ladder) -> Answer | None:
    """None if the lowest level and the highest share no player count."""
    found = evidence.main("loss", variant=ladder.variants).rows
    first, *_, last = ladder.variants
    lows, highs = ({f.players: f for f in found if f.variant == name} for name in (first, last))
    spans = listed(
        f"{_percent(low)} to {_percent(highs[players])} {_table(low)}"
        for players, low in lows.items()
        if players in highs
    )
    if not spans:
        return None
    shown = focus(evidence) if focus(evidence) in ladder.levels else first
    middle = [finding for finding in found if finding.variant == shown]
    return Answer(
        "How often is each difficulty lost?",
        f"From difficulty {ladder.levels[first]} to {ladder.levels[last]}, losses go from {spans}.",
        f"That is for the line-up {named(evidence.main_lineup)} under {named(ladder.name)}. "
        f"At difficulty {ladder.levels[shown]} it loses "
        f"{listed(f'{figure(finding)} {_table(finding)}' for finding in middle)}.",
        min(middle, key=lambda finding: abs(finding.estimate - 0.5)),
    )


def _shape(ladder: Ladder, rises: Sequence[Finding]) -> str:
    """The cliffs, dips and plateaus at one table, in words."""
    marks = {
        "cliff": sorted(ladder.span(rise) for rise in rises if ladder.is_cliff(rise)),
        "fall": sorted(ladder.span(r) for r in rises if r.verdict == "low" and not is_flat(r)),
        "plateau": ladder.plateaus(rises),
    }
    return "; ".join(
        f"{f'{name}s' if spans[1:] else f'a {name}'} {listed(f'from {a} to {b}' for a, b in spans)}"
        for name, spans in marks.items()
        if spans
    )


def evenness(evidence: Evidence, ladder: Ladder) -> Answer | None:
    """Steps are uneven when one is clearly steeper than another at the same table."""
    found = evidence.main("loss_by_difficulty", variant=ladder.variants).rows
    if not found:
        return None  # The levels were played by different numbers of players.
    counts = dict.fromkeys(rise.players for rise in found)
    tables = [[rise for rise in found if rise.players == count] for count in counts]

    def slope(rise: Finding) -> list[float]:
        below, above = ladder.span(rise)
        return [end / (above - below) for end in rise.ends]

    def is_uneven(rises: list[Finding]) -> bool:
        gentlest = min(slope(rise)[1] for rise in rises)
        return any(r.verdict == "low" or (r.is_clear and slope(r)[0] > gentlest) for r in rises)

    def is_steady(rises: list[Finding]) -> bool:
        bounds = [end for rise in rises for end in slope(rise)]
        is_narrow = max(bounds) - min(bounds) <= 2 * evidence.record.margin
        return all(rise.verdict == "high" for rise in rises) and (is_narrow or not rises[1:])

    most = furthest(found)
    detail = "".join(
        f"{capital(_table(rises[0]))}: {shape}. "
        for rises in tables
        if (shape := _shape(ladder, rises))
    )
    below, above = ladder.span(most)
    detail += f"The largest step is from {below} to {above} {_table(most)}: {figure(most)}."
    question = "Do the levels rise evenly?"
    if any(map(is_uneven, tables)):
        return Answer(question, "No.", detail, most)
    if all(map(is_steady, tables)):
        verdict = "Yes." if len(tables[0]) > 1 else "The one step measured is a rise."
        return Answer(question, verdict, detail, most)
    return _no_clear_gap(question, "They hardly rise at all.", detail, found)


def player_counts(evidence: Evidence, variants: Sequence[str]) -> Answer | None:
    found = evidence.main("loss_by_players", variant=variants).rows
    if not found:
        return None
    most = furthest(found)
    detail = (
        f"The widest gap is {where(evidence, most)}, where the loss rate differs from that with "
        f"{most.against} by {figure(most)}."
    )
    ways = {finding.verdict for finding in found if finding.is_clear and not is_flat(finding)}
    question = "Is it balanced across player counts, as the book says?"
    if not ways:
        balanced = f"Yes: one more player moves losses by {100 * evidence.record.margin:g} points"
        return _no_clear_gap(question, f"{balanced} at most.", detail, found)
    verdict = f"No: more players make it {'harder' if 'high' in ways else 'easier'}."
    mixed = "No: one more player helps at some tables, and hurts at others."
    return Answer(question, verdict if len(ways) == 1 else mixed, detail, most)


def skill(evidence: Evidence) -> Answer | None:
    cell = _closest_fought(evidence)
    place: dict[str, str | int] = {"variant": cell.variant, "players": cell.players or 0}
    rates = sorted(evidence.select("loss_of_bot", 0, **place), key=lambda f: f.estimate)
    gaps = evidence.select("loss_of_bot_contrast", 0, **place).rows
    if not gaps:
        return None
    most = furthest(gaps)
    told = listed(f"{named(rate.series)} loses {figure(rate)}" for rate in rates)
    detail = f"{capital(where(evidence, cell))}, {told}."
    question = "Does skill matter?"
    if not most.is_clear:
        return _no_clear_gap(question, "Not at this table.", detail, gaps)
    apart = [{gap.series, gap.against} for gap in gaps if gap.is_clear]
    order = [rate.series for rate in rates]
    if not all(set(pair) in apart for pair in pairwise(order)):
        order = [bot for bot in order if bot in (most.series, most.against)]
    chain = ", which loses less than ".join(map(named, order[1:]))
    return Answer(question, f"Yes: {named(order[0])} loses less than {chain}.", detail, most)


def readings(evidence: Evidence) -> Answer | None:
    found = evidence.select("loss_by_difficulty_model", lineup=evidence.main_lineup).rows
    if not found:
        return None
    most = furthest(found)
    detail = (
        f"The widest gap is {where(evidence, most)}, where the loss rate differs from "
        f"{named(most.against)} by {figure(most)}."
    )
    reading = {cell.variant: cell.rules["difficulty_model"] for cell in evidence.record.cells}
    harder = {
        str(reading[finding.variant if finding.verdict == "high" else str(finding.against)])
        for finding in found
        if finding.is_clear and not is_flat(finding)
    }
    question = "Does the reading of difficulty change the answer?"
    if not harder:
        return _no_clear_gap(question, "No.", detail, found)
    verdict = f"Yes: {named(min(harder))} is harder, wherever they clearly differ."
    mixed = "Yes, and which reading is harder varies."
    return Answer(question, verdict if len(harder) == 1 else mixed, detail, most)


def defeats(evidence: Evidence) -> Answer | None:
    overrun = next(iter(_there(evidence, "overrun_share")), None)
    if overrun is None:
        return None
    worst = highest(_there(evidence, "killing_step"))
    verdict = {
        "high": "Mostly by too many quests.",
        "low": "Mostly by running out of track.",
        "even": "As often by too many quests as by running out of track.",
    }.get(overrun.verdict or "", "We cannot tell which ending is the more common.")
    detail = (
        f"{capital(where(evidence, overrun))}, the limit on quests brings {figure(overrun)} of "
        f"losses. The deadliest step is {worst.step}, which ends {figure(worst)} of all games."
    )
    return Answer("How and when are games lost?", verdict, detail, overrun)


def chaos(evidence: Evidence) -> Answer:
    """From a variant without them. Failing that, the games that reach them bound their effect."""
    question = "Do steps 11 and 12 ever matter?"
    effects = evidence.select("loss_by_chaos_steps", lineup=evidence.main_lineup).rows
    if effects:
        most = furthest(effects)
        reach = evidence.main("chaos_reach", variant=most.variant, players=most.players or 0).rows
        detail = (
            f"{capital(where(evidence, most))}, {figure(reach[0])} of games reach step 11. Against "
            f"the same deals without the two steps, the loss rate moves by {figure(most)}."
        )
        if most.is_clear:
            verdict = f"Yes: they {'cost' if most.verdict == 'high' else 'save'} games."
            return Answer(question, verdict, detail, most)
        return _no_clear_gap(question, "Hardly.", detail, effects)
    reached = _there(evidence, "chaos_reach")[0]
    detail = f"{capital(where(evidence, reached))}, {figure(reached)} of games reach step 11."
    for recovery in _there(evidence, "chaos_recovery"):
        detail += f" After step {recovery.step}, {figure(recovery)} are still won."
    if reached.ends[1] < evidence.record.margin:
        return Answer(question, "Hardly, at this table: few games last so long.", detail, reached)
    detail += " A variant with chaos_steps: false would measure their effect."
    return Answer(question, CANNOT_TELL, detail, reached)


def masters(evidence: Evidence) -> Answer | None:
    wins = _there(evidence, "master_wins_contrast")
    if not wins:
        return None
    most, fastest = (
        max(found, key=surely_apart) for found in (wins, _there(evidence, "master_exp_contrast"))
    )
    rates = {rate.series: figure(rate) for rate in _there(evidence, "master_wins")}
    detail = (
        f"{capital(where(evidence, most))}, in the games whose events were kept, teams with "
        f"{most.series} win {rates[most.series]}, against {rates[most.against]} for all teams."
    )
    if most.is_clear:
        verdict = f"{most.series} wins {'more' if most.verdict == 'high' else 'less'} often."
    else:
        verdict = "None changes the result." if all_even(wins) else "We cannot tell by wins."
        detail += " No gap is surer, and this one may be luck."
    if fastest.is_clear:
        pace = "faster" if fastest.verdict == "high" else "more slowly"
        verdict += f" {fastest.series} levels up {pace}."
        detail += f" By round 4, {fastest.series} is {figure(fastest)} from the average."
    return Answer("Which Guild Masters stand out?", verdict, detail, most)


def quests(evidence: Evidence) -> Answer | None:
    found = evidence.main("quest_edge", FEWEST_GAMES, variant=focus(evidence)).rows
    if not found:
        return None
    ranked = sorted(found, key=surely_apart, reverse=True)
    picks = {
        fate: pick
        for verdict, fate in (("low", "left"), ("high", "taken on"))
        if (pick := next((f for f in ranked if f.verdict == verdict), None))
    }
    told = list(picks.values()) or ranked[:1]
    fates = listed(f"{pick.series} is often {fate}" for fate, pick in picks.items())
    return Answer(
        "Which quests stand out?",
        f"{fates}." if picks else "None does." if all_even(found) else CANNOT_TELL,
        f"Against others of the same rarity{at_focus(evidence)}, the share completed differs by "
        f"{listed(f'{figure(pick)} for {pick.series}' for pick in told)}.",
        told[0],
    )


def answers(evidence: Evidence) -> list[Answer | None]:
    if ladder := longest_ladder(evidence):
        rates = loss_rates(evidence, ladder) or usual.losses(evidence)
        opening = [rates, evenness(evidence, ladder)]
    else:
        opening = [usual.losses(evidence), *usual.variants(evidence)]
    return [
        *opening,
        player_counts(evidence, ladder.variants if ladder else evidence.variants),
        skill(evidence),
        readings(evidence),
        defeats(evidence),
        chaos(evidence),
        masters(evidence),
        quests(evidence),
    ]
