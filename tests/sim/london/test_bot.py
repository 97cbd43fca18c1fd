"""London's bots play as a sensible person would, and as their names say."""

from collections import Counter

import pytest

from evenhand.engine.actions import Actions
from evenhand.engine.play import Batch, decide
from evenhand.engine.streams import Stream, deal_seed
from evenhand.engine.transcript import events
from tests.sim.london.scene import (
    DEVELOP,
    DRAW,
    DRAW_THREE,
    FINISH,
    GAME,
    RUN,
    Scene,
    borough,
    bot_for,
    card,
    play,
    shipped,
)

MILL = card("Mill", effect="gain 12 money", flips="yes")
PRESETS = pytest.mark.parametrize("preset", ["summary", "published"])


def habits(bot="standard", preset="summary", games=40, **spec):
    """What seat 0 does against three standard bots, summed over the games."""
    game = shipped(4, preset=preset)
    bots = [bot_for(game, bot, **spec), *(bot_for(game) for _ in range(3))]
    batch, sums = Batch(game), Counter()
    for deal in range(games):
        state = batch.play(deal_seed(11, deal), bots)
        sums["stacks"] += state.cities[0].tops.size()
    for row in events(game, batch.log):
        if row.seat == 0 and row.kind == "action":
            sums[row.cause] += 1
        elif row.seat == 0 and row.kind in ("loans", "poverty") and row.amount > 0:
            sums[row.kind] += row.amount
    return sums


def win_share(bot, rival, preset, games=60):
    game = shipped(preset=preset)
    bots = [bot_for(game, bot), bot_for(game, rival)]
    first, second = play(game, bots, games // 2), play(game, bots[::-1], games // 2)
    return (sum(first.wins[0::2]) + sum(second.wins[1::2])) / games


@PRESETS
def test_it_builds_before_it_runs(preset):
    scene = Scene(MILL, preset=preset).city("Mill").hand(*["Mill", "Brown"] * 2)
    actions = []
    while RUN not in actions:
        actions.append(scene.choice())
        scene.do(actions[-1])
        if scene.state.seat:
            scene.opening()
    assert actions.count("builds Mill on a new stack") == 2


@PRESETS
@pytest.mark.parametrize("money", [0, 10])
def test_it_empties_its_hand_and_then_runs(preset, money):
    scene = Scene(MILL, preset=preset).city(*["Mill"] * 4).hand(*["Mill", "Brown"] * 4)
    scene.having(money=money, poverty=5)
    while scene.state.seat == 0:
        scene.do(scene.choice())
    assert (scene.sees("hand"), len(scene.stacks())) == ([], 8)
    assert scene.opening().do(DRAW).choice() == RUN


def test_it_does_not_run_an_empty_city():
    assert Scene().hand("Blue").choice() == DRAW_THREE


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"effect": "gain 9 money"}, {"effect": "gain 4 money"}),
        ({"effect": "gain 6 prestige"}, {"effect": "gain 6 prestige; gain 3 poverty"}),
        ({"effect": "gain 3 prestige per loan"}, {"effect": "gain 3 prestige per borough"}),
        ({"effect": "lose 6 poverty"}, {"effect": "lose 2 poverty"}),
        ({"effect": "others gain 6 poverty"}, {"effect": "others gain 1 poverty"}),
        ({"effect": "gain 9 money"}, {"effect": "gain 9 money", "activation_cost": "4"}),
        ({"prestige": 9}, {"prestige": 9, "cost": 4}),
        ({"ongoing": "buildings cost 3 less"}, {"ongoing": "hold 1 more card"}),
    ],
)
@pytest.mark.parametrize("names", [("Palace", "Hovel"), ("Hovel", "Palace")])
def test_it_values_a_made_up_card_by_its_effects(better, worse, names):
    cards = sorted([card(names[0], **better), card(names[1], **worse)], key=lambda row: row["name"])
    scene = Scene(*cards).hand(*names).having(loans=2, poverty=9).do(DEVELOP)
    assert scene.choice() == f"builds {names[0]} on a new stack"


def test_it_pays_with_a_pauper_and_covers_a_spent_card():
    hall = card("Hall", activation_cost="a card", effect="gain 9 prestige")
    scene = Scene(hall, MILL).city("Hall").hand("Mill", "Pauper").do(RUN, "activates Hall")
    assert scene.choice() == "discards Pauper"
    scene = Scene(MILL, preset="published").city(*["Mill"] * 5, down=["Blue"]).hand("Mill", "Brown")
    assert scene.having(poverty=12).do(DEVELOP).choice() == "builds Mill over Blue (face down)"


def test_it_counts_face_up_cards_before_it_flips_them():
    shops = card("Shops", effect="gain 2 money per brown card", flips="yes")
    assert Scene(MILL, shops).city("Mill", "Mill", "Shops").do(RUN).choice() == "activates Shops"


@pytest.mark.parametrize(("hidden", "move"), [(False, FINISH), (True, "activates Hall")])
def test_it_reads_whether_a_flipped_card_still_scores(hidden, move):
    hall = card("Hall", effect="gain 2 prestige", flips="yes", prestige=6)
    assert Scene(hall, score_hidden_cards=hidden).city("Hall").last_turn().do(RUN).choice() == move


@pytest.mark.parametrize(("prestige", "borrows"), [(9, True), (5, False)])
def test_it_borrows_when_that_pays(prestige, borrows):
    scene = Scene(borough("Land", cost=10, prestige=prestige)).having(money=0).last_turn()
    assert (scene.choice() == "buys Land, on a loan") == borrows


def test_it_repays_with_money_that_it_cannot_use():
    assert Scene().having(money=500, loans=1).opening().choice() == "repays a loan"


def test_it_sees_the_end_coming():
    fair = card("Fair", effect="gain 9 prestige", flips="yes")
    scene = Scene(fair).city("Fair", "Fair").hand(*["Fair", "Brown"] * 4)
    assert scene.choice() == DEVELOP
    assert scene.hand("Fair", "Brown").last_turn().choice() == RUN


def test_it_leaves_the_last_card_while_it_has_a_city_to_run():
    fair = card("Fair", effect="gain 9 prestige", flips="yes")
    scene = Scene(fair, preset="published").city("Fair").deck("Blue").board(["Pauper"])
    assert scene.do(DRAW_THREE).choice() == "takes Pauper from the top row"


@PRESETS
@pytest.mark.parametrize(
    ("kind", "habit"),
    [("loan", "loans"), *[(kind, kind) for kind in ("buy_land", "run", "draw_three", "build")]],
)
def test_it_obeys_never(preset, kind, habit):
    assert habits(preset=preset, games=8)[habit] > 0
    assert habits(preset=preset, games=8, never=[kind])[habit] == 0


def test_it_plans_without_what_it_may_never_do():
    scene = Scene(card("Palace", cost=10, prestige=40)).hand("Palace", "Brown")
    assert scene.choice() == DEVELOP
    assert scene.choice(never=["loan"]) == DRAW_THREE


@pytest.mark.parametrize("weight", GAME.weights, ids=lambda weight: weight.name)
def test_every_weight_changes_its_play(weight):
    def scores(value):
        game = shipped(preset="published")
        bots = [bot_for(game, weights={weight.name: value}) for _ in range(2)]
        return list(play(game, bots, 6).scores)

    assert scores(weight.low) != scores(weight.high)


@PRESETS
def test_the_archetypes_play_as_their_names_say(preset):
    standard = habits(preset=preset)
    # Under `summary` a stack costs nothing, so that every bot builds wide.
    wider = 1.15 if preset == "published" else 1.0
    assert habits("builder", preset)["stacks"] > wider * standard["stacks"]
    assert habits("landlord", preset)["buy_land"] > 1.15 * standard["buy_land"]
    assert habits("borrower", preset)["loans"] > 1.15 * standard["loans"]
    assert habits("reformer", preset)["poverty"] < 0.85 * standard["poverty"]


@PRESETS
def test_the_ladder_of_skill(preset):
    assert win_share("standard", "random", preset) >= 0.95
    assert win_share("novice", "random", preset) >= 0.85
    assert win_share("standard", "novice", preset) >= 0.65


@PRESETS
@pytest.mark.parametrize("players", [2, 3, 4])
def test_standard_games_do_not_stall(preset, players):
    game = shipped(players, preset=preset)
    assert set(play(game, [bot_for(game) for _ in range(players)], 30).end_reasons) == {"deck"}


def test_a_bot_handed_states_out_of_sequence_chooses_as_a_fresh_one_would():
    game, states, actions = shipped(3), [], Actions()
    state, bot = game.start(5), bot_for(game)
    while not state.over:
        states.append(state.clone())
        state.apply(decide(state, bot, actions))
    for state in states[::-3]:
        bot.sit_down(Stream(0, ""))
        assert decide(state, bot, actions) == decide(state, bot_for(game), actions)
