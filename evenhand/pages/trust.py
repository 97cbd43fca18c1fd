"""Says how far the bots can be trusted: the ladder, what was learnt, and what beats them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from evenhand.findings.evidence import Evidence, Finding
from evenhand.footer import Table
from evenhand.history import HALF_WAY, OWN_SEARCH, History, Match
from evenhand.pages import wording
from evenhand.pages.wording import named, number, plain
from evenhand.record import Record
from evenhand.words import capital, counted, listed

FEWEST_TO_LEVEL_OFF = 5_000
SHARES, TEAMS, SCORES = "ladder_win_share", "ladder_team_wins", "ladder_team_score"
PROBES = {
    "greedy": "a bot that takes whatever scores most at once",
    OWN_SEARCH: "a short search over its own network",
}
STRONG = ("standard", "learned", "expert")


def _defeats(evidence: Evidence, script: str, ours: str) -> Iterator[tuple[float, Finding, str]]:
    for series, way in ((f"{script} above {ours}", 1), (f"{ours} above {script}", -1)):
        for duel in (f for f in evidence.select("head_to_head", series=series) if f.side == way):
            share = number(duel, 0.5 + duel.distance)
            yield duel.distance, duel, f"finishes above {named(ours)} in {share} of games"
    teams = {c.bots[0]: c.lineup for c in evidence.record.cells if len(set(c.bots)) == 1}
    for own in evidence.select("loss_rate", lineup=teams.get(script, "")):
        for usual in evidence.at("loss_rate", (*own.key[:2], teams.get(ours), *own.key[3:])):
            told = f"loses {number(own)} of its games, and {named(ours)} {number(usual)}"
            yield from [(usual.estimate - own.estimate, own, told)] * (own.ends[1] < usual.ends[0])


def _beaten(evidence: Evidence) -> Iterator[str]:
    """Only if a designer's own bot beats one of our strong ones, as it comes."""
    bots = evidence.record.bots.values()
    ours = [b.name for b in bots if b.bot in STRONG and not (b.changed or b.never or b.noise)]
    pairs = product((bot.name for bot in bots if bot.code), ours)
    found = [(*defeat, pair[0]) for pair in pairs for defeat in _defeats(evidence, *pair)]
    for _, finding, told, script in sorted(found, key=lambda one: one[0])[-1:]:
        yield (
            f"Your bot {named(plain(script))} {told}, {wording.where(evidence, finding)}. So these "
            "figures may describe weak play. Try learn: {imitate: FILE}, with your bot's file."
        )


def _match(match: Match) -> str:
    low, high = (100 * (match.fair + end) for end in match.ends)
    size = f"{low:.0f} to {high:.0f}; {counted(match.games, 'game')}"
    if match.fair:
        return f"won {match.fair + match.gain:.0%} ({size}), where {match.fair:.0%} is fair"
    return f"changed a team's share of wins by {100 * match.gain:+.0f} percentage points ({size})"


def _probe(record: Record, name: str, match: Match) -> str:
    share, games = f"{match.fair + match.gain:.0%}", counted(match.games, "game")
    did = f"won {share} of {games}, where {match.fair:.0%} is fair"
    if record.game.cooperative:
        did = f"did better on {share} of {counted(match.games // 2, 'deal')}"
    if name == HALF_WAY:
        return f"against itself as it was half-way through learning, ‘learned’ {did}"
    return f"against ‘learned’, {PROBES[name]} {did}"


def _poor_play(record: Record, history: History) -> Iterator[str]:
    seated = {bot.bot for cell in record.cells for bot in record.bots_in(cell) if not bot.changed}
    if seated.isdisjoint(("standard", "learned")) or not (weak := history.weaknesses):
        return
    name = max(weak, key=lambda name: (name != HALF_WAY, weak[name].gain))
    lead = "were still improving" if name == HALF_WAY else "play this game poorly"
    instead = " ‘standard’ plays as ‘search’, which may be no better." * (
        not history.is_the_stronger
    )
    more = "Try learn: {minutes: 20}" + ", or learn: {imitate: FILE} with a bot of your own" * (
        name != HALF_WAY
    )
    yield (
        f"The bots {lead}, so these figures may not hold for good players. "
        f"{capital(_probe(record, name, weak[name]))}.{instead} {more}."
    )


def cautions(evidence: Evidence) -> list[str]:
    """What shows that the play is poor. The report opens with it, and then no claim is firm."""
    record = evidence.record
    return [*_beaten(evidence)] or [*(_poor_play(record, record.learnt) if record.learnt else ())]


def _learning(record: Record, history: History) -> Iterator[str]:
    games = listed([f"{one.games:,}" for one in history.all])
    earlier = f", after {history.earlier_games:,} in earlier runs" * bool(history.earlier_games)
    origin = "comes with the game, and " * history.is_shipped
    yield f"The bot ‘learned’ {origin}taught itself in {games} games{earlier}."
    if history.others:
        yield "Those are two networks, from different seeds, and each plays half of the deals."
    if history.unpractised:
        missed = f"{history.unpractised:,} of the pairs of a variant and a player count"
        yield f"That was too few to practise {missed}, so it may play those worse."
    elif record.variants[1:] and not history.is_shipped:
        yield "It learnt each variant that it plays equally."
    if not all(one.levelled_off for one in history.all):
        yield "Its learning had not levelled off, so it may gain from learn: {minutes: 20}."
    elif history.budget < FEWEST_TO_LEVEL_OFF or history.weaknesses:
        yield "It had stopped gaining, but that proves little."
    else:
        yield "Its learning had levelled off."
    if not history.is_shipped:
        yield from (capital(f"{_probe(record, *one)}.") for one in history.all_probes.items())
        for rival, match in history.all_matches.items():
            yield f"In a match against {named(rival)} it {_match(match)}."
    if not record.game.has_own_bot:
        has_won = all(match.side > 0 for match in history.all_matches.values())
        yield (
            f"{'So' if has_won else 'It is the quicker, so'} ‘standard’ plays as ‘learned’."
            if history.is_the_stronger
            else "So ‘standard’ plays as ‘search’, which tries moves out and knows only the rules."
        )
    if history.all_guiding and any(bot.bot == "expert" for bot in record.bots.values()):
        guide = "it" if history.is_the_better_guide else "the rules alone"
        yield f"As a guide to search it {_match(history.all_guiding)}, so ‘expert’ goes by {guide}."


def learning(record: Record) -> str:
    if record.learnt:
        return " ".join(_learning(record, record.learnt))
    if record.game.has_own_bot or all(x.code or x.bot == "random" for x in record.bots.values()):
        return "No bot here has learnt the game."
    return "Nothing was learnt, so ‘standard’ only looks ahead, and misses plans that pay off late."


def ladder(evidence: Evidence) -> Table | None:
    if not (rungs := evidence.rows(SHARES) or evidence.rows(TEAMS) or evidence.rows(SCORES)):
        return None
    variant = evidence.record.case.against or rungs[0].variant
    rungs = [rung for rung in rungs if rung.variant == variant] or rungs
    place = capital(wording.where(evidence, rungs[0]))
    if rungs[0].metric != SHARES:
        rows = [[f.series or "", wording.figure(f)] for f in sorted(rungs, key=lambda f: f.gap)]
        heads = ["A team of", "Wins" if rungs[0].metric == TEAMS else "Scores"]
        return Table("", f"{place}, on the same deals.", heads, rows)
    rows = [[*(rung.series or "").rsplit(" v ", 1), wording.figure(rung)] for rung in rungs]
    fair = wording.reference(rungs[0], rungs[0].reference)
    caption = f"{place}, in every seat. A fair share is {fair}."
    return Table("", caption, ["One bot", "At a table of", "Wins"], rows)
