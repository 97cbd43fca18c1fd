import polars as pl
import pytest

from evenhand.answers.evidence import Evidence
from evenhand.pages import worth
from evenhand.results import Folder

STUDY = "london_poverty"


@pytest.mark.parametrize(("verdict", "opening"), [("even", "No"), ("unclear", "We cannot tell")])
def test_components_are_in_line_only_if_all_are_shown_to_be(shipped, verdict, opening):
    folder = Folder(shipped(STUDY) / "results")
    evidence = Evidence(folder.records()[STUDY], folder.findings(STUDY))
    effects = evidence.frame.filter(metric="component_effect")
    evidence.frame = effects.with_columns(verdict=pl.lit(verdict))
    assert worth.answer(evidence).verdict.startswith(opening)
