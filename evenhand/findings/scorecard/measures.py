"""The measures that every game gets, and how a designer's own join them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from evenhand.engine.seats import seat_name
from evenhand.findings.evidence import Evidence
from evenhand.footer import PEOPLE
from evenhand.study.outline import Measure, Outline, Plot
from evenhand.util.lists import grouped
from evenhand.words import capital, spoken

FAIR, RUNAWAY, CHOICES = "Is it fair?", "Does a leader run away?", "Do choices matter?"
ONE_WAY, LONG, BOX = "Is there one way to play?", "How long is it?", "What goes in the box?"
ENDS, HARD, BOTS = "How does it end?", "How hard is it?", "Which way of playing wins?"
EDITS, CARDS = "What are the edited components worth?", "Is any component out of line?"
BROKEN, LIKE_PEOPLE = "Can the game be broken?", "Do the bots play like people?"
SCORES, TOGETHER = "How high do scores run?", "Are any two components worth more together?"
# Questions that a study asks on purpose, by a key of its own.
ASKED_FOR = (CARDS, TOGETHER, BROKEN)
# Where a measure comes from.
USUAL, GAME, OWN, METRIC = "usual", "game", "own", "metric"

LOSSES, STALLS, BOT_WINS = "loss_rate", "stall_share", "bot_win_share"
EFFECT, TAKEN, MATCH_UPS = "component_effect", "component_take_rate", "faction_match_up"
PAIRS, LEADER, EARLY = "pair_effect", "half_time_leader_wins", "early_points"
SEATS, TEAMS, SIDES = "seat_win_share", "team_win_share", "side_win_share"
ORDER, FACTIONS = "order_win_share", "faction_win_share"
HEAD_TO_HEAD, PICKS = "head_to_head", "faction_pick_rate"
OF_EDITS = ("edited_effect", "edited_use")
SKILL = ("ladder_win_share", "ladder_team_wins", "ladder_team_score")
# What may be unfair, with the word for one of them. Each has the same three rows.
PLACES = {
    TEAMS: "team",
    SIDES: "side",
    ORDER: "place in the order",
    SEATS: "seat",
    FACTIONS: "faction",
}
# Of these the best is compared, and mended, whichever it is.
ENDED = (*PLACES, MATCH_UPS)
# Those whose subjects are names.
QUOTED = (
    FACTIONS,
    PICKS,
    SIDES,
    BOT_WINS,
    "faction_loss_rate",
    "action_use",
    "ending_share",
    "opening_share",
)

IS_FAIR, WINS, LIMIT = "a fair {reference}", "{subject} wins {value}", "a limit of {reference}"
WORTH = "changes its owner's chance to win by {value} percentage points"
PICKED = "{subject} is picked in {value} of games"
TYPICAL = "{reference} for a typical one"
MOST_LINEUPS, FEWEST_GAMES = 4, 30
# With a smaller share of the points in by half-time, the score then is no guide to who leads.
FEWEST_EARLY = 0.15
AMENDED = ("note", "if_high", "if_low", "more", "less")
# fmt: off
# Those that show a row better than its own metric would by itself.
CHARTS: dict[str, dict[str, Any]] = {
    BOT_WINS: {"every_lineup": True, "colour": "variant"},
    LOSSES: {"every_lineup": True},
    EFFECT: {"title": "What each component adds to the chance to win", "kind": "standouts"},
    "half_time_last_wins": {"metric": ["comeback_by_deficit"], "axis": "Share of the wins",
                            "title": "The chance of a comeback, by points behind at half-time"},
    "opening_share": {"title": "The commonest openings", "ranked": True, "axis": "Players"},
    "opening_wins": {"title": "Wins, by opening", "ranked": True, "axis": "Share of the wins"},
    "action_use": {"title": "Games in which each kind of action is taken", "ranked": True},
    "most_held_p99": {"title": "The most held at once, in 99 games of 100", "axis": "Held"},
    "ending_share": {"title": "How games end", "axis": "Share of games"},
    SKILL[0]: {"title": "Wins of one bot, at a table of another"},
    SKILL[1]: {"title": "Wins of a team, by bot"},
    SKILL[2]: {"title": "Score, by bot"},
}
LOOKING_AHEAD = {"skill is worth little: a good player": "looking ahead is worth little: our bot",
                 "a good player": "our look-ahead bot", "a good one": "our look-ahead bots",
                 "good play": "our look-ahead bot"}
IN_A_LEAGUE = {
    "highest": {"name": "Wins of the best bot, in its hardest match", "even": "",
                "say": "{subject} does best, with {value} in its hardest match"},
    "lowest": {"name": "Wins of the loser, in the most one-sided match",
               "say": f"{WINS} in its worst match"},
}
# fmt: on


def _m(ask: str, metric: str, name: str, say: str, opens: bool = False, **more: object) -> Measure:
    usual = Measure(metric=metric, ask=ask, name=name, say=say, opens=opens, origin=USUAL)
    chart = replace(Plot(metric=[metric]), **CHARTS[metric]) if metric in CHARTS else None
    return replace(usual, chart=chart, **more)


def _fairness(metric: str, noun: str) -> Iterator[Measure]:
    plural = "places in the order" if metric == ORDER else f"{noun}s"
    yield _m(FAIR, metric, f"Wins of the best {noun}", WINS, True, pick="highest", fault="high",
             fairer="less", beside=IS_FAIR, even=f"the {plural} are even",
             high="{subject} has an edge: it wins {value}")  # fmt: skip
    yield _m(FAIR, metric, f"Wins of the worst {noun}", WINS, True, pick="lowest", fault="low",
             fairer="more", beside=IS_FAIR, low="{subject} wins only {value}")  # fmt: skip
    say = f"the best {noun} wins {{value}} percentage points more than the worst"
    yield _m(FAIR, f"{metric}_gap", f"Spread of the {plural}", say)


# fmt: off
MEASURES = (
    *(measure for pair in PLACES.items() for measure in _fairness(*pair)),
    _m(FAIR, MATCH_UPS, "Most one-sided match-up", "{subject} in {value} of their games",
       pick="highest", fault="high", fairer="less", beside="an even {reference}"),
    _m(FAIR, PICKS, "Games with the most picked faction", PICKED, True, pick="highest"),
    _m(FAIR, PICKS, "Games with the least picked faction", PICKED, True, pick="lowest"),
    _m(HARD, LOSSES, "Games lost", "the team loses {value} of its games", True, fault="either",
       beside="an aim of {reference}"),
    _m(HARD, "faction_loss_rate", "Games lost with the hardest faction",
       "a team with {subject} loses {value}", pick="highest"),
    _m(BOTS, BOT_WINS, "Wins of the best bot", WINS, True, pick="highest", beside=IS_FAIR,
       even="no one bot is well ahead"),
    _m(BOTS, BOT_WINS, "Wins of the worst bot", WINS, pick="lowest", beside=IS_FAIR),
    _m(EDITS, "edited_effect", "Worth of {subject}",
       f"{{subject}} {WORTH}", True, pick="each"),
    _m(EDITS, "edited_use", "Games in which {subject} is taken",
       "{subject} is taken in {value} of games", True, pick="each"),
    _m(CARDS, EFFECT, "Worth of the strongest component",
       f"{{subject}} {WORTH}", True, pick="highest", fault="high",
       beside=TYPICAL, even="no component is too strong",
       high=f"{{subject}} is too strong: it {WORTH}"),
    _m(CARDS, EFFECT, "Worth of the weakest component",
       f"{{subject}} {WORTH}", True, pick="lowest", fault="low",
       beside=TYPICAL, low=f"{{subject}} is too weak: it {WORTH}"),
    _m(CARDS, TAKEN, "Takers of the least wanted component",
       "{value} of those who could take {subject} do", pick="lowest"),
    _m(TOGETHER, PAIRS, "Extra worth of the best pair",
       "the likeliest pair, {subject}, has an extra worth of {value} percentage points",
       high="{subject} add {value} percentage points more together than apart", pick="highest",
       yes="high"),
    _m(BROKEN, "exploit_win_share", "Wins of the best strategy found",
       "the best strategy found wins {value}", True, pick="highest", fault="high", beside=IS_FAIR),
    _m(BROKEN, "exploit_team_wins", "Wins of the best strategy found",
       "the best strategy found wins {value}", True, pick="highest", fault="high",
       test="exploit_team_wins_contrast", beside="{reference} for standard bots"),
    _m(RUNAWAY, EARLY, "Points scored by half-time",
       "the score says little of who leads, since only {value} of the points come by half-time"),
    _m(RUNAWAY, LEADER, "Wins of the half-time leader",
       "the half-time leader wins {value}", True, fault="high", better="less", beside=LIMIT),
    _m(RUNAWAY, "half_time_last_wins", "Comebacks from last at half-time",
       "whoever is last at half-time wins {value}", better="more"),
    _m(RUNAWAY, "changes_of_lead", "Changes of lead", "a game has {value} changes of lead"),
    _m(RUNAWAY, "decided_at", "Point at which the winner leads for good",
       "the winner leads for good {value} of the way through"),
    _m(CHOICES, "ladder_win_share", "Wins of a good player among random ones",
       "a good player wins {value} among random ones", True, subjects=["standard v random"],
       fault="low", beside="{reference} by luck alone",
       low="skill is worth little: a good player wins {value} among random ones"),
    _m(CHOICES, "ladder_team_wins", "Wins of a random team", "a random team wins {value}", True,
       subjects=["random"], fault="high", test="ladder_team_wins_contrast",
       beside="{reference} for a good one"),
    _m(CHOICES, "ladder_team_score", "Score of random play", "random play scores {value}", True,
       subjects=["random"], fault="high", test="ladder_team_score_contrast",
       beside="{reference} for good play"),
    _m(CHOICES, "forced_turns", "Forced turns", "{value} of turns offer no choice", fault="high",
       better="less", beside=LIMIT),
    _m(CHOICES, "options_in_turn", "Options in a turn", "a turn offers {value} options", True),
    _m(ONE_WAY, "opening_share", "Players with the commonest opening",
       "{value} of players open with {subject}, bids and other details aside", pick="highest"),
    _m(ONE_WAY, "opening_wins", "Wins with that opening", "they win {value}", pick="same"),
    _m(ONE_WAY, "action_use", "Games with the rarest action",
       "the rarest action, {subject}, is taken in {value} of games", pick="lowest"),
    _m(LONG, "game_length", "Rounds", "a game lasts {value} rounds", True),
    _m(LONG, "game_length_p99", "Rounds, at most, in 99 games of 100",
       "99 games in 100 are over in {value} rounds"),
    _m(LONG, "game_turns", "Turns", "a game has {value} turns"),
    _m(LONG, "game_turns_p99", "Turns, at most, in 99 games of 100",
       "99 games in 100 are over in {value} turns"),
    _m(LONG, "game_minutes", "Minutes", "a game takes {value} minutes", True),
    _m(LONG, "game_minutes_p99", "Minutes, at most, in 99 games of 100",
       "99 games in 100 are over in {value} minutes"),
    _m(BOX, "most_held_p99", "Most {subject} at once, in 99 games of 100",
       "{subject} reaches {value}", pick="each"),
    _m(ENDS, "winning_margin", "Winning margin", "the winner is {value} points clear", True),
    _m(ENDS, "score", "Average score", "a player scores {value}", True),
    _m(ENDS, "score_p10", "Score that 1 in 10 stay within", "1 in 10 score {value} or less"),
    _m(ENDS, "score_p90", "Score that 9 in 10 stay within", "9 in 10 score {value} or less"),
    _m(ENDS, "shared_wins", "Ties and draws", "{value} of games are tied or drawn", fault="high",
       better="less", beside=LIMIT),
    _m(ENDS, STALLS, "Stalled games", "{value} of games stall", fault="high", better="less"),
    _m(ENDS, "ending_share", "Games that end by {subject}", "{value} of games end by {subject}",
       pick="each"),
    *(
        _m(LIKE_PEOPLE, PEOPLE + metric, f"People: {name}", f"with people, {say}", pick="each",
           beside="{reference} with bots")
        for metric, name, say in (
            *((metric, "wins of {subject}", WINS) for metric in (TEAMS, SEATS, FACTIONS)),
            (LOSSES, "games lost", "the team loses {value} of its games"),
            ("score", "average score", "a player scores {value}"),
            ("winning_margin", "winning margin", "the winner is {value} points clear"),
            ("points_by_source", "points from {subject}", "{subject} brings {value} points"),
        )
    ),
)
# fmt: on


def _scores_late(evidence: Evidence) -> bool:
    """A leader who clearly runs away shows that even a few points tell."""
    is_late = all(finding.estimate < FEWEST_EARLY for finding in evidence.rows(EARLY))
    runs_away = any(finding.side == 1 for finding in evidence.rows(LEADER))
    return bool(evidence.rows(EARLY)) and is_late and not runs_away


def _suits(evidence: Evidence, measure: Measure) -> bool:
    """Whether it means anything in this game. A designer's metric may have taken its name."""

    def varies(metric: str, beyond: float = 0) -> bool:
        return any(abs(finding.estimate) > beyond for finding in evidence.rows(metric))

    rows, base = evidence.rows(measure.metric), measure.metric.removeprefix(PEOPLE)
    source = evidence.footer.metrics.get(rows[0].note.base) if rows else None
    if not rows or (source and source.is_own):
        return False
    if measure.ask == RUNAWAY:
        return (base == EARLY) == _scores_late(evidence)
    if base.startswith(("faction_", ORDER)) and base != PICKS and evidence.rows(SIDES):
        return False
    if base.startswith(SEATS):
        return not evidence.rows(TEAMS)
    if base.startswith(("score", "winning_margin", "ladder_team_score")):
        return varies("score") or varies("score_spread")
    if measure.ask in (*ASKED_FOR, EDITS) and measure.metric != "edited_use":
        return not evidence.record.game.for_score
    if base.startswith("opening_"):  # With one kind of action, its details are all the choice.
        return any(len({x.series for x in own}) > 1 for own in (rows, evidence.rows("action_use")))
    if base == MATCH_UPS:
        return len({finding.series for finding in rows}) > 2
    return varies("game_length", 1) if base.startswith("game_length") else True


def is_a_league(evidence: Evidence) -> bool:
    """Whether some bot plays in several line-ups, or there are too many for a row each."""
    seats = {(finding.lineup, finding.series) for finding in evidence.rows(BOT_WINS)}
    lineups, bots = ({pair[n] for pair in seats} for n in (0, 1))
    return len(bots) < len(seats) or len(lineups) > MOST_LINEUPS


def _with_tables(evidence: Evidence) -> dict[str, str]:
    """Where there are several, a piece's name alone may not say what it is."""
    homes = grouped(evidence.rows(TAKEN), lambda finding: finding.series or "")
    tables = {name: {one.against or "" for one in own} for name, own in homes.items()}
    if len(set().union(*tables.values())) < 2:
        return {}
    return {x: f"{x} ({' or '.join(map(spoken, sorted(own)))})" for x, own in tables.items()}


def _completed(question: Measure) -> Measure:
    """A designer's question says by its words which subject it is about, and what is a fault."""
    steps = {(True, True): "either", (True, False): "high", (False, True): "low"}
    fault = question.fault or steps.get((bool(question.if_high), bool(question.if_low)), "")
    worded = "" if bool(question.high) == bool(question.low) else "high" if question.high else "low"
    way = question.yes if question.yes in ("high", "low") else worded or fault
    pick = {"high": "highest", "low": "lowest"}.get(way, "highest" if question.say else "furthest")
    beside = IS_FAIR if "win_share" in question.metric else question.beside
    return replace(question, pick=question.pick or pick, fault=fault, beside=beside)


def _looking_ahead(words: str) -> str:
    """A bot that has learnt nothing may be far from good, so it cannot speak for skill."""
    for good, ours in LOOKING_AHEAD.items():
        words = words.replace(good, ours)
    return words


def measures_for(evidence: Evidence, outline: Outline) -> list[Measure]:
    """The designer's word on a metric of ours amends our measure, and adds no second one."""
    measures = [measure for measure in MEASURES if _suits(evidence, measure)]
    own, game = list[Measure](), evidence.record.game
    teams = game.teams.get(evidence.record.case.players, [])
    names = {str(team): f"{seat_name(teams.index(team))}'s team" for team in teams}
    pieces = _with_tables(evidence)
    for n, one in enumerate(measures):
        if one.metric.endswith(TEAMS):
            measures[n] = replace(one, names=names)
        elif one.ask == CARDS:
            measures[n] = replace(one, names=pieces)
        elif one.ask == BOTS and is_a_league(evidence):
            measures[n] = replace(one, **IN_A_LEAGUE[one.pick])
        elif one.metric == SEATS and one.even and not evidence.equal_lineups:
            measures[n] = replace(
                one, even="no seat shows an edge, though unequal bots can hide one"
            )
        elif one.ask == RUNAWAY and not evidence.equal_lineups:  # The better bot is meant to lead.
            measures[n] = replace(one, fault="", better="", opens=False)
        elif one.metric in SKILL and not (game.has_own_bot or evidence.record.learnt):
            words = {x: _looking_ahead(getattr(one, x)) for x in ("name", "say", "low", "beside")}
            measures[n] = replace(one, **words)
        elif game.for_score and one.metric.startswith("score"):
            measures[n] = replace(one, ask=SCORES, opens=True)
    for given in (*outline.questions, *outline.compare):
        said = {key: getattr(given, key) for key in AMENDED if getattr(given, key)}
        is_worded = given.say or given.high or given.low
        for among in (measures, own):
            alike = [
                n for n, one in enumerate(among)
                if one.metric == given.metric and not (given.subjects or given.never)
                and (one.ask == FAIR or not given.ask or (one.ask == HARD and not is_worded))
            ]  # fmt: skip
            for n in alike:
                among[n] = replace(among[n], **said | {"fairer": among[n].fairer or given.fairer})
            if alike:
                break
        else:
            ask = given.ask or (FAIR if given.fairer else "What else changes?")
            own.append(_completed(replace(given, ask=ask, opens=not given.ask)))
    asked = {measure.metric for measure in own}
    for metric, note in evidence.footer.metrics.items():
        if note.is_own and note.base == metric and metric not in asked:
            own.append(_completed(Measure(metric=metric, ask=note.section, origin=METRIC)))
    own = [
        replace(one, name=capital(one.name or spoken(one.metric)))
        for one in own
        if evidence.rows(one.metric)
    ]
    fair = sum(measure.ask in (FAIR, HARD) for measure in measures)
    return [*measures[:fair], *sorted(own, key=lambda one: one.ask != FAIR), *measures[fair:]]
