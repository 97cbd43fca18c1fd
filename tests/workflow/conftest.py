import shutil

import pytest

from evenhand.games import open_game
from tests.driving import evenhand, write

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
