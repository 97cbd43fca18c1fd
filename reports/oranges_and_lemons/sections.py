"""The sections of a report on Oranges and Lemons."""

from __future__ import annotations

from evenhand.pages.charts import Charts, by_lineup, by_players, by_seat, by_subject, by_variant
from evenhand.pages.evidence import Evidence, Finding, Selection
from evenhand.pages.parts import Chart, Section
from evenhand.pages.sections import ARROWS, DOTS, standouts
from evenhand.pages.wording import capital

from . import names

# Fewer games than this give a point whose interval swamps the rest of its chart.
FEWEST_GAMES = 20


def _first_and_last(evidence: Evidence, metric: str) -> Selection:
    """For charts that need a panel for each variant."""
    ends = dict.fromkeys([evidence.variants[0], evidence.variants[-1]])
    return evidence.main(metric, variant=list(ends))


def _board(
    evidence: Evidence, charts: Charts, metric: str, title: str, caption: str, shade: str
) -> Chart | None:
    found = _first_and_last(evidence, metric)
    across = capital(found.rows[0].note.step) if found else ""
    caption += " The intervals are under Figures and SQL."
    return charts.heat(found, title, caption, x_axis=across, shade=shade, order=names.LOCATIONS)


def _ranked(
    charts: Charts, found: Selection, title: str, caption: str, axis: str, bars: bool = True
) -> Chart | None:
    return charts.dots(
        found, title, caption, axis=axis, rows=by_subject, panels=(), ranked=True, bars=bars
    )


def locations(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "The locations, round by round",
        "A location is fought over if it fills up, and if those who place first hurry to it. The "
        "rows are in the order of acting, from 1 to 16. Set-up, scoring and the prices that the "
        "book leaves out are ours, and they shape where workers go.",
        [
            _board(
                evidence, charts, "location_use_by_round", "How full each location is",
                "Darker is fuller. A location with many spots, or with one for each level of "
                "loan, bell or transport, seldom fills even when it is wanted.",
                "Share of its spots filled",
            ),
            _board(
                evidence, charts, "first_pick_by_round", "Where a round's first worker goes",
                "That worker has the whole board to choose from. Darker is more often.",
                "Share of games",
            ),
            charts.dots(
                evidence.main("location_visits"),
                "Workers over a whole game",
                f"A location clearly left of the dashed line counts as dead. {DOTS} {ARROWS}",
                axis="Workers a game",
                rows=by_subject,
                ranked=True,
                bars=True,
            ),
        ],
    )  # fmt: skip


def spots(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "The spots",
        "A busy location can still have a spot that nobody wants. Spots are numbered from the "
        "left, and some open only with more players.",
        [
            _board(
                evidence, charts, "spot_use_by_position", "How often each spot is taken",
                "Darker is more often. A blank means that there is no such spot.",
                "Share of rounds",
            ),
            standouts(
                evidence, charts, "spot_visits", "The busiest and the emptiest spots",
                "Over all the player counts at which a spot is open. A spot clearly left of the "
                f"dashed line counts as dead. {DOTS} {ARROWS}",
                "Workers a game",
            ),
            _ranked(
                charts, evidence.main("decline_rate"), "Workers that come and do nothing",
                "Over all player counts. Such a worker lacks the gold, the goods or the level, or "
                f"its owner thinks better of it. {DOTS}",
                "Share that decline",
            ),
        ],
    )  # fmt: skip


def _with_unit(finding: Finding) -> str:
    name = by_subject(finding)
    return name if name in names.GOLD_BELLS else f"{name}, {names.BELL_UNITS.get(name, 'points')}"


def _kind_of_yield(finding: Finding) -> str:
    return "Gold" if finding.series in names.GOLD_BELLS else "Other things"


def bells(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "The bells",
        "A bell scores the same wherever it hangs, so only its power sets one location above "
        "another. These charts take all player counts together. An owner is anyone who had a bell "
        "at the location, however briefly.",
        [
            charts.dots(
                evidence.main("bell_yield"),
                "What each power yields",
                "What it gives or saves one owner over a game. A bell that is hung late or soon "
                "displaced has less time to yield. The transaction marker is shown if only the St "
                f"Katherine's bell moves it. {DOTS}",
                axis="For one owner, each game",
                rows=_with_unit,
                panels=(_kind_of_yield,),
                ranked=True,
                bars=True,
                shared_axis=False,
            ),
            _ranked(
                charts, evidence.main("bell_edge", FEWEST_GAMES), "How its owners fare",
                "This is an association: players who are ahead can afford more bells, and dearer "
                f"ones. Bells that are seldom hung are left out. {DOTS} {ARROWS}",
                "Win share less fair, % points", bars=False,
            ),
            _ranked(
                charts, evidence.main("bell_use"), "Where bells are hung",
                f"This shows the bots' own opinion of each power. {DOTS}",
                "Share of games with a bell",
            ),
        ],
    )  # fmt: skip


def workers(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "More workers",
        "A recruit costs gold, goods and an action, and has only the remaining rounds to repay "
        "them. These charts take all player counts together.",
        [
            charts.curves(
                _first_and_last(evidence, "recruits_by_round"),
                "When players recruit",
                "The shading is the 95% interval.",
                x_axis="Round",
                y_axis="Share of players",
                colour=names.worker,
                panels=(by_variant,) if len(evidence.variants) > 1 else (),
            ),
            charts.dots(
                evidence.main("recruit_lead", FEWEST_GAMES),
                "How far ahead they finish, by the round of recruiting",
                "The final score, less that of the rivals who ended the same round with one worker "
                "fewer. This is an association: those who can afford a recruit are doing well "
                "already, and the lead also depends on how much longer the rivals wait. "
                "Rounds in which the bots seldom recruit are left out, so the chart may "
                f"not reach the round at which a worker stops paying. {DOTS} {ARROWS}",
                axis="Lead, in points",
                rows=lambda finding: f"Round {finding.step}",
                panels=(names.worker,),
                shared_axis=False,
            ),
        ],
    )


def opening_order(evidence: Evidence, charts: Charts) -> Section:
    lineups = evidence.equal_lineups or [evidence.main_lineup]
    several = len(lineups) > 1
    return Section(
        "Seats and the opening order",
        "Nothing is dealt to the players, so equal bots repeat a few openings, and a seat's share "
        "may come from their habits rather than the rules. Trust an edge only if it lasts in a "
        "second line-up whose bots open differently, such as one with a higher weight for whim. "
        "The 1st seat is seat 0 in SQL.",
        [
            charts.dots(
                evidence.main("seat_win_share", lineup=lineups),
                "Share of the wins, by seat",
                f"{DOTS} The dashed line is a fair share. {ARROWS}",
                axis="Share of the wins",
                rows=by_seat,
                colour=by_lineup if several else by_variant,
                panels=(by_players, by_variant) if several else (by_players,),
                shared_axis=False,
            )
        ],
    )


def _route(finding: Finding) -> str:
    return capital(names.route(finding))


def routes(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "Routes to points",
        "What winners score from, under our scoring. Shares and trade pay in gold, so they show "
        "only through what that gold buys. These charts describe winners; a line-up of the "
        "archetypes tests whether aiming for a route wins.",
        [
            charts.dots(
                evidence.main("winning_route"),
                "The winner's largest source of points",
                "Over all player counts. A source dominates if it is clearly right of the dashed "
                f"line. {DOTS} {ARROWS}",
                axis="Share of the wins",
                rows=_route,
                panels=(),
                ranked=True,
                bars=True,
            ),
            charts.dots(
                evidence.main("route_lead"),
                "Where winners make their lead",
                f"The winner's points, less the other players' average. {DOTS} {ARROWS}",
                axis="Lead, in points",
                rows=_route,
                ranked=True,
                bars=True,
            ),
        ],
    )


SECTIONS = (locations, spots, bells, workers, opening_order, routes)
