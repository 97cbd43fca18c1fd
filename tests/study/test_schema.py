import re

import jsonschema
import pytest
from ruamel.yaml import YAML

from evenhand.study.discovery import shipped_studies
from evenhand.study.model import BOT_KEYS, STUDY_KEYS
from evenhand.study.schema import schema_text, study_schema
from tests.driving import ROOT

SCHEMA = study_schema()


def test_the_published_schema_is_current():
    """Rewrite it with: python -m evenhand.study.schema > docs/study.schema.json"""
    assert (ROOT / "docs/study.schema.json").read_text("utf-8") == schema_text()


def test_the_schema_and_the_reference_have_the_keys_that_are_read():
    assert set(SCHEMA["properties"]) == set(STUDY_KEYS)
    keys = {*STUDY_KEYS, *BOT_KEYS, *SCHEMA["properties"]["focus"]["properties"]}
    reference = (ROOT / "docs/studies.md").read_text("utf-8")
    assert set(re.findall(r"^\| `(\w+)`", reference, re.MULTILINE)) == keys


@pytest.mark.parametrize("name", shipped_studies())
def test_the_shipped_studies_fit_the_schema(name):
    study = YAML(typ="safe").load(shipped_studies()[name])
    assert list(jsonschema.Draft7Validator(SCHEMA).iter_errors(study)) == []


@pytest.mark.parametrize(
    "keys", [{"rules": {"hand_limt": 3}}, {"players": 5}, {"lineups": {"a": ["raider"]}}]
)
def test_the_schema_knows_each_games_own_names(keys):
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid({"game": "london", **keys})
