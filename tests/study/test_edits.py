import pytest

from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.pages.provenance import variant_changes
from evenhand.study.reader import read_study
from evenhand.tables.differences import table_changes
from tests.driving import write

CARDS = open_game("london").usual_table("city_cards").read_text("utf-8")


@pytest.fixture
def read(tmp_path):
    return lambda text: read_study(write(tmp_path / "a.yaml", f"game: london\nplayers: 2\n{text}"))


def vintners(record, column):
    tables = (record.components(variant.name)["city_cards"] for variant in record.variants)
    return [row[column] for rows in tables for row in rows if row["name"] == "Vintners"]


def test_an_edit_plays_as_the_edited_file_would(read, tmp_path):
    changed = CARDS.replace("Vintners,2,A,brown,building,0", "Vintners,2,A,brown,building,3")
    lines = [line for line in changed.splitlines() if not line.startswith("Shops,")]
    write(tmp_path / "b.csv", "\n".join(lines))
    record = read("""variants:
      plain:
      edited: {edit: {city_cards: {vintners: {Cost: £3}, Shops: drop}}}
      filed: {components: {city_cards: b.csv}}""")
    plain, edited, filed = record.cells
    assert plain.key != edited.key == filed.key
    assert variant_changes(record)["filed"] == ["Vintners: cost 0 → 3", "without Shops"]


def test_the_studys_edit_reaches_a_variants_own_file_and_yields_to_its_edit(read, tmp_path):
    write(tmp_path / "b.csv", CARDS)
    record = read("""edit: {city_cards: {Vintners: {cost: 4}}}\nvariants:
      filed: {components: {city_cards: b.csv}}
      edited: {edit: {city_cards: {Vintners: {cost: 5}}}}""")
    assert vintners(record, "cost") == [4, 5]


def test_a_cell_is_swept_along_with_a_switch(read):
    record = read("sweep: {city_cards: {Vintners: {cost: [1, 2]}}, hand_limit: [8, 9]}")
    assert record.variants[1].name == "Vintners cost=1, hand_limit=9"
    assert vintners(record, "cost") == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("{city_card: {Shops: drop}}", "mean 'city_cards'"),
        ("{city_cards: {Shop: drop}}", "line 3: .*mean 'Shops'"),
        ("{city_cards: {Shops: {cst: 1}}}", "mean 'cost'"),
        ("{city_cards: {Shops: {cost: [1, 2]}}}", "under 'sweep:'"),
        ("{city_cards: {Shops: {effect: gain 1 mony}}}", "mean 'money'"),
        ("{city_cards: {Shops: }}", "nothing is said"),
        ("{city_cards: {Shops: {name: Vintners}}}", "same name"),
        ("{city_cards: {Shops: {colour: grey}}}", "as edited in .*paupers are grey"),
        ("{city_cards: {Shops: {cost: 1}}}}, b: {edit: {city_cards: {Shops: 3}}", "or be 'drop'"),
    ],
)
def test_a_bad_edit_is_explained(read, edit, expected):
    with pytest.raises(InputError, match=expected):
        read(f"variants: {{a: {{edit: {edit}}}}}")


def test_a_sweep_may_not_undo_a_variant(read):
    with pytest.raises(InputError, match="would undo the variant 'b'"):
        read("""variants: {a: {}, b: {edit: {city_cards: {Shops: {cost: 3}}}}}
sweep: {city_cards: {Shops: {cost: [1, 2]}}}""")


def test_rows_with_no_name_are_told_apart_and_a_long_list_is_cut():
    def track(effect):
        return [{"level": 1, "step": step, "effect": effect} for step in range(10)]

    changes = table_changes("track", track(""), track("a"))
    assert changes[0] == "level 1, step 0: effect empty → “a”"
    assert changes[7:] == ["3 more changes to track"]
    assert table_changes("track", track(""), track("")[::-1]) == ["track in another order"]
