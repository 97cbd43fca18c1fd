"""Which new cost is tried for a piece, and whether it helps."""

import pytest

from evenhand.findings.worth.repricing import repricings
from evenhand.pages.worth.prices import out_of_line, repricing_words
from tests.scorecard.made_up import carded, row

ABOUT = {"series": "Brickworks", "against": "city_cards", "lineup": None}
TYPICAL = 0.04


def evidence_for(folder, fair, worth, takers, others=()):
    """Brickworks costs 3. `worth` and `takers` are at that cost and at the new one, if tested."""
    rows = [
        row("component_effect", worth[0], reference=TYPICAL, **ABOUT),
        row("component_fair_cost", fair, **ABOUT),
    ]
    for ending, own, share in zip(("_fresh", "_at_price"), worth, takers, strict=False):
        rows += [
            row(f"component_effect{ending}", own, reference=TYPICAL, **ABOUT),
            row(f"component_take_rate{ending}", share, 0.001, **ABOUT),
            row(
                f"component_edge{ending}",
                (own - TYPICAL) * share,
                0.01 * share,
                reference=0,
                **ABOUT,
            ),
        ]
    return carded(folder, "game: london\nplayers: 2", [*rows, *others]).evidence


@pytest.mark.parametrize(
    ("fair", "worth", "takers", "new", "result"),
    [
        (6.2, (0.20, 0.05), (0.6, 0.5), 6, "helps"),
        (6.2, (0.20, 0.18), (0.6, 0.2), 6, "helps, still too strong"),
        (6.2, (0.20, 0.18), (0.6, 0.5), 6, "helps, but by under half"),
        (6.2, (0.20, 0.19), (0.6, 0.58), 6, "no clear help"),
        (6.2, (0.20, 0.05), (0.6, 0.05), 6, "goes too far"),
        (6.2, (0.39, -0.17), (0.99, 0.11), 6, "goes too far"),
        (-0.8, (-0.04, 0.07), (0.39, 1), 0, "goes too far"),
        (-0.8, (-0.25, 0.05), (0, 0.36), 0, "helps"),
    ],
    ids=["cured", "rarer", "eased", "unmoved", "dead", "made a trap", "made a must", "revived"],
)
def test_what_a_new_cost_did(tmp_path, fair, worth, takers, new, result):
    evidence = evidence_for(tmp_path, fair, worth, takers)
    effects = evidence.rows("component_effect")
    assert [change.new for change in repricings(evidence, effects)] == [new]
    assert out_of_line(evidence, effects).rows[0][-1].text == result


def test_a_cost_that_cannot_go_half_of_the_way_is_not_tried(tmp_path):
    evidence = evidence_for(tmp_path, -9, (-0.25,), ())
    assert repricings(evidence, evidence.rows("component_effect")) == []


def test_nothing_is_called_tested_that_was_not(tmp_path):
    evidence = evidence_for(tmp_path, 6, (0.2,), ())
    assert "tested" not in out_of_line(evidence, evidence.rows("component_effect")).caption


def test_a_card_that_the_new_costs_make_too_strong_is_named(tmp_path):
    inn = ABOUT | {"series": "Inn"}
    others = [
        row("component_effect", 0.05, reference=TYPICAL, **inn),
        row("component_effect_at_price", 0.3, reference=TYPICAL, **inn),
    ]
    evidence = evidence_for(tmp_path, 6.2, (0.20, 0.05), (0.6, 0.5), others)
    said = repricing_words(evidence, evidence.rows("component_effect"))[2]
    assert said.endswith("But the new costs make Inn (from +5 to +30) too strong")


def test_a_step_warns_of_a_cost_that_may_have_gone_past_the_mark(tmp_path):
    evidence = evidence_for(tmp_path, 0.8, (-0.3, 0.08), (0.5, 0.5))
    said = repricing_words(evidence, evidence.rows("component_effect"))[2]
    assert "to +8, " in said
    assert said.endswith("too strong")
