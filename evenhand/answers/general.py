"""The questions that suit any game: stalls, seats, bots, losses, real play and exploits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from evenhand.answers import wording
from evenhand.answers.answer import Answer, Table, told
from evenhand.answers.claims import Claim, Judge, is_even
from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.outline import Plot, Question
from evenhand.answers.shapes import ask
from evenhand.answers.strategies import strategy_found
from evenhand.answers.wording import counted, listed, named, sentence
from evenhand.engine.factions import IN_ROTATION, SWITCH
from evenhand.engine.state import STALLED
from evenhand.footer import STALLED_GAME

SEATS, ORDER = "seat_win_share", "order_win_share"
FACTIONS, MATCH_UPS = "faction_win_share", "faction_match_up"
EDGE = "the {subject} wins {value}, against a fair {reference}"
# For each metric: what people do when it is high, and when it is low.
WAYS = {
    "playtest_score_place": ("score more", "score less"),
    "playtest_margin_place": ("win by more", "finish closer"),
    "playtest_seat_win_share": ("win from other seats", "win from other seats"),
    "playtest_loss_rate": ("lose more often", "lose less often"),
}
EXPLOITS = ["exploit_win_share", "exploit_team_wins_contrast"]


def places(evidence: Evidence) -> list[str]:
    """The metrics of who wins from where: the order of play too, where that varies."""
    return [m for m in (ORDER, SEATS) if (rows := evidence.rows(m)) and not rows[0].note.section]


def stalls(judge: Judge) -> Answer | None:
    evidence = judge.evidence
    found = [f for f in evidence.select("ending_share", series=STALLED) if f.estimate]
    if not found:
        return None
    most = max(found, key=lambda finding: finding.estimate)
    text = sentence(f"No: {wording.short(most)} of games stall", wording.scope(evidence, [most]))
    if len(evidence.record.cells) > 1:
        text += " That is the most." if found[1:] else " None stalled anywhere else."
    detail = f"{told(evidence, found)} A stalled game is stopped, and is won or lost as it stands."
    for example in (e for e in evidence.footer.examples if e.label == STALLED_GAME):
        detail += f" To watch one: evenhand replay {example.game_id}"
    plot = Plot(metric=["ending_share"], subjects=[STALLED], rows="variant", every_lineup=True)
    return Answer("Does the game always end?", text, [Claim(most)], detail, plot)


def about_seats(evidence: Evidence) -> Iterator[Question]:
    metrics = places(evidence)
    words = "Does the chair matter, whoever starts?" if metrics[1:] else "Does a seat have an edge?"
    for metric in metrics:
        yield Question(
            ask="Does the order of play matter?" if metric == ORDER else words,
            metric=metric, high=EDGE, low=EDGE, yes="either",
            even=f"every {'place' if metric == ORDER else 'seat'} is within {{margin}} of fair",
        )  # fmt: skip


def _who_beats_whom(
    evidence: Evidence, metric: str, names: Sequence[str], title: str, what: str
) -> Iterator[Table]:
    variant = evidence.all_variants[0]
    found = evidence.select(metric, variant=variant).rows
    met = sorted(found, key=lambda f: (f.players, f.lineup == evidence.main_lineup, f.n))
    by_name = {finding.series: finding for finding in met}
    shares: dict[tuple[str, str], str] = {}
    for one, other in combinations(sorted(names), 2):
        if finding := by_name.get(f"{one} above {other}"):
            mark = "*" * finding.is_clear
            shares[one, other] = f"{finding.estimate:.0%}{mark}"
            shares[other, one] = f"{1 - finding.estimate:.0%}{mark}"
    if names := [name for name in names if any(name == pair[0] for pair in shares)]:
        yield Table(
            title,
            f"How often the row's {what} finishes above the column's, at the largest table where "
            f"they met{f' under {named(variant)}' * (len(evidence.all_variants) > 1)}. "
            "A star marks a share that is clearly not a half.",
            ["", *names],
            [[one, *(shares.get((one, other), "") for other in names)] for one in names],
        )


def fixes_factions(evidence: Evidence, *variants: str) -> bool:
    cells = (cell for cell in evidence.cells if cell.variant in variants)
    has_any = any(game.factions for game in evidence.record.all_games)
    return has_any and any(cell.rules.get(SWITCH, IN_ROTATION) != IN_ROTATION for cell in cells)


def factions(judge: Judge) -> Iterator[Answer]:
    evidence = judge.evidence
    names = list(dict.fromkeys(n for game in evidence.record.all_games for n in game.factions))
    is_fixed = fixes_factions(evidence, *evidence.all_variants)
    note = (
        "The study fixes some factions to seats, so their figures include any edge of the seat."
        if is_fixed
        else "Each faction sits in each seat in turn, and each bot plays it in turn."
    )
    share = "{subject} wins {value}, against a fair {reference}"
    above = "{subject} in {value} of their games"
    pairs = {f"{a} above {b}": (a, b) for a, b in combinations(sorted(names), 2)}
    even = Question(
        ask="Is one faction stronger?", metric=FACTIONS, high=share, low=share,
        even="every faction is within {margin} of a fair share", yes="either", note=note,
        names={name: named(name) for name in names},
    )  # fmt: skip
    lopsided = Question(
        ask="Is any match-up one-sided?", metric=MATCH_UPS, high=above, low=above, yes="either",
        even="every match-up is within {margin} of even", note=note,
        names={key: f"{named(a)} finishes above {named(b)}" for key, (a, b) in pairs.items()},
    )  # fmt: skip
    for question in (even, lopsided)[: 1 + (len(names) > 2)] if names else ():
        if answer := ask(judge, question):
            answer.plot = answer.plot and replace(answer.plot, names={})
            if question is lopsided or len(names) == 2:
                answer.tables = list(
                    _who_beats_whom(evidence, MATCH_UPS, names, "Match-ups", "faction")
                )
            yield answer


def bots(judge: Judge) -> Answer | None:
    share = "a player like {subject} wins {value}, against a fair {reference}"
    names = list(judge.evidence.record.bots)
    question = Question(
        ask="Does one way of playing win more?", metric="bot_win_share", high=share, low=share,
        even="every bot is within {margin} of a fair share", yes="either",
        names={name: named(name) for name in names},
    )  # fmt: skip
    if answer := ask(judge, question):
        answer.tables = list(
            _who_beats_whom(judge.evidence, "head_to_head", names, "Who beats whom", "bot")
        )
        answer.plot = answer.plot and replace(answer.plot, names={})
    return answer


def losses(judge: Judge) -> Answer | None:
    say = "The team loses {value} of its games"
    return ask(judge, Question(ask="How often is the game lost?", metric="loss_rate", say=say))


def _against_people(evidence: Evidence, finding: Finding) -> str:
    figure = wording.figure(finding)
    if finding.metric.endswith("_place"):
        what = "score" if "score" in finding.metric else "winning margin"
        text = f"people's {what} is on average above that of {figure} of the bots' games"
    else:
        who = f"the {wording.seat_name(finding.series)} wins" if finding.series else "people lose"
        text = f"{who} {figure}, against {wording.number(finding, finding.reference)} for the bots"
    return f"{wording.capital(wording.where(evidence, finding))}, {text}."


def playtests(judge: Judge) -> Answer | None:
    evidence = judge.evidence
    if not (tested := [finding for finding in evidence.select(list(WAYS)) if finding.verdict]):
        return None
    most = max(tested, key=lambda finding: (finding.is_clear, finding.distance))
    answer = Answer("Do the bots play like your table?", "", detail=_against_people(evidence, most))
    answer.plot = Plot(metric=[most.metric], subjects=[f.series for f in tested if f.series])
    if clear := [finding for finding in tested if finding.is_clear]:
        ways = dict.fromkeys(
            f"{WAYS[f.metric][f.verdict == 'low']} {wording.scope(evidence, [f])}".strip()
            for f in clear
        )
        answer.text = f"No: people {listed(ways)}. Take the figures here with care."
        answer.claims = [Claim(finding, 1 if finding.gap > 0 else -1) for finding in clear]
    elif all(map(is_even, tested)):
        answer.text, answer.claims = "Yes, as far as results show.", list(map(Claim, tested))
    else:
        games = counted(len(evidence.record.playtests_of_people), "real game")
        answer.text = f"Nothing is clearly at odds in {games}, but so few could hide a gap."
    return answer


def exploit(judge: Judge) -> Answer | None:
    evidence = judge.evidence
    if not (found := evidence.select(EXPLOITS).rows):
        return None
    best = max(found, key=lambda f: (f.verdict == "high", f.gap))
    result = (
        f"wins {wording.short(best)} against standard bots, where {wording.reference(best)} is fair"
    )
    if evidence.record.game.cooperative:
        result = f"wins {wording.gaps([best])} more than standard bots do"
    plot = Plot(metric=[best.metric], title="How the best strategy found does")
    answer = Answer("Can the game be broken?", "", detail=told(evidence, found), plot=plot)
    if best.verdict == "high":
        answer.text = sentence("One strategy", result, wording.scope(evidence, [best]))
        answer.text += " That is a flaw in the game, or in our bot."
        answer.claims = [Claim(best, 1)]
        answer.note = strategy_found(evidence, best.variant, best.series or "")
    elif all(finding.verdict == "low" for finding in found):
        answer.text = "The search cannot say: even its best strategy plays worse than standard."
    elif all(finding.verdict == "low" or is_even(finding) for finding in found):
        answer.text = "Not by any strategy that the search found."
        answer.claims = [Claim(finding, -(finding.verdict == "low")) for finding in found]
    else:
        answer.text = "No strategy that the search found clearly gains, though a gain could hide."
        answer.unsettled = [best]
    return answer
