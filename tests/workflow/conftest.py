import os
import shutil
from pathlib import Path

import pytest

from evenhand import builds
from evenhand.games import open_game
from tests.driving import ROOT, evenhand, write

STUDY = """
    game: london
    players: 2
    games: 12
    variants:
      plain: {}
      mine: {components: {city_cards: cards.csv}, rules: {hand_limit: 8}}
    lineups:
      mixed: [standard, random]
"""


def first_run(folder):
    write(folder / "study.yaml", STUDY)
    shutil.copy(open_game("london").usual_table("city_cards"), folder / "cards.csv")
    evenhand(folder, "run", "--cores", 2)


@pytest.fixture
def desk(made_once, tmp_path):
    """A designer's folder after its first run, moved to a place with an awkward name."""
    return shutil.copytree(made_once("desk", first_run), tmp_path / "Zoë's {desk} [1] $HOME")


@pytest.fixture
def source(tmp_path):
    """A copy of the product, to edit."""
    ignored = shutil.ignore_patterns("__pycache__", "_compiled")
    for part in ("evenhand", "sim", "analysis", "reports", "config"):
        shutil.copytree(ROOT / part, tmp_path / "source" / part, ignore=ignored)
    shutil.copy(ROOT / "Snakefile", tmp_path / "source")
    for root in filter(Path.is_dir, builds.build_roots()[:1]):
        shutil.copytree(root, tmp_path / "source/evenhand/_compiled", copy_function=os.symlink)
    return tmp_path / "source"
