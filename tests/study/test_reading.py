import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.errors import InputError, Place
from evenhand.games import open_game
from evenhand.study.discovery import find_studies, shipped_studies
from evenhand.study.reader import read_study
from tests.driving import write

CARDS = open_game("london").usual_table("city_cards").read_text("utf-8")


@pytest.fixture
def read(tmp_path):
    return lambda text: read_study(write(tmp_path / "mine.yaml", text))


def test_only_the_game_is_required(read):
    record = read("game: london")
    assert record.name == "mine"
    assert [(c.variant, c.players, c.lineup) for c in record.cells] == [
        ("baseline", players, "equals") for players in (2, 3, 4)
    ]
    assert record.cells[2].bots == ["standard"] * 4


def test_a_variant_overrides_the_top_level_and_a_switch_overrides_the_preset(read):
    first, second = read("""
        game: london
        players: 2
        rules: {preset: published, hand_limit: 7, poverty_per_stack: 0}
        variants:
          plain:
          roomy: {rules: {hand_limit: 12}}
    """).cells
    assert (first.rules["hand_limit"], second.rules["hand_limit"]) == (7, 12)
    assert second.rules["relative_poverty"] is True
    assert second.rules["poverty_per_stack"] == 0


def test_a_sweep_makes_a_variant_for_each_combination(read):
    record = read("game: london\nsweep: {hand_limit: [8, 9], blind_boroughs: [yes, false]}")
    assert [variant.name for variant in record.variants] == [
        f"hand_limit={limit}, blind_boroughs={blind}"
        for limit in (8, 9)
        for blind in ("true", "false")
    ]


def test_the_last_bot_fills_the_table_and_a_long_lineup_sits_out(read):
    record = read("""
        game: london
        players: [2, 4]
        lineups: {one: [novice, standard], three: [novice, random, standard]}
    """)
    assert [(cell.players, cell.bots, cell.rotations) for cell in record.cells] == [
        (2, ["novice", "standard"], 2),
        (4, ["novice", "standard", "standard", "standard"], 4),
        (4, ["novice", "random", "standard", "standard"], 4),
    ]


def test_a_bot_may_be_a_mapping(read):
    bots = read("""
        game: london
        lineups:
          mixed: [{bot: standard, name: thrifty, never: [loan], weights: {poverty: -2}}, standard]
    """).bots
    assert bots["thrifty"].never == ["loan"]
    assert bots["thrifty"].weights == bots["standard"].weights | {"poverty": -2}


def test_names_stay_as_typed(read):
    record = read("game: london\nvariants: {1.10: {}, no: {}, 2024-01-01: {}, null: {}, a/b c: {}}")
    assert [v.name for v in record.variants] == ["1.10", "no", "2024-01-01", "null", "a/b c"]


def test_aliases_and_merges_are_followed(read):
    cells = read("""
        game: london
        players: 2
        variants:
          one: {rules: &tight {hand_limit: 5, loan_amount: 8}}
          two: {rules: {<<: *tight, hand_limit: 6}}
    """).cells
    assert (cells[1].rules["hand_limit"], cells[1].rules["loan_amount"]) == (6, 8)


def test_a_cell_is_known_by_what_it_plays_not_by_its_name(read, tmp_path):
    write(tmp_path / "same.csv", CARDS.replace(",", " , ").replace("\n", "\r\n"))
    write(tmp_path / "other.csv", CARDS.replace("gain 5 money", "gain 6 money"))
    keys = [cell.key for cell in read("""
        game: london
        players: 2
        variants:
          plain: {}
          spelt_out: {rules: {hand_limit: 9}, components: {city_cards: same.csv}}
          changed: {components: {city_cards: other.csv}}
    """).cells]  # fmt: skip
    assert keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("gmes: 10", "Did you mean 'games'?"),
        ("games: 0", "0 is out of range"),
        ("games: many", "'many' is not a whole number"),
        ("games: 2.000", "'2.000' is not a whole number"),
        ("games:", "not a whole number"),
        ("players: 5", "from 2 to 4"),
        ("players: []", "is empty"),
        ("seed: -1", "out of range"),
        ("rules: {hand_limt: 3}", "Did you mean 'hand_limit'?"),
        ("rules: {hand_limit: 0}", "from 1 to 30"),
        ("rules: {preset: publshed}", "Did you mean 'published'?"),
        ("rules: {blind_boroughs: maybe}", "neither true nor false"),
        ("rules: [hand_limit]", "names with values"),
        ("rules: {starting_hand: 20, hand_limit: 3, hand_limit: 4}", "given twice"),
        ("components: {city_card: a.csv}", "Did you mean 'city_cards'?"),
        ("components: {city_cards: crds.csv}", "Did you mean 'cards.csv'?"),
        ("variants: {a: {rule: {}}}", "Did you mean 'rules'?"),
        ("variants: [a, b]", "names with values"),
        ("sweep: {hand_limit: [3, 3]}", "twice"),
        ("sweep: {hand_limit: []}", "is empty"),
        ("lineups: {a: [standrd]}", "Did you mean 'standard'?"),
        ("lineups: {a: [{bot: standard, never: [lone]}]}", "Did you mean 'loan'?"),
        ("lineups: {a: [{bot: standard, weights: {povrty: 1}}]}", "Did you mean 'poverty'?"),
        ("lineups: {a: [{bot: standard, weights: {poverty: x}}]}", "is not a number"),
        ("lineups: {a: [{bot: random, weights: {poverty: 1}}]}", "has no weights"),
        ("lineups: {a: [{bot: novice, name: standard}, standard]}", "two different bots"),
        ("lineups: {a: [random, random, random, random, random]}", "has 5 bots"),
        ("title: !x y", "quotation marks"),
        ("title: a: b", "not valid YAML"),
        ("\ttitle: a", "spaces in place of tabs"),
        ("rules: " + "[" * 30 + "]" * 30, "nested more than"),
    ],
)
def test_bad_input_names_the_file_the_line_and_the_fix(read, tmp_path, line, expected):
    write(tmp_path / "cards.csv", CARDS)
    with pytest.raises(InputError) as caught:
        read(f"game: london\n{line}\n")
    assert "mine.yaml, line 2: " in str(caught.value)
    assert expected in str(caught.value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "names no game"),
        ("game: londn", "Did you mean 'london'?"),
        ("- a", "names with values"),
    ],
)
def test_a_study_needs_a_known_game(read, text, expected):
    with pytest.raises(InputError, match=r"mine\.yaml, line 1") as caught:
        read(text)
    assert expected in str(caught.value)


def test_all_problems_are_given_at_once(read, tmp_path):
    write(tmp_path / "cards.csv", CARDS.replace("gain 5 money", "gain 5 mony", 1))
    with pytest.raises(InputError) as caught:
        read("game: london\nsead: 1\nplayers: 9\ncomponents: {city_cards: cards.csv}")
    seed, players, effect = caught.value.problems
    assert (seed.place.line, players.place.line) == (2, 3)
    row = next(n for n, line in enumerate(CARDS.splitlines(), 1) if "gain 5 money" in line)
    assert effect.place == Place(str(tmp_path / "cards.csv"), row=row, column="effect")
    assert f"cards.csv, row {row}, column effect" in str(effect)
    assert "'mony'" in effect.message
    assert "Did you mean 'money'?" in effect.message


def test_a_flood_of_aliases_is_refused(read):
    lines = [f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(12)]
    with pytest.raises(InputError, match="with its aliases"):
        read("\n".join(["game: london", "a0: &a0 [x]", *lines]))


@given(st.text(alphabet="ab1:-[]{},&*!|>'\"# \n\t%?", max_size=30))
def test_any_text_is_a_study_or_is_refused_in_words(tmp_path_factory, text):
    path = write(tmp_path_factory.getbasetemp() / "fuzz.yaml", f"game: london\nvariants: {text}")
    try:
        outcome = read_study(path).game.name
    except InputError as error:
        outcome = str(error)
    assert outcome == "london" or "fuzz.yaml" in outcome


@pytest.mark.parametrize("name", shipped_studies())
def test_every_shipped_study_is_sound(name):
    assert read_study(*find_studies([name])).name == name


def test_a_folders_own_studies_come_before_the_shipped_ones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "environment.yml", "name: tools")
    assert "london_poverty" in [path.stem for path in find_studies([])]
    write(tmp_path / "mine.yaml", "game: london")
    assert [path.name for path in find_studies([])] == ["mine.yaml"]
    with pytest.raises(InputError, match="Did you mean 'london_poverty'"):
        find_studies(["london_povrty"])


@pytest.mark.parametrize("folder", [".", "studies", "config/studies"])
def test_a_studys_questions_are_not_taken_for_a_study(tmp_path, folder):
    study = write(tmp_path / folder / "study.yaml", "game: london")
    write(tmp_path / folder / "study.questions.yaml", "questions: []")
    assert find_studies([str(tmp_path)]) == [study]
