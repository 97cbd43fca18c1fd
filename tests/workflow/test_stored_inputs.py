"""The studies and tables that a release shipped must keep running. Never rewrite these archives."""

import json
import shutil

import pytest

from tests.driving import ROOT, evenhand, query, write


@pytest.fixture(
    params=sorted((ROOT / "tests/stored").glob("inputs-*.tar.gz")), ids=lambda p: p.name
)
def released(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return tmp_path


def test_released_studies_are_accepted(released):
    studies = list(released.glob("studies/**/*.yaml"))
    said = evenhand(released, "check", *studies).stdout
    assert studies
    assert all(study.stem in said for study in studies)


def test_released_tables_are_played(released):
    games = {folder.name: folder for folder in (released / "components").iterdir()}
    for game, folder in games.items():
        tables = {table.stem: str(table) for table in folder.iterdir()}
        study = {"game": game, "components": tables, "players": 2, "games": 2, "learn": False}
        write(released / f"{game}.yaml", json.dumps(study))
    evenhand(released, "run", *(f"{game}.yaml" for game in games))
    assert dict(query(released, "SELECT study, count(*) FROM games GROUP BY ALL")) == dict.fromkeys(
        games, 2
    )
