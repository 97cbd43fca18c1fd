"""Who beats whom, among factions and among ways of playing."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from evenhand.findings.scorecard import measures as m
from evenhand.findings.scorecard.card import Scorecard
from evenhand.findings.scorecard.rows import Row
from evenhand.footer import Box, Table
from evenhand.pages.scorecard.sentences import clause, subject
from evenhand.pages.wording import named, number, plain, variant_name
from evenhand.util.lists import grouped
from evenhand.words import listed


def _shares(card: Scorecard, variant: str, metric: str) -> dict[tuple[str, str], Box]:
    """How often the first finishes above the second. It is marked if clearly over a half."""
    case, boxes = (card.case.players, card.case.lineup), {}
    names = card.record.factions_of(variant) if metric == m.MATCH_UPS else card.record.bots
    pairs = {f"{one} above {other}": (one, other) for one, other in permutations(names, 2)}
    found = card.evidence.select(metric, variant=variant, series=list(pairs))
    for share in sorted(found, key=lambda f: (f.key[1:3] == case, f.players == case[0], f.n)):
        one, other = map(plain, pairs[share.series or ""])
        boxes[one, other] = Box(number(share), is_marked=share.side == 1)
        boxes[other, one] = Box(number(share, 1 - share.estimate), is_marked=share.side == -1)
    return boxes


def table(card: Scorecard, variant: str, metric: str) -> Iterator[Table]:
    boxes = _shares(card, variant, metric)
    names = sorted({one for one, _ in boxes})
    lines = [[one, *(boxes.get((one, other), "") for other in names)] for one in names]
    caption = "How often the row finishes above the column. Bold is clearly over a half."
    title = "Who beats whom" + f", with {variant_name(card.evidence, variant)}" * bool(card.rival)
    yield from [Table(title, caption, ["", *names], lines)] * bool(lines)


def _circle(card: Scorecard, metric: str) -> Iterator[str]:
    """Three that each beat the next."""
    wins = {pair: x.text for pair, x in _shares(card, card.variant, metric).items() if x.is_marked}
    rings = ([(a, b), (b, c), (c, a)] for a, b in wins for other, c in wins if other == b)
    for ring in [ring for ring in rings if ring[2] in wins][:1]:
        told = (f"{named(a)} is above {named(b)} in {wins[a, b]} of games" for a, b in ring)
        rules = f", with {variant_name(card.evidence, card.variant)}"
        rules *= len(card.evidence.all_variants) > 1
        yield f"Three beat each other in a circle{rules}: {listed(told)}."


def _takes_over(card: Scorecard) -> Iterator[str]:
    """Of many variants: where another way of playing is the best."""
    rows = [row for name in card.evidence.all_variants for row in card.at(name)]
    best = [x for x in rows if x.ask == m.BOTS and x.measure.pick == "highest" and x.side == 1]
    bots = grouped(best, subject)
    if (
        card.evidence.all_variants[2:]
        and len(bots) > 1
        and len(best) == len({row.variant for row in best})
    ):
        told = (
            f"{named(bot)} with {listed(variant_name(card.evidence, x.variant) for x in own)}"
            for bot, own in bots.items()
        )
        yield f"The way of playing that clearly wins is {'; and '.join(told)}."


def best(card: Scorecard, row: Row) -> str:
    """Of a league: the bot that does best in its hardest match. A close one has no winner."""
    if row.side:
        return clause(card, row) if row.side == 1 else "no way of playing wins all its matches"
    match = (x for x in card.evidence.rows(m.BOT_WINS) if x.key[:3] == row.finding.key[:3])
    rivals = listed(named(plain(x.series)) for x in match if x.series != row.finding.series)
    return f"no way of playing is clearly best: {clause(card, row, m.WINS)} against {rivals}"


def notes(card: Scorecard) -> list[str]:
    return [*_takes_over(card), *_circle(card, m.MATCH_UPS), *_circle(card, m.HEAD_TO_HEAD)]
