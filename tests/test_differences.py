from evenhand.tables.differences import table_changes

ACE = {"name": "Ace", "points": 1, "source": "designer"}


def test_a_changed_cell_is_named_by_row_and_column():
    assert table_changes("cards", [ACE], [ACE | {"points": 2}]) == ["Ace: points 1 → 2"]


def test_a_designers_table_may_gain_and_lose_columns_between_runs():
    wider = ACE | {"points": 2, "suit": "cups"}
    assert table_changes("cards", [ACE], [wider]) == [
        "Ace: points 1 → 2",
        "cards with the column suit added",
    ]
    assert table_changes("cards", [wider], [ACE]) == [
        "Ace: points 2 → 1",
        "cards without the column suit",
    ]
