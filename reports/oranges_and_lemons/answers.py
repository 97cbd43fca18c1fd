"""What a report on Oranges and Lemons opens with."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from evenhand.pages import answers as usual
from evenhand.pages.answers import (
    CANNOT_TELL,
    all_even,
    by_direction,
    fair_share,
    furthest,
    highest,
    lowest,
    wins_without,
)
from evenhand.pages.evidence import Choice, Evidence, Finding
from evenhand.pages.parts import Answer
from evenhand.pages.wording import (
    capital,
    counted,
    figure,
    listed,
    named,
    seat_name,
    to_settle,
    under,
    where,
)

from .names import GOLD_BELLS, route, worker

ARCHETYPES = ("trader", "banker", "bell_ringer", "shipper", "politician")


def _baseline(evidence: Evidence, metric: str, **choices: Choice) -> list[Finding]:
    return evidence.main(metric, 0, variant=evidence.variants[0], **choices).rows


def _ask(evidence: Evidence, question: str) -> str:
    """A question that is answered for the baseline alone."""
    return f"{question}{under(evidence, evidence.variants[0])}?"


def _leaders(findings: Sequence[Finding]) -> list[str]:
    """The highest subject, and any whose interval reaches its own."""
    floor = highest(findings).ends[0]
    ranked = sorted(findings, key=lambda finding: -finding.estimate)
    return [str(finding.series) for finding in ranked if finding.ends[1] >= floor]


def fought_over(evidence: Evidence) -> Answer | None:
    players = evidence.players[-1]
    filled = _baseline(evidence, "location_use", players=players)
    picks = _baseline(evidence, "first_pick")
    if not picks:
        return None
    fullest, first = highest(filled), highest(picks)
    verdict = CANNOT_TELL
    if fullest.low is not None and len(leaders := _leaders(filled)) <= 3:
        verdict = f"{listed(leaders)} {'is' if len(leaders) == 1 else 'are'} the fullest."
    detail = (
        f"With {counted(players, 'player')}, workers fill {figure(fullest)} of the spots at "
        f"{fullest.series}. Over all player counts, a round's first worker most often goes to "
        f"{first.series}: {figure(first)}."
    )
    return Answer(_ask(evidence, "Which locations are fought over"), verdict, detail, fullest)


def dead(evidence: Evidence) -> Answer | None:
    locations, spots = _baseline(evidence, "location_visits"), _baseline(evidence, "spot_visits")
    if not spots:
        return None
    emptiest, rarest = lowest(locations), lowest(spots)
    counts: dict[str, list[str]] = {}
    for finding in locations:
        if finding.verdict == "low":
            counts.setdefault(str(finding.series), []).append(str(finding.players))
    which = [f"{name} with {listed(players, 'or')} players" for name, players in counts.items()]
    if dead_spots := sum(finding.verdict == "low" for finding in spots):
        which.append(f"{dead_spots} of the {counted(len(spots), 'spot')}")
    verdict = f"{'; '.join(which)}."
    if not which:
        verdict = "None." if all(f.verdict == "high" for f in locations + spots) else CANNOT_TELL
    elif all(finding.verdict == "high" for finding in locations):
        verdict = f"No whole location, but {verdict}"
    detail = (
        f"Dead means under {rarest.reference:g} workers a game. The emptiest location is "
        f"{emptiest.series} {where(evidence, emptiest, variant=False)}, at {figure(emptiest)}. "
        f"The emptiest spot is {named(rarest.series)}, at {figure(rarest)}."
    )
    return Answer(_ask(evidence, "Which are dead"), verdict, detail, rarest)


def bells(evidence: Evidence) -> Answer | None:
    edges = _baseline(evidence, "bell_edge")
    if not edges:
        return None
    ahead = [finding for finding in edges if finding.verdict == "high"]
    best = max(ahead or edges, key=lambda finding: finding.ends[0])
    if ahead:
        verdict = f"The bell at {best.series} goes most surely with winning."
    elif all_even(edges):
        verdict = "No bell's owners stand out."
    else:
        verdict = "We cannot tell that any bell goes with winning."
    detail = (
        f"The win share of owners at {best.series}, less a fair share, is {figure(best)}. "
        "That is an association, not the bell's effect."
    )
    if gold := _baseline(evidence, "bell_yield", series=GOLD_BELLS):
        richest = highest(gold)
        detail += f" The most gold for an owner comes from {richest.series}: {figure(richest)}."
    return Answer(_ask(evidence, "What is each bell worth"), verdict, detail, best)


def _rounds(findings: Sequence[Finding]) -> str:
    """Such as `rounds 1 to 3 and 5`."""
    steps = sorted(finding.step or 0 for finding in findings)
    runs = [
        [step for _, step in run] for _, run in groupby(enumerate(steps), lambda p: p[1] - p[0])
    ]
    spans = (f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"round{'s' * (len(steps) > 1)} {listed(spans)}"


def workers(evidence: Evidence) -> Answer | None:
    leads = _baseline(evidence, "recruit_lead")
    if not leads:
        return None
    verdicts = []
    for outcome, words in (("high", "ahead"), ("low", "behind")):
        clear = [finding for finding in leads if finding.verdict == outcome]
        when = [f"a {name} in {_rounds(list(own))}" for name, own in groupby(clear, worker)]
        verdicts += [f"Players finish {words} after taking {'; '.join(when)}."] if when else []
    clear = [finding for finding in leads if finding.is_clear]
    rest = [name for name in dict.fromkeys(map(worker, leads)) if name not in map(worker, clear)]
    if clear and rest:
        verdicts.append(f"No round is clear for a {listed(rest, 'or')}.")
    shown = max(clear or leads, key=lambda finding: finding.n)
    detail = (
        f"One who takes a {worker(shown)} in round {shown.step} leads the rivals still without "
        f"one by {figure(shown)} at the end. That is an association: the better-off recruit sooner."
    )
    verdict = " ".join(verdicts) or ("It makes no difference." if all_even(leads) else CANNOT_TELL)
    return Answer(_ask(evidence, "When does another worker pay"), verdict, detail, shown)


def recruiting(evidence: Evidence) -> Answer | None:
    found = wins_without(evidence, "recruit")
    if not found:
        return None
    most = furthest(found)
    detail = (
        f"{capital(where(evidence, most))}, a player who may not recruit wins {figure(most)}, "
        f"where {fair_share(most)} is fair."
    )
    return by_direction(
        "Does recruiting pay at all?",
        found,
        detail,
        low="Yes.",
        high="No: it costs wins.",
        both="At some tables, but at others it costs.",
        even="It makes no difference.",
    )


def opening_order(evidence: Evidence) -> Answer | None:
    """Nothing is dealt, so a seat's edge may be the bots' habit. Other line-ups test that."""
    answer = usual.seats(evidence)
    if not answer or not answer.finding:
        return answer
    answer = replace(answer, question="Does the opening order favour a seat?")
    tables: dict[tuple[str, int | None, str | None], list[Finding]] = {}
    for finding in evidence.select("seat_win_share", lineup=evidence.equal_lineups):
        tables.setdefault((finding.variant, finding.players, finding.series), []).append(finding)
    retried = [same_seat for same_seat in tables.values() if len(same_seat) > 1]
    doubted = [same_seat for same_seat in retried if any(f.is_clear for f in same_seat)]
    if not doubted:
        warning = "Nothing is dealt, so the seats' shares hang on how these bots open."
        return replace(answer, detail=f"{answer.detail} {warning}")
    upheld = [same for same in doubted if len({finding.verdict for finding in same}) == 1]
    same_seat = max(upheld or doubted, key=lambda same: furthest(same).distance)
    first = same_seat[0]
    shares = listed(f"{figure(finding)} in {named(finding.lineup)}" for finding in same_seat)
    detail = (
        f"{capital(where(evidence, first))}, the {seat_name(first.series)} wins {shares}. "
        "Nothing is dealt, so the seats' shares hang on how the bots open."
    )
    if upheld:
        counts = sorted({str(same[0].players) for same in upheld})
        verdict = f"With {listed(counts, 'or')} players, yes, in each line-up of equal bots."
    else:
        verdict = "With some bots it does, but no edge is clear in every line-up."
    return Answer(answer.question, verdict, detail, furthest(same_seat))


def routes(evidence: Evidence) -> Answer | None:
    found = _baseline(evidence, "winning_route")
    if not found:
        return None
    top = highest(found)
    if top.verdict == "high":
        verdict = f"Yes: most winners score most from {route(top)}."
    elif all(finding.verdict == "low" for finding in found):
        verdict = "No: no source of points is the largest for most winners."
    else:
        verdict = CANNOT_TELL
    detail = (
        f"The winner's largest source is {route(top)} in {figure(top)} of wins. "
        "Set-up, scoring and most prices are ours, not the designer's."
    )
    return Answer(_ask(evidence, "Does one route to points dominate"), verdict, detail, top)


def specialists(evidence: Evidence) -> Answer | None:
    names = [bot.name for bot in evidence.record.bots.values() if bot.bot in ARCHETYPES]
    found = evidence.select("bot_win_share", series=names).rows
    if not found:
        return None
    ahead = [finding for finding in found if finding.verdict == "high"]
    best = max(ahead or found, key=lambda finding: finding.estimate - (finding.reference or 0))
    detail = (
        f"{capital(where(evidence, best))}, in the line-up {named(best.lineup)}, a seat of "
        f"{named(best.series)} wins {figure(best)}."
    )
    if ahead:
        verdict = f"Yes: {listed(dict.fromkeys(named(finding.series) for finding in ahead))}."
    elif all(finding.verdict != "unclear" for finding in found):
        verdict = "No."
    else:
        verdict, detail = CANNOT_TELL, detail + to_settle(found)
    return Answer(
        "Does a bot that favours one route win more than its share?", verdict, detail, best
    )


def answers(evidence: Evidence) -> list[Answer | None]:
    barred, favouring = recruiting(evidence), specialists(evidence)
    return [
        *usual.variants(evidence),
        fought_over(evidence),
        dead(evidence),
        bells(evidence),
        barred,
        workers(evidence),
        opening_order(evidence),
        routes(evidence),
        favouring if barred or favouring else usual.bots(evidence),
    ]
