"""The verdict of a row, and what the headline makes of it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.findings.scorecard.levers import to_mend
from evenhand.pages.plots import selected
from evenhand.pages.scorecard import tables
from evenhand.pages.scorecard.answers import grade
from evenhand.pages.scorecard.headline import headline, notes, question
from evenhand.pages.scorecard.plots import opening_plot
from evenhand.pages.scorecard.steps import next_steps
from tests.scorecard.made_up import carded, change, row, seat_changes, seats, taken

ONE = "game: london\nplayers: 2"
TWO = f"{ONE}\nvariants: {{a: {{}}, b_b: {{rules: {{starting_money: 9}}}}}}"
SWEEP = f"{ONE}\nsweep: {{starting_money: [3, 5, 7]}}"
LEVELS = "game: guild_party\nplayers: 2\nsweep: {difficulty: [1, 2, 3, 4]}"
FRESH = seats(0.6, "_fresh")


@pytest.mark.parametrize(
    ("share", "error", "verdict", "words"),
    [
        (0.6, 0.01, "too high", "The 1st seat has an edge: it wins 60%, against a fair 50%."),
        (0.4, 0.01, "too high", "The 2nd seat has an edge: it wins 60%, against a fair 50%."),
        (0.51, 0.001, "fine", "The seats are even: the 1st seat wins 51%, against a fair 50%."),
        (0.51, 0.04, "too few games", "the 1st seat wins 51% (43% to 59%), against a fair 50%."),
        (0.55, 0.03, "too few games", "The games are too few to be sure"),
    ],
)
def test_a_seat_is_set_against_a_fair_share(tmp_path, share, error, verdict, words):
    card = carded(tmp_path, ONE, seats(share, error=error))
    assert [one.verdict for one in card.opening] == [verdict]
    assert words in headline(card)


def test_a_clear_but_tiny_gap_is_about_the_same(tmp_path):
    card = carded(tmp_path, TWO, seat_changes({"a": 0.52, "b_b": 0.51}, 0.001))
    assert card.leading[0].change.is_clear
    assert card.leading[0].verdict == "about the same"
    assert headline(card).startswith("‘b b’ is about as fair:")


@pytest.mark.parametrize(
    ("after", "error", "words"),
    [
        (0.51, 0.01, "is fairer: the 1st seat wins 51% with it and 60% with ‘a’, where 50% is"),
        (0.7, 0.01, "is less fair: the 1st seat wins 70% with it and 60% with ‘a’"),
        (0.4, 0.01, "is no fairer: the best seat wins 60% with it and 60% with ‘a’"),
        (0.55, 0.04, "The games are too few to say if ‘b b’ is fairer"),
    ],
)
def test_fairer_means_that_the_best_seat_is_nearer_to_fair(tmp_path, after, error, words):
    card = carded(tmp_path, TWO, seat_changes({"a": 0.6, "b_b": after}, error))
    assert question(card) == "Is ‘b b’ fairer than ‘a’, with 2 players?"
    assert words in headline(card)


@given(st.floats(0.05, 0.95), st.floats(0.05, 0.95), st.floats(0.002, 0.05), st.floats(-9, 9))
def test_a_headline_is_short_and_its_figures_are_the_tables(tmp_path_factory, a, b, error, gap):
    rows = seat_changes({"a": a, "b_b": b}, error)
    rows += [row("score", x, 0.1, variant=v) for v, x in (("a", 20), ("b_b", 20 + gap))]
    rows.append(change("score", "b_b", "a", gap, 0.1, margin=1))
    card = carded(tmp_path_factory.getbasetemp() / "short", TWO, rows)
    text, (table,) = headline(card), tables.opening(card)
    assert len(text.split()) <= 30
    assert text.count(". ") <= 1
    assert "_" not in text
    assert f"{table.rows[0][2].text} with it and {table.rows[0][1].text} with" in text


def test_the_opening_is_about_the_focus_alone(tmp_path):
    rows = seats(0.7) + seats(0.5, players=3, error=0.005)
    fullest, two = (
        carded(tmp_path, f"game: london\nplayers: [2, 3]\n{more}", rows)
        for more in ("", "focus: {players: 2}")
    )
    assert headline(fullest).startswith("The seats are even")
    assert notes(fullest) == ["With 2 players, the 1st seat wins 70%, against a fair 50%."]
    assert "wins 70%" in headline(two)


@pytest.mark.parametrize(
    ("checks", "graded", "is_doubted"),
    [
        ([], "likely", False),
        (FRESH, "firm", False),
        (FRESH + seats(0.59, "_at_skill", bot="novice"), "firm", False),
        (FRESH + seats(0.52, "_at_skill", bot="novice"), "likely", True),
        (FRESH + seats(0.45, "_at_skill", bot="novice"), "depends", True),
        (FRESH + seats(0.45, "_at_skill", 0.1, "novice"), "likely", False),
        (FRESH + seats(0.45, "_shaken"), "depends", True),
    ],
)
def test_a_check_is_a_figure_and_changes_no_verdict(tmp_path, checks, graded, is_doubted):
    card = carded(tmp_path, ONE, seats(0.6) + checks)
    assert headline(card) == "The 1st seat has an edge: it wins 60%, against a fair 50%."
    assert grade(card, card.leading[0]) == graded
    assert bool(notes(card)) == is_doubted
    shown = tables.opening(card)[0].rows[0][4:]
    figures = [f"{one['estimate']:.0%}" for one in checks if one["series"] == "0"]
    assert [box.text for box in shown] == figures
    assert all(box.note.startswith("1st seat ±") for box in shown)


def test_the_fairest_value_of_a_sweep_is_named_and_can_become_the_focus(tmp_path):
    shares = {"starting_money=3": 0.6, "starting_money=5": 0.5, "starting_money=7": 0.45}
    card = carded(tmp_path, SWEEP, seat_changes(shares))
    assert headline(card).startswith("‘starting money 5’ is the fairest:")
    assert taken(tmp_path, SWEEP, next_steps(card, [])[0]).case.variant == "starting_money=5"


@pytest.mark.parametrize(
    ("rates", "words"),
    [
        ([0.1, 0.3, 0.55, 0.8], "Losses are nearest 50% at difficulty 3 for the team (55%)."),
        ([0.0, 0.0, 0.1, 0.13], "The team loses only 13% even at difficulty 4."),
        ([0.0, 0.0, 0.0, 0.0], "The team loses only 0% even at difficulty 4."),
        ([1.0, 1.0, 1.0, 1.0], "The team loses 100% even at difficulty 1."),
    ],
)
def test_a_team_is_given_its_level_or_how_far_it_is_off_the_table(tmp_path, rates, words):
    rows = [
        row("loss_rate", x, variant=f"difficulty={n}", reference=0.5, margin=0.1)
        for n, x in enumerate(rates, 1)
    ]
    assert headline(carded(tmp_path, LEVELS, rows)) == words


def test_the_winner_is_named_and_not_the_loser(tmp_path):
    study = f"{ONE}\nlineups: {{mix: [builder, landlord]}}"
    rows = [
        row("bot_win_share", share, series=bot, reference=0.5, lineup="mix")
        for bot, share in (("builder", 0.3), ("landlord", 0.7))
    ]
    card = carded(tmp_path, study, rows)
    assert question(card) == "Which way of playing wins, with 2 players?"
    assert headline(card) == "‘landlord’ wins 70%, against a fair 50%."


def test_in_a_round_robin_the_seats_go_by_the_closest_match_and_the_best_bot_leads(tmp_path):
    study = "game: london\nplayers: 2\nlineups: {a: [novice, builder], b: [builder, landlord]}"
    wins = {
        ("a", "novice"): 0.1,
        ("a", "builder"): 0.9,
        ("b", "builder"): 0.5,
        ("b", "landlord"): 0.5,
    }
    rows = [
        row("bot_win_share", x, lineup=a, series=b, reference=0.5) for (a, b), x in wins.items()
    ]
    elsewhere = carded(tmp_path, study, rows + seats(0.56, lineup="a") + seats(0.51, lineup="b"))
    assert [one.finding.estimate for one in elsewhere.faults] == [0.56]
    rows += seats(0.51, lineup="a") + seats(0.58, lineup="b")
    card = carded(tmp_path, study, rows)
    assert [one.finding.estimate for one in card.faults] == [0.58]
    assert "is clearly best: ‘builder’ wins 50% against ‘landlord’" in headline(card)
    assert not carded(tmp_path, study + "\nfocus: {lineup: a}", rows).faults


def test_a_match_up_is_told_from_the_winners_side(tmp_path):
    shares = {"Ant above Bee": 0.34, "Bee above Ant": 0.66, "Ant above Cat": 0.5}
    rows = [row("faction_match_up", x, series=name, reference=0.5) for name, x in shares.items()]
    text = headline(carded(tmp_path, ONE, rows))
    assert text == "‘Bee’ finishes above ‘Ant’ in 66% of their games, against an even 50%."


@pytest.mark.parametrize(
    "cap", ["keep_events: 100", "lineups: {equals: {bots: standard, keep_events: 100}}"]
)
def test_the_step_for_more_games_lifts_the_cap_on_events(tmp_path, cap):
    study = f"{ONE}\ngames: 100000\n{cap}"
    card = carded(tmp_path, study, seats(0.55, error=0.05, n=100), from_events=True)
    (cell,) = taken(tmp_path, study, next_steps(card, [])[0]).cells
    assert cell.games == 100_000
    assert cell.logged > 100


def league(folder, wins):
    study = f"{ONE}\nlineups: {{all: {{round_robin: [builder, landlord, novice]}}}}"
    rows = [
        row("bot_win_share", x, series=bot, reference=0.5, lineup=f"all: {' v '.join(pair)}")
        for pair, share in wins.items()
        for bot, x in zip(pair, (share, 1 - share), strict=True)
    ]
    return carded(folder, study, rows)


def test_in_a_league_the_best_bot_is_the_one_that_beats_the_rest(tmp_path):
    wins = {("builder", "landlord"): 0.35, ("builder", "novice"): 0.9, ("landlord", "novice"): 0.8}
    assert headline(league(tmp_path, wins)) == (
        "‘landlord’ does best, with 65% in its hardest match, against a fair 50%. "
        "‘novice’ wins 10% in its worst match, against a fair 50%."
    )


@pytest.mark.parametrize(
    ("first", "check", "note"),
    [
        (0.65, "playtest_seat_win_share", "The 1st seat wins 65%, but 13% with people."),
        (0.51, "seat_win_share_shaken", "wins 51%, but 87% with other placeholder values."),
    ],
)
def test_a_check_that_tells_another_story_is_noted(tmp_path, first, check, note):
    other = row(check, 0.13 if first > 0.6 else 0.87, series="0", reference=first)
    assert notes(carded(tmp_path, ONE, [*seats(first), other]))[0].endswith(note)


def test_levels_that_are_out_of_order_are_named(tmp_path):
    rows = [
        row("loss_rate", x, variant=f"difficulty={n}", reference=0.5, margin=0.1)
        for n, x in enumerate([0.1, 0.7, 0.2, 0.9], 1)
    ]
    wanted = "The levels are out of order from 2 to 3, where losses go from 70% to 20%."
    assert wanted in notes(carded(tmp_path, LEVELS, rows))


def test_unequal_bots_lead_a_comparison_and_the_better_is_no_runaway(tmp_path):
    study = f"{TWO}\nlineups: {{equals: [builder, landlord]}}"
    rows = [
        row("bot_win_share", x, series=bot, reference=0.5, variant=variant)
        for variant, share in (("a", 0.51), ("b_b", 0.93))
        for bot, x in (("builder", share), ("landlord", 1 - share))
    ]
    rows += [change("bot_win_share", "b_b", "a", 0.42, series="builder")]
    rows += [row("half_time_leader_wins", 0.95, reference=0.83, variant="b_b")]
    card = carded(tmp_path, study, rows + seat_changes({"a": 0.5, "b_b": 0.51}, 0.04))
    assert headline(card).startswith("‘builder’ wins 93% with ‘b b’, against 51% with ‘a’.")
    assert not card.faults


@pytest.mark.parametrize(("wins", "verdict"), [(0.0, None), (0.6, "too high")])
def test_a_random_team_does_too_well_only_where_a_good_one_can_win(tmp_path, wins, verdict):
    rows = [
        row("ladder_team_wins", wins, series="random"),
        row("ladder_team_wins_contrast", 0.0, series="random", against="standard", reference=0),
    ]
    (skill,) = carded(tmp_path, "game: guild_party\nplayers: 2", rows).rows
    assert skill.standing == verdict


def test_a_bot_that_clearly_loses_leads_when_the_best_is_unsure(tmp_path):
    study = "game: london\nplayers: 3\nlineups: {equals: [builder, builder, landlord]}"
    rows = [
        row("bot_win_share", x, 0.035, series=bot, reference=1 / 3, players=3)
        for bot, x in (("builder", 0.4), ("landlord", 0.2))
    ]
    assert headline(carded(tmp_path, study, rows)).startswith("‘landlord’ wins 20%")


def test_a_level_that_other_placeholders_would_change_is_noted(tmp_path):
    about = {"reference": 0.5, "margin": 0.1}
    rows = [
        row("loss_rate", x, variant=f"difficulty={n}", **about)
        for n, x in enumerate([0.1, 0.45, 0.7, 0.9], 1)
    ]
    rows.append(row("loss_rate_shaken", 0.15, 0.05, variant="difficulty=2", **about))
    assert "loses 45%, but 15% with other placeholder values." in " ".join(
        notes(carded(tmp_path, LEVELS, rows))
    )


def test_a_check_names_the_seat_that_is_best_in_its_own_games(tmp_path):
    rows = seats(0.65) + seats(0.35, "_at_skill", bot="learned")
    assert notes(carded(tmp_path, ONE, rows))[0].endswith("highest is then the 2nd seat, at 65%.")


def test_the_best_bot_of_a_league_is_the_one_that_is_hardest_to_beat(tmp_path):
    wins = {("builder", "landlord"): 0.95, ("builder", "novice"): 0.4, ("landlord", "novice"): 0.4}
    assert headline(league(tmp_path, wins)).startswith(
        "‘novice’ does best, with 60% in its hardest"
    )


def test_bots_that_beat_each_other_in_a_circle_have_no_winner(tmp_path):
    wins = {("builder", "landlord"): 0.2, ("builder", "novice"): 0.95, ("landlord", "novice"): 0.2}
    assert headline(league(tmp_path, wins)).startswith("No way of playing wins all its")


@pytest.mark.parametrize(
    ("wins", "error", "verdict"),
    [(0.58, 0.05, "too few games"), (0.54, 0.015, "too low"), (0.7, 0.015, "fine")],
)
def test_skill_is_worth_little_only_if_it_surely_adds_little(tmp_path, wins, error, verdict):
    about = {"series": "standard v random", "reference": 0.5, "margin": 0.1}
    (skill,) = carded(tmp_path, ONE, [row("ladder_win_share", wins, error, **about)]).rows
    assert skill.standing == verdict


@pytest.mark.parametrize("more", ["", ", same: {rules: {}}"])
def test_a_league_is_told_for_each_variant_though_their_best_bots_differ(tmp_path, more):
    study = f"{ONE}\nvariants: {{now: {{}}, nerf: {{rules: {{preset: published}}}}{more}}}"
    study += "\nlineups: {all: {round_robin: [builder, landlord, novice]}}"
    pairs = [("builder", "landlord"), ("builder", "novice"), ("landlord", "novice")]
    shares = {"now": (0.9, 0.8, 0.7), "nerf": (0.7, 0.25, 0.8)}
    about = {"reference": 0.5, "metric": "bot_win_share"}
    rows = [
        row(estimate=x, series=bot, variant=variant, lineup=f"all: {' v '.join(pair)}", **about)
        for variant, own in shares.items()
        for pair, share in zip(pairs, own, strict=True)
        for bot, x in zip(pair, (share, 1 - share), strict=True)
    ]
    assert headline(carded(tmp_path, study, rows)) == (
        "With ‘nerf’, no way of playing wins all its matches. "
        "With ‘now’, ‘builder’ does best, with 80% in its hardest match."
    )


def test_a_variant_that_only_differs_is_not_built_on(tmp_path):
    study = f"{ONE}\nvariants: {{a: {{}}, b: {{rules: {{preset: published}}}}, c: {{}}}}"
    rows = seat_changes({"a": 0.6, "b": 0.6, "c": 0.6})
    rows += [row("score", x, variant=name) for name, x in (("a", 30), ("b", 40), ("c", 30))]
    card = carded(tmp_path, study, [*rows, change("score", "b", "a", 10)])
    assert (card.variant, [one.variant for one in to_mend(card)]) == ("b", ["a"])


@pytest.mark.parametrize(("last", "is_a_circle"), [(0.3, True), (0.7, False), (0.49, False)])
def test_a_circle_is_named_only_if_each_of_its_wins_is_clear(tmp_path, last, is_a_circle):
    study = f"{ONE}\nlineups: {{all: {{round_robin: [builder, landlord, novice]}}}}"
    shares = {
        ("builder", "landlord"): 0.8,
        ("landlord", "novice"): 0.6,
        ("builder", "novice"): last,
    }
    rows = [
        row(metric, share, series=series, lineup=f"all: {a} v {b}", reference=0.5)
        for (a, b), share in shares.items()
        for metric, series in (("head_to_head", f"{a} above {b}"), ("bot_win_share", a))
    ]
    circle = (
        "Three beat each other in a circle: ‘builder’ is above ‘landlord’ in 80% of games, "
        "‘landlord’ is above ‘novice’ in 60% of games "
        "and ‘novice’ is above ‘builder’ in 70% of games."
    )
    assert notes(carded(tmp_path, study, rows)) == [circle] * is_a_circle


def test_a_note_says_where_another_way_of_playing_takes_over(tmp_path):
    study = f"{ONE}\nvariants: {{a: {{}}, b: {{}}, c: {{}}}}\nlineups: {{duel: [builder, novice]}}"
    rows = [
        row("bot_win_share", x, series=bot, variant=variant, lineup="duel", reference=0.5)
        for variant, share in {"a": 0.8, "b": 0.6, "c": 0.3}.items()
        for bot, x in (("builder", share), ("novice", 1 - share))
    ]
    assert notes(carded(tmp_path, study, rows)) == [
        "The way of playing that clearly wins is ‘builder’ with ‘a’ and ‘b’; and ‘novice’ with ‘c’."
    ]


def test_the_opening_chart_of_a_swept_league_has_every_match(tmp_path):
    study = f"{ONE}\nsweep: {{starting_money: [3, 5, 8]}}"
    study += "\nlineups: {all: {round_robin: [builder, landlord, novice]}}"
    pairs = [("builder", "landlord"), ("builder", "novice"), ("landlord", "novice")]
    about = {"reference": 0.5, "metric": "bot_win_share"}
    rows = [
        row(
            estimate=x, series=bot, variant=f"starting_money={n}", lineup=f"all: {a} v {b}", **about
        )
        for n in (3, 5, 8)
        for a, b in pairs
        for bot, x in ((a, 0.7), (b, 0.3))
    ]
    card = carded(tmp_path, study, rows)
    assert len(selected(card.evidence, opening_plot(card))) == len(rows)


def test_an_edge_that_fresh_deals_do_not_bear_out_is_not_claimed(tmp_path):
    card = carded(tmp_path, ONE, [*seats(0.6), *seats(0.5, "_fresh")])
    assert headline(card) == (
        "The games are too few to be sure: the 1st seat wins 60%, but 50% on fresh deals."
    )
    assert notes(card) == []
