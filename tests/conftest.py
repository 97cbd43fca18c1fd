import os
import shutil
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from evenhand import builds
from evenhand.games import open_game
from evenhand.lab import game_names
from evenhand.loading import importer
from evenhand.study.discovery import shipped_studies
from tests.driving import ROOT, evenhand, write

# So that `from sim.london import words` is the very module that plays, compiled or not.
for game in map(open_game, game_names()):
    for module in game.sources.files:
        sys.modules[module] = importer.load(game.sources, game.build, module)

# Learning takes a minute, so a study here learns only if it has the key `learn`.
os.environ["EVENHAND_LEARN"] = "0"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--record", action="store_true", help="rewrite the recorded playthroughs")


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Gives a folder that `make` has filled, once for all workers. Tests must not change it."""
    base = tmp_path_factory.getbasetemp()
    root = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base

    def folder(name, make):
        with FileLock(root / f"{name}.lock"):
            if not (root / f"{name}.made").exists():
                (root / name).mkdir(exist_ok=True)
                make(root / name)
                (root / f"{name}.made").touch()
        return root / name

    return folder


@pytest.fixture(scope="session")
def shipped(made_once):
    """Gives the folder of a small run of a shipped study, in which experts hardly think."""

    def folder(study, games=24):
        def make(path):
            text = shipped_studies()[study].read_text("utf-8")
            hasty = text.replace("bots: [expert]", "bots: [{bot: expert, name: expert, budget: 5}]")
            named = study if hasty == text else write(path / f"{study}.yaml", hasty)
            evenhand(path, "run", named, "--games", games)

        return made_once(study, make)

    return folder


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
