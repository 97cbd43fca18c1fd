"""Answers that compare variants, and the steps that follow from them."""

import pytest
from ruamel.yaml import YAML

from evenhand.study.reader import read_study
from tests.answers.made_up import answered, change, row, seat_changes, seats
from tests.driving import write

TWO = "game: london\nplayers: 2\nvariants: {a: {}, b: {rules: {starting_money: 9}}}"
WARDS = "game: wards\nplayers: 2\nvariants: {grid: {rules: {layout: standard}}, ring: {}}"
LEVELS = "game: guild_party\nplayers: 2\nsweep: {difficulty: [1, 2, 3, 4]}"
PRICES = "game: london\nplayers: 2\nsweep: {city_cards: {Brickworks: {cost: [1, 4, 12]}}}"


def taken(folder, study, step):
    """The study with the step's lines in it, as the manual says. It must be read without fault."""
    keys = YAML(typ="safe").load(study)
    for key, value in YAML(typ="safe").load(step.yaml).items():
        keys[key] = value if key == "sweep" or not value else keys.get(key, {}) | value
    YAML(typ="safe").dump(keys, write(folder / "next.yaml", ""))
    return read_study(folder / "next.yaml")


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (0.51, "Yes, on seats: the 1st seat wins 51%, down from 60%."),
        (0.7, "No, less fair: the 1st seat wins 70%, up from 60%."),
        (0.4, "No: the 1st seat wins 40%, down from 60%, so the edge passes to the 2nd seat."),
        (0.45, "In part: the 1st seat wins 45%, down from 60%, so the edge passes"),
        (0.59, "Not clearly."),
    ],
)
def test_fairer_means_that_the_worst_seat_is_nearer_to_fair(tmp_path, after, words):
    first = answered(tmp_path, TWO, seat_changes({"a": 0.6, "b": after}))[0]
    assert first.question == "Is ‘b’ fairer than ‘a’?"
    assert first.text.startswith(words)
    assert bool(first.step and first.step.tested) == words.startswith("Yes")
    if words.startswith("Yes"):
        assert [v.rules for v in taken(tmp_path, TWO, first.step).variants] == [
            {"starting_money": 9}
        ]


@pytest.mark.parametrize(
    ("margin", "leaders", "words"),
    [
        (0, 0, "No, about as fair."),
        (-2, 0, "Yes, only on the winning margin"),
        (-2, 0.1, "In part"),
    ],
)
def test_free_points_do_not_make_wards_fairer(tmp_path, margin, leaders, words):
    rows = [
        change("score", "ring", "grid", 12, 0.1),
        change("relative_margin", "ring", "grid", -0.05, 0.001),
        change("winning_margin", "ring", "grid", margin, 0.1, margin=0.5),
        change("leader_wins", "ring", "grid", leaders),
    ]
    first = answered(tmp_path, WARDS, rows)[0]
    assert first.question == "Is Wards play fairer than Standard Play?"
    assert first.text.startswith(words)


def test_the_fairest_value_of_a_sweep_is_offered_as_tested(tmp_path):
    study = "game: london\nplayers: 2\nsweep: {starting_money: [3, 5, 7]}"
    shares = {"starting_money=3": 0.6, "starting_money=5": 0.5, "starting_money=7": 0.4}
    first = answered(tmp_path, study, seat_changes(shares))[0]
    assert first.text.startswith("The fairest here is starting_money 5.")
    assert first.plot.levels == {name: int(name[-1]) for name in shares}
    assert first.step.tested
    assert [v.rules for v in taken(tmp_path, study, first.step).variants] == [{"starting_money": 5}]


def test_an_edge_that_is_overshot_leads_to_the_values_between(tmp_path):
    first = answered(tmp_path, TWO, seat_changes({"a": 0.6, "b": 0.4}))[0]
    cells = taken(tmp_path, TWO, first.step).cells
    assert sorted(cell.rules["starting_money"] for cell in cells) == [5, 6, 7, 8, 9]


def test_a_games_own_sweep_joins_a_studys_variants(tmp_path):
    study = f"{WARDS}\nrobustness: {{variants: [grid], decks: 0}}"
    (answer,) = answered(tmp_path, study, seats(0.6, variant="grid"))
    rules = [v.rules for v in taken(tmp_path, study, answer.step).variants]
    assert rules[2:] == [{"layout": "standard", "turn_order": "leader_last"}]


def losses(rates, ending=""):
    return [row(f"loss_rate{ending}", x, variant=f"difficulty={n}") for n, x in enumerate(rates, 1)]


def test_the_level_nearest_to_half_lost_is_recommended(tmp_path):
    first = answered(tmp_path, LEVELS, losses([0.1, 0.3, 0.55, 0.8]))[0]
    assert first.text == "3 for 2 players (55% lost)."
    assert [cell.rules["difficulty"] for cell in taken(tmp_path, LEVELS, first.step).cells] == [3]


@pytest.mark.parametrize(("again", "is_cliff"), [(0.75, True), (0.4, False)])
def test_a_cliff_must_still_be_one_on_fresh_deals(tmp_path, again, is_cliff):
    rows = losses([0.1, 0.2, 0.8, 0.9]) + losses([0.1, 0.2, again, 0.9], "_fresh")
    text = answered(tmp_path, LEVELS, rows)[1].text
    assert ("jump by 55 percentage points from 2 to 3" in text) == ("jump" in text) == is_cliff


def test_three_prices_are_told_apart_and_a_dead_one_is_called_dead(tmp_path):
    rows, first = [], "Brickworks cost=1"
    for cost, worth, use in ((1, 0.3, 0.9), (4, 0.1, 0.6), (12, 0.0, 0.02)):
        about = {"variant": f"Brickworks cost={cost}", "series": "Brickworks", "lineup": None}
        rows += [row("edited_effect", worth, **about), row("edited_use", use, **about)]
        rows += [change("edited_effect", against=first, estimate=worth - 0.3, **about)] * (cost > 1)
    answer = answered(tmp_path, PRICES, rows + seats(0.7, variant=first))[0]
    assert answer.text.startswith("It is weaker at cost 4 and dead at cost 12.")
    assert "taken in 60% and 2% of games (was 90%)" in answer.text
    assert answer.step.tested is False
    assert len(taken(tmp_path, PRICES, answer.step).variants) == 3


@pytest.mark.parametrize(
    ("use", "price", "is_tested"), [(0.5, 7, True), (0.01, 5, False)], ids=["in use", "dead"]
)
def test_a_strong_card_is_given_the_price_that_brings_it_into_line(tmp_path, use, price, is_tested):
    about = {"series": "Brickworks", "against": "city_cards", "lineup": None}
    rows = [row("component_effect", 0.3, reference=0.02, **about)]
    for cost, worth, share in ((3, 0.2, 0.9), (7, 0.025, use)):
        rows.append(row("component_effect_at_price", worth, reference=0.02, step=cost, **about))
        rows.append(row("component_take_rate_at_price", share, 0.005, step=cost, **about))
    study = "game: london\nplayers: 2"
    (answer,) = answered(tmp_path, study, rows)
    assert answer.step.tested is is_tested
    assert taken(tmp_path, study, answer.step).variants[0].edits == [f"Brickworks: cost {price}"]
    assert "buildings cost 1 less" in answer.tables[0].rows[0][0]


@pytest.mark.parametrize(
    "cap", ["keep_events: 100", "lineups: {equals: {bots: standard, keep_events: 100}}"]
)
def test_advice_on_more_games_lifts_the_cap_on_events(tmp_path, cap):
    study = f"game: london\nplayers: 2\ngames: 100000\n{cap}"
    about = {"series": "winners", "against": "the rest", "reference": 0, "n": 100, "margin": 0.3}
    rows = [row("closing_poverty_by_result_contrast", 0.1, 0.5, **about)]
    (answer,) = answered(tmp_path, study, rows, from_events=True)
    keys = YAML(typ="safe").load(answer.step.yaml)
    (key, value), *others = (keys["lineups"]["equals"] if "lineups" in cap else keys).items()
    assert (key, others) == ("keep_events", [])
    assert value > 100


@pytest.mark.parametrize(
    ("again", "words"), [(-0.04, "Yes"), (-0.01, "Not clearly. There is a hint")]
)
def test_a_hint_stands_only_if_fresh_deals_show_it_by_themselves(tmp_path, again, words):
    first = change("leader_wins", "ring", "grid", -0.025, 0.012)
    fresh = change("leader_wins", "ring", "grid", again, 0.012) | {
        "metric": "leader_wins_vs_baseline_fresh"
    }
    rows = [first, fresh, change("winning_margin", "ring", "grid", 0, 1)]
    assert answered(tmp_path, WARDS, rows)[0].text.startswith(words)


def test_a_wide_step_is_no_cliff_for_being_wide(tmp_path):
    rows = [
        row("loss_rate", x, variant=f"difficulty={n}") for n, x in ((1, 0.1), (2, 0.2), (8, 0.8))
    ]
    study = LEVELS.replace("3, 4", "8")
    assert "jump" not in answered(tmp_path, study, rows)[1].text


def test_a_route_that_dominates_in_one_variant_is_not_said_to_in_all(tmp_path):
    rows = [
        row("winning_route", x, variant=name, series=route, reference=0.5, players=None)
        for name, cargo in (("a", 0.95), ("b", 0.1))
        for route, x in (("cargo", cargo), ("bells", 1 - cargo))
    ]
    (answer,) = answered(tmp_path, "game: oranges_and_lemons\nvariants: {a: {}, b: {}}", rows)
    assert answer.grade == "depends"
    assert "But under ‘b’, bells is the winner's largest source in 90% of games." in answer.text
