"""A card made far too strong with each new phrase: `standard` takes it, and `impact` finds it."""

import json

import pytest

from evenhand.findings.analyse import all_findings
from evenhand.study.reader import read_study
from evenhand.workflow.direct import Playground
from tests.driving import write

BUILDING = {"set": "A", "colour": "brown", "kind": "building", "count": 2}
MEMBER = {"class": "rogue", "cost": 1, "count": 6}
PLANTED = {
    "london": {
        "Per poverty": {"effect": "gain 8 money per poverty"},
        "Per card": {"effect": "gain 5 prestige per card in hand"},
        "No loans": {"effect": "if you have no loans, gain 15 prestige"},
        "Rival runs": {"ongoing": "when another player runs their city: gain 15 money"},
        "Brown": {"ongoing": "brown buildings cost 7 less"},
    },
    "guild_party": {
        "Alone": {"ability": "quest: if you are alone, gain 20 str; if you are alone, gain 20 int"},
        "Per legendary": {"ability": "start of round: gain 4 silver per legendary"},
        "Discard": {"ability": "start of round: discard 1 common"},
    },
}
TABLES = {"london": ("city_cards", BUILDING, 2), "guild_party": ("adventurers", MEMBER, 1)}


@pytest.fixture
def ground():
    with Playground(2) as own:
        yield own


@pytest.mark.slow
@pytest.mark.parametrize(("game", "name"), [(g, name) for g in PLANTED for name in PLANTED[g]])
def test_a_strong_card_is_taken_and_found(ground, tmp_path, game, name):
    table, usual, players = TABLES[game]
    card = {"name": name, **usual, **PLANTED[game][name]}
    # Brown buildings are cheap already, so their discount takes more games to stand out.
    trials = 3000 if name == "Brown" else 1500
    study = {
        "game": game, "players": players, "games": 100, "keep_events": 0,
        "add": {table: [card]}, "impact": {"games": trials},
    }  # fmt: skip
    draft = read_study(write(tmp_path / "study.yaml", json.dumps(study)))
    rows = all_findings(ground.play(draft, tmp_path), ground.bench).frame.filter(subject=name)
    found = {metric: rest for metric, *rest in rows["metric", "estimate", "verdict"].rows()}
    assert found["component_take_rate"][0] > 0.5
    assert found["component_effect"][1] == "high"
