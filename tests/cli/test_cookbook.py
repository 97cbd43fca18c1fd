"""Each recipe's rows, against the same figures counted in plain Python from the four tables."""

import re
from collections import defaultdict
from statistics import fmean, median
from types import SimpleNamespace

import pytest

from evenhand import connect
from tests.driving import ROOT

PAGE = (ROOT / "docs/cookbook.md").read_text("utf-8")
RECIPES = dict(re.findall(r"(?ms)^### (.*?)$.*?^```sql\n(.*?)^```", PAGE))


def grouped(things, key):
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return groups


def each(things, keys, *figures):
    """A row for each value of the keys, which are attributes, with the figures of its things."""
    groups = grouped(things, lambda one: tuple(getattr(one, key) for key in keys.split()))
    return [(*key, *(figure(own) for figure in figures)) for key, own in groups.items()]


def of(name, summary=fmean, digits=9):
    def figure(things):
        return summary([getattr(one, name) for one in things]), digits

    return figure


def having(things, **values):
    return [one for one in things if all(getattr(one, k) == x for k, x in values.items())]


def more(thing, **values):
    return SimpleNamespace(**vars(thing) | values)


@pytest.fixture(scope="module")
def logs(shipped):
    db = connect(shipped("london_poverty") / "results")

    def rows(sql):
        return [SimpleNamespace(**row) for row in db.sql(sql).pl().iter_rows(named=True)]

    seats = rows("FROM games JOIN seats USING (game_id)")
    events = rows("FROM events JOIN games USING (game_id) ORDER BY game_id, seq")
    own = grouped(events, lambda one: (one.game_id, one.seat))
    games = [
        more(own[0], seats=own, scores=sorted(one.score for one in own))
        for own in grouped(seats, lambda one: one.game_id).values()
    ]
    for seat in seats:
        seat.events = own[seat.game_id, seat.seat]
    others = {name: rows(f"FROM {name}") for name in ("findings", "rules", "components", "offers")}
    others["held"] = rows("FROM holdings WHERE round = 5")
    return SimpleNamespace(db=db, games=games, seats=seats, events=events, **others)


def total(seat, ledger, last_round):
    return sum(one.amount for one in seat.events if one.kind == ledger and one.round <= last_round)


def leaders(game):
    scores = [total(seat, "score", game.rounds // 2) for seat in game.seats]
    return [seat for seat, score in zip(game.seats, scores, strict=True) if score == max(scores)]


def holdings(logs):
    for seat in logs.seats:
        taken = having(seat.events, kind="borough") + having(
            seat.events, kind="action", cause="build"
        )
        for name, own in grouped(taken, lambda one: one.item).items():
            yield more(
                seat, name=name, kind=own[0].kind, first=own[0].round, fair=seat.win * seat.players
            )


def points(logs):
    seats = grouped(logs.seats, lambda one: one.variant)
    rows = each(having(logs.events, kind="score"), "study variant cause", of("amount", sum))
    return [(*row[:3], (row[3][0] / len(seats[row[1]]), 9)) for row in rows]


def money(logs):
    held = [
        more(seat, round=n, money=(own := total(seat, "money", n)), none=not own)
        for seat in logs.seats
        for n in range(seat.rounds + 1)
    ]
    return each(held, "variant round", of("money", median), of("none", digits=2))


def deal_for_deal(logs):
    deals = {
        row[:4]: row[4][0] for row in each(logs.seats, "variant players lineup deal", of("score"))
    }
    gaps = [
        SimpleNamespace(a=own[0], b=other[0], players=own[1], gap=deals[own] - deals[other])
        for own in deals
        for other in deals
        if own[0] > other[0] and own[1:] == other[1:]
    ]
    return each(gaps, "a b players", of("gap", digits=1))


def cards_played(logs):
    built = grouped(
        having(logs.events, kind="action", cause="build"), lambda x: (x.variant, x.item)
    )
    for card in having(logs.components, component_table="city_cards"):
        if (cells := dict(card.cells))["kind"] != "pauper":
            yield card.variant, card.name, int(cells["cost"]), len(built[card.variant, card.name])


def idle(logs):
    decisions = grouped(logs.offers, lambda one: (one.game_id, one.seq)).values()
    assert len(decisions) == len(having(logs.events, kind="action"))
    return [(round(fmean({x.kind for x in own} <= {"draw", "done"} for own in decisions), 3),)]


def equals(things):
    return having(things, lineup="equals")


WIN = of("win", digits=3)
EXPECTED = {
    "Does going first help?": lambda x: each(equals(x.seats), "variant players seat", WIN),
    "How sure is that?": lambda x: [
        (one.variant, one.players, one.subject, one.estimate, one.low, one.high, one.verdict)
        for one in having(equals(x.findings), metric="seat_win_share")
    ],
    "Which way of playing wins?": lambda x: each(
        [one for one in x.seats if one.lineup != "equals"], "variant players lineup bot", WIN
    ),
    "What score does it take to win?": lambda x: each(
        having(x.seats, rank=1), "variant players", *(of("score", f) for f in (min, median, max))
    ),
    "How close is the finish?": lambda x: each(
        [more(g, gap=(gap := g.scores[-1] - g.scores[-2]), near=gap <= 3) for g in x.games],
        "variant players", of("gap", median), of("near"),
    ),
    "How often is the win shared?": lambda x: each(
        [more(g, tie=len(having(g.seats, rank=1)) > 1) for g in x.games],
        "variant players", of("tie"),
    ),
    "Does the leader at half-time win?": lambda x: each(
        [seat for game in x.games for seat in leaders(game)], "variant players", WIN
    ),
    "How long is a game, and how does it end?": lambda x: each(
        x.games, "variant players end_reason", len, of("rounds", digits=1)
    ),
    "What do players do?": lambda x: each(having(x.events, kind="action"), "variant cause", len),
    "What is passed over?": lambda x: each(
        [one for one in x.offers if one.item], "kind item", len, of("taken", digits=3)
    ),
    "How often is there nothing useful to do?": idle,
    "What does a player hold after round 5?": lambda x: each(
        x.held, "place", of("copies", lambda own: sum(own) / len(x.seats), 1)
    ),
    "Where do the points come from?": points,
    "When is money tight?": money,
    "What did my change do, deal for deal?": deal_for_deal,
    "Which rules differ between my variants?": lambda x: [
        (*key, sorted({f"{one.variant}: {one.value}" for one in own}))
        for key, own in grouped(x.rules, lambda one: (one.study, one.switch)).items()
        if len({one.value for one in own}) > 1
    ],
    "Which games should I watch?": lambda x: [
        (g.game_id, g.variant, g.players, g.scores[-1] - g.scores[0]) for g in x.games
    ],
    "Where does poverty come from?": lambda x: each(
        having(x.events, kind="poverty"), "variant cause", of("amount", sum)
    ),
    "What does poverty cost winners and losers?": lambda x: each(
        [
            more(one, winner=one.win > 0,
                 lost=-sum(e.amount for e in having(one.events, kind="score", cause="poverty")))
            for one in x.seats
        ],
        "variant winner", of("lost", digits=1),
    ),
    "Do borrowers win?": lambda x: each(
        [
            more(one, loans=min(sum(max(e.amount, 0) for e in having(one.events, kind="loans")), 4))
            for one in equals(x.seats)
        ],
        "variant players loans", len, WIN,
    ),
    "Which cards and boroughs do winners hold?": lambda x: [
        row for row in each(equals(holdings(x)), "variant name", len, of("fair", digits=2))
        if row[2] >= 20
    ],
    "Which cards are hardly ever played?": cards_played,
    "Which cards earn the most?": lambda x: each(
        [one for one in having(x.events, kind="money", cause="card") if one.amount > 0],
        "variant item", len, of("amount", digits=1), of("amount", sum),
    ),
    "When is each borough bought?": lambda x: each(
        having(holdings(x), kind="borough"), "variant name", len, of("first", median)
    ),
    "How does poverty grow?": lambda x: each(
        [
            more(seat, round=n, poverty=sum(
                e.amount for e in having(seat.events, kind="poverty")
                if e.round <= n and e.cause not in ("final_hand", "relative")
            ))
            for seat in x.seats for n in range(seat.rounds + 1)
        ],
        "variant players round", of("poverty", digits=1),
    ),
}  # fmt: skip


def agrees(found, wanted):
    """A figure comes with the digits that the recipe rounds it to."""
    if isinstance(wanted, tuple):
        return abs(found - wanted[0]) <= 0.5 * 10 ** -wanted[1] + 1e-9
    return (sorted(found) if isinstance(found, list) else found) == wanted


@pytest.mark.parametrize("question", RECIPES)
def test_a_recipe_gives_the_figures_that_it_says(logs, question):
    found = logs.db.sql(re.sub(r" LIMIT \d+", "", RECIPES[question])).fetchall()
    wanted = list(EXPECTED[question](logs))
    assert len(found) == len(wanted) > 0
    alike = grouped(wanted, lambda row: row[0])
    for row in found:
        assert any(all(map(agrees, row, other)) for other in alike[row[0]]), row
