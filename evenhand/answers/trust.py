"""Says how far the bots can be trusted: the ladder, what was learnt, and what beats them."""

from __future__ import annotations

from collections.abc import Iterator

from evenhand.answers import wording
from evenhand.answers.answer import Answer, Table, told
from evenhand.answers.claims import Claim, Judge, is_even
from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.wording import capital, counted, named, sentence, short
from evenhand.lessons import History, Match
from evenhand.record import LADDER, Record

FEWEST_TO_LEVEL_OFF = 5_000
SHARES, TEAMS = "ladder_win_share", "ladder_team_wins"
STRONG = ("standard", "learned", "expert")
# With fewer, even a large edge for skill could hide.
FEWEST_GAMES = 50


def skill(judge: Judge) -> Answer | None:
    """Only if it makes no difference that shows."""
    evidence, is_team = judge.evidence, judge.evidence.record.game.cooperative
    found = (
        evidence.select(f"{TEAMS}_contrast", series="random")
        if is_team
        else evidence.select(SHARES, series="standard v random")
    )
    for rung in (one for one in found if one.n >= FEWEST_GAMES):
        if judge.suggested(rung) != (-1 if is_team else 1):
            result = (
                "a team of random bots wins about as often as standard ones"
                if is_team
                else f"standard wins {short(rung)} against random bots, and "
                f"{wording.reference(rung)} is fair"
            )
            text = sentence("None that shows:", result, wording.scope(evidence, [rung]))
            text += " Either choices hardly matter, or our bots have not found how they do."
            claims = [Claim(rung)] * is_even(rung)
            question = "Does skill make a difference?"
            return Answer(question, text, claims, told(evidence, [rung]), is_caution=True)
    return None


def _duels(evidence: Evidence, script: str, ours: str) -> Iterator[tuple[Finding, int, str]]:
    """Each with the side on which the script does better, and how it does."""
    for finding in evidence.select("head_to_head", series=f"{script} above {ours}"):
        yield finding, 1, f"finishes above {named(ours)} in {short(finding)} of games"
    for finding in evidence.select("head_to_head", series=f"{ours} above {script}"):
        yield finding, -1, f"finishes above {named(ours)} in {1 - finding.estimate:.0%} of games"
    teams = {
        cell.bots[0]: cell.lineup for cell in evidence.record.cells if len(set(cell.bots)) == 1
    }
    if script in teams and ours in teams:
        for own in evidence.select("loss_rate", lineup=teams[script]):
            where = {"variant": own.variant, "players": own.players or 0, "lineup": teams[ours]}
            if usual := evidence.one("loss_rate", **where):  # type: ignore[arg-type]
                words = f"loses {short(own)} of its games, and {named(ours)} {short(usual)}"
                yield own.less(usual), -1, words


def beaten(judge: Judge) -> Answer | None:
    """Only if a designer's own bot beats one of our strong ones, as it comes."""
    evidence, bots = judge.evidence, judge.evidence.record.bots.values()
    ours = [b for b in bots if b.bot in STRONG and not (b.changed or b.never or b.noise)]
    duels = [
        (script.name, *duel)
        for script in bots
        for bot in ours * bool(script.code)
        for duel in _duels(evidence, script.name, bot.name)
    ]
    won = [duel for duel in duels if judge.side(duel[1], len(duels)) == duel[2]]
    if not won:
        return None
    script, finding, side, result = max(won, key=lambda duel: duel[1].distance)
    text = sentence(f"No: your bot {named(script)}", result, wording.scope(evidence, [finding]))
    text += " Every other figure here may describe weak play."
    detail = f"{told(evidence, [finding])} Try learn: {{imitate: FILE}}, with your bot's file."
    question = "Are our bots the best players here?"
    return Answer(question, text, [Claim(finding, side)], detail, is_caution=True)


def _match(match: Match) -> str:
    low, high = (100 * (match.fair + end) for end in match.ends)
    size = f"{low:.0f} to {high:.0f}; {counted(match.games, 'game')}"
    if match.fair:
        return f"won {match.fair + match.gain:.0%} ({size}), where {match.fair:.0%} is fair"
    return f"changed a team's share of wins by {100 * match.gain:+.0f} percentage points ({size})"


def _learning(record: Record, history: History) -> Iterator[str]:
    games = counted(history.games, "game")
    earlier = f", after {history.earlier_games:,} in earlier runs" * bool(history.earlier_games)
    if history.is_shipped:
        yield f"The bot ‘learned’ comes with the game, and taught itself in {games}{earlier}."
    else:
        tables = " It learnt each variant that it plays equally." * (len(record.variants) > 1)
        yield f"The bot ‘learned’ taught itself in {games}{earlier}.{tables}"
    if history.levelled_off and history.budget < FEWEST_TO_LEVEL_OFF:
        yield "It had stopped gaining, but on so small a budget that proves little."
    elif history.levelled_off:
        yield "Its learning had levelled off."
    else:
        more = 4 * max(history.games, 10_000)
        yield (
            "Its learning had not levelled off when its budget ran out, so it may grow stronger "
            f"with learn: {{games: {round(more, -4)}}}."
        )
    for rival, match in history.matches.items() if not history.is_shipped else ():
        yield f"In a match against {named(rival)} it {_match(match)}."
    if not record.game.has_own_bot:
        has_won = all(match.side > 0 for match in history.matches.values())
        yield (
            f"{'So' if has_won else 'It is the quicker, so'} ‘standard’ plays as ‘learned’."
            if history.is_the_stronger
            else "So ‘standard’ plays as ‘search’, which tries moves out and knows only the rules."
        )
    if history.guiding and any(bot.bot == "expert" for bot in record.bots.values()):
        guide = "it" if history.is_the_better_guide else "the rules alone"
        yield f"As a guide to search it {_match(history.guiding)}, so ‘expert’ goes by {guide}."


def learning(record: Record) -> str:
    if record.learnt:
        return " ".join(_learning(record, record.learnt))
    if record.game.has_own_bot:
        return "No bot here has learnt the game."
    if all(bot.code or bot.bot == "random" for bot in record.bots.values()):
        return "None of our bots that think plays in this study, so nothing was learnt."
    return "Nothing was learnt, so ‘standard’ only looks ahead, and misses plans that pay off late."


def ladder(evidence: Evidence) -> Table | None:
    if not (rungs := evidence.rows(SHARES) or evidence.rows(TEAMS)):
        return None
    place = capital(wording.where(evidence, rungs[0]))
    if rungs[0].metric == TEAMS:
        record = next(one.record for one in evidence.record.experiments if one.kind == LADDER)
        order = ["random", "novice", *record.bots]
        rungs = sorted(rungs, key=lambda rung: order.index(rung.series or ""))
        rows = [[rung.series or "", wording.figure(rung)] for rung in rungs]
        return Table("", f"{place}, on the same deals.", ["A team of", "Wins"], rows)
    rows = [[*(rung.series or "").rsplit(" v ", 1), wording.figure(rung)] for rung in rungs]
    caption = f"{place}, in every seat. A fair share is {wording.reference(rungs[0])}."
    return Table("", caption, ["One bot", "At a table of", "Wins"], rows)
