import pytest

from evenhand.database.definitions import Definitions
from evenhand.errors import InputError


def test_a_file_is_read_into_views_and_metrics():
    found = Definitions()
    found.read(
        "-- A remark.\n-- view: long\n-- meaning: Long\n--   games.\n-- column n: Rounds.\n"
        "SELECT rounds AS n FROM games;\n\n"
        "-- metric: length\n-- compare: baseline, switch rounds\n-- reference: 3\nFROM long\n",
        "mine.sql",
    )
    (view,), (metric,) = found.views, found.metrics
    assert (view.meaning, view.columns) == ("Long games.", {"n": "Rounds."})
    assert (metric.compare, metric.reference) == (("baseline", "switch rounds"), 3)
    assert (metric.sql, str(metric.place)) == ("FROM long", "mine.sql, line 8")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SELECT 1", "above this query"),
        ("-- metric: My Metric\nSELECT 1", "small letters"),
        ("-- metric: a\n-- unti: x\nSELECT 1", "Did you mean 'unit'"),
        ("-- metric: a\n-- per: logged sat\nSELECT 1", "Did you mean 'logged seat'"),
        ("-- metric: a\n-- compare: all\nSELECT 1", "cannot compare"),
        ("-- metric: a\n-- deals: few\nSELECT 1", "whole number"),
        ("-- metric: a\n-- deals: 0\nSELECT 1", "1 or more"),
        ("-- view: a\n", "no query"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, expected):
    with pytest.raises(InputError, match=rf"mine\.sql, line 1: .*{expected}"):
        Definitions().read(text, "mine.sql")
