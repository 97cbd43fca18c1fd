"""What a Guild Party report opens with."""

from __future__ import annotations

from collections.abc import Sequence

from evenhand.reports import answers as usual
from evenhand.reports.answers import CANNOT_TELL, all_even, furthest
from evenhand.reports.drawing import ends
from evenhand.reports.evidence import Evidence, Finding
from evenhand.reports.games.guild_party.ladders import Ladder, at_focus, focus, is_flat, ladders
from evenhand.reports.parts import Answer
from evenhand.reports.wording import capital, counted, figure, listed, named, to_settle, where

RARELY = 0.05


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


def loss_rates(evidence: Evidence, ladder: Ladder) -> Answer:
    found = evidence.main("loss", variant=ladder.variants).rows
    first, *_, last = ladder.variants
    lows, highs = ([f for f in found if f.variant == name] for name in (first, last))
    spans = listed(
        f"{_percent(low)} to {_percent(high)} {_table(low)}"
        for low, high in zip(lows, highs, strict=True)
    )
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


def evenness(evidence: Evidence, ladder: Ladder) -> Answer:
    """Steps are uneven when one is clearly steeper than another at the same table."""
    found = evidence.main("loss_by_difficulty", variant=ladder.variants).rows
    tables = [[rise for rise in found if rise.players == count] for count in evidence.players]

    def slope(rise: Finding) -> list[float]:
        below, above = ladder.span(rise)
        return [end / (above - below) for end in ends(rise)]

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
    if any(map(is_uneven, tables)):
        verdict = "No."
    elif all(map(is_flat, found)):
        verdict = "They hardly rise at all."
    elif all(map(is_steady, tables)):
        verdict = "Yes." if len(tables[0]) > 1 else "The one step measured is a rise."
    else:
        verdict, detail = CANNOT_TELL, detail + to_settle(found)
    return Answer("Do the levels rise evenly?", verdict, detail, most)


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
    if len(ways) > 1:
        verdict = "No, and which count is hardest varies."
    elif ways:
        verdict = f"No: more players make it {'harder' if 'high' in ways else 'easier'}."
    elif all(map(is_flat, found)):
        verdict = f"Yes, to within {100 * evidence.record.margin:g} points."
    else:
        verdict, detail = CANNOT_TELL, detail + to_settle(found)
    return Answer("Is it balanced across player counts, as the book says?", verdict, detail, most)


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
    if most.is_clear:
        verdict = f"Yes: {named(rates[0].series)} loses less than {named(rates[-1].series)}."
    elif all_even(gaps):
        verdict = "Not at this table."
    else:
        verdict, detail = CANNOT_TELL, detail + to_settle(gaps)
    return Answer("Does skill matter?", verdict, detail, most)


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
    if len(harder) > 1:
        verdict = "Yes, and which reading is harder varies."
    elif harder:
        verdict = f"Yes: {named(harder.pop())} is harder, wherever they clearly differ."
    elif all(map(is_flat, found)):
        verdict = "No."
    else:
        verdict, detail = CANNOT_TELL, detail + to_settle(found)
    return Answer("Does the reading of difficulty change the answer?", verdict, detail, most)


def defeats(evidence: Evidence) -> Answer | None:
    overrun = next(iter(_there(evidence, "overrun_share")), None)
    if overrun is None:
        return None
    worst = max(_there(evidence, "killing_step"), key=lambda finding: finding.estimate)
    verdict = {
        "high": "Mostly by too many quests.",
        "low": "Mostly by running out of track.",
        "even": "As often by too many quests as by running out of track.",
    }.get(overrun.verdict or "", "We cannot tell which ending is the more common.")
    detail = (
        f"{capital(where(evidence, overrun))}, the limit on quests brings {figure(overrun)} of "
        f"losses. Step {worst.step} loses the most: {figure(worst)} of all games."
    )
    return Answer("How and when are games lost?", verdict, detail, overrun)


def chaos(evidence: Evidence) -> Answer:
    """They can change only the games that reach them, which bounds what they can matter."""
    reach = _there(evidence, "chaos_reach")[0]
    detail = f"{capital(where(evidence, reach))}, step 11 comes in {figure(reach)} of games."
    for recovery in _there(evidence, "chaos_recovery"):
        detail += f" After step {recovery.step}, {figure(recovery)} are still won."
    low, high = ends(reach)
    if low > RARELY:
        verdict = f"They come into play in {_percent(reach)} of games."
    elif high < RARELY:
        verdict = "Hardly, at this table: nearly every game is over by then."
    else:
        verdict = CANNOT_TELL
    return Answer("Do steps 11 and 12 ever matter?", verdict, detail, reach)


def standouts(evidence: Evidence) -> Answer | None:
    masters, quests = (
        evidence.main(metric, variant=focus(evidence)).rows
        for metric in ("master_wins_contrast", "quest_edge")
    )
    if not masters or not quests:
        return None
    master, quest = (
        max(found, key=lambda f: (f.is_clear, max(ends(f)[0], -ends(f)[1]) if f.low else -1))
        for found in (masters, quests)
    )
    verdicts = [
        f"{master.series} {'wins more' if master.verdict == 'high' else 'wins less'} often."
        if master.is_clear
        else f"{'No Guild Master' if all_even(masters) else 'We cannot tell if a Guild Master'} "
        "changes the result.",
        f"{quest.series} is {'taken on' if quest.verdict == 'high' else 'left'} unusually often."
        if quest.is_clear
        else "No quest clearly stands out.",
    ]
    detail = (
        f"Over all player counts{at_focus(evidence)}, the win rate with {master.series} differs "
        f"from the average by {figure(master)}. The share of {quest.series} completed differs "
        f"from that of its rarity by {figure(quest)}."
    )
    rests_on = quest if quest.is_clear and not master.is_clear else master
    return Answer("Which Guild Masters and quests stand out?", " ".join(verdicts), detail, rests_on)


def answers(evidence: Evidence) -> list[Answer | None]:
    found = ladders(evidence)
    opening: list[Answer | None]
    if found:
        opening = [loss_rates(evidence, found[0]), evenness(evidence, found[0])]
    else:
        opening = [usual.losses(evidence), *usual.variants(evidence)]
    return [
        *opening,
        player_counts(evidence, found[0].variants if found else evidence.variants),
        skill(evidence),
        readings(evidence),
        defeats(evidence),
        chaos(evidence),
        standouts(evidence),
    ]
