"""A first report on a shipped game builds only the engine's core."""

import shutil

import pytest

from evenhand import builds
from tests.driving import ROOT, all_rows, evenhand, write

STUDY = "game: london\nplayers: 2\ngames: 20\nlineups: {a: [learned, standard]}"
WITH_SECRETS = "game: game.py\ngames: 2\nlineups: {a: [{bot: expert, budget: 30}, random]}"


@pytest.mark.slow
@pytest.mark.skipif(not builds.engine_in_use(), reason="no compiled engine")
def test_the_core_plays_as_the_whole_does_with_the_rest_as_plain_python(tmp_path, source):
    shutil.rmtree(source / "evenhand/_compiled")
    desk, cache = tmp_path / "desk", {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    write(desk / "study.yaml", STUDY)
    evenhand(desk, "run", source=source, **cache)
    (engine,) = source.glob("evenhand/_compiled/engine-*")
    assert list(engine.glob("evenhand.bots.learned.*"))
    assert not [*engine.glob("evenhand.onefile.*"), *engine.glob("evenhand.bots.search.*")]
    assert len(list(source.glob("evenhand/_compiled/game-*"))) == 1
    evenhand(desk, "run", "--results", "whole")
    assert all_rows(desk) == all_rows(desk, "whole")

    own = shutil.copytree(ROOT / "docs/examples/genres/tricks", tmp_path / "own")
    write(own / "study.yaml", WITH_SECRETS)
    evenhand(own, "run")
    ((game,), *_) = (row[:1] for row in all_rows(own)["games"])
    assert (
        evenhand(own, "replay", game, source=source, **cache).stdout
        == evenhand(own, "replay", game).stdout
    )
