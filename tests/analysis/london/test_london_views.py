import pytest

from tests.driving import query


def test_the_poverty_curve_ends_where_final_scoring_begins(shipped):
    folder = shipped("london_poverty")
    ends = """SELECT game_id, seat, arg_max(poverty, round) FROM london_poverty GROUP BY ALL"""
    ledger = """SELECT game_id, seat, coalesce(arg_max(total, seq), 0) FROM seats LEFT JOIN (
        FROM events WHERE kind = 'poverty' AND cause NOT IN ('final_hand', 'relative')
    ) USING (game_id, seat) GROUP BY ALL"""
    assert sorted(query(folder, ends)) == sorted(query(folder, ledger))


@pytest.mark.parametrize(
    ("variant", "table", "step"),
    [
        ("summary", [0, 1, 1, 2, 5, 7, 9, 11, 13, 15, 15], 2),
        ("published", [0, 1, 1, 2, 3, 5, 7, 9, 11, 13, 15], 3),
    ],
)
def test_the_penalty_follows_each_books_table(shipped, variant, table, step):
    sql = f"SELECT final_poverty, penalty FROM london_outcomes WHERE variant = '{variant}'"
    rows = query(shipped("london_poverty"), sql)
    assert len(set(rows)) > 5
    for poverty, penalty in rows:
        assert penalty == (table[poverty] if poverty <= 10 else 15 + step * (poverty - 10))
