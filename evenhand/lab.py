"""Where things lie in a lab: a folder with `sim`, `analysis`, `reports` and `config`."""

from __future__ import annotations

from pathlib import Path

PACKAGE = Path(__file__).parent
SHIPPED = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent
"""The lab that comes with Evenhand: inside a wheel's package, or beside a checkout's."""
CONFIG = SHIPPED / "config"
ARRANGING = "arranging.py"
"""What a position may set in a shipped game. The game does not import it, as it is no rule."""
BOARD = "board.py"
EXAMPLES = "examples.yaml"
OUTLINE = "questions.yaml"
SIM = "sim"


def game_names(lab: Path = SHIPPED) -> list[str]:
    return sorted(path.parent.name for path in lab.glob(f"{SIM}/*/__init__.py"))


def views_first(file: Path) -> tuple[bool, Path]:
    """The order in which a folder's SQL files are read."""
    return file.stem != "views", file


def lab_of_study(folder: Path) -> Path:
    """The folder itself, unless it is a lab's `studies` or `config/studies`."""
    folder = folder.resolve()
    for studies in (part for part in (folder, *folder.parents[:1]) if part.name == "studies"):
        return studies.parents[1] if studies.parent.name == "config" else studies.parent
    return folder


def lab_of_game(path: Path) -> Path:
    """From the game's file or folder."""
    folder = path.resolve().parent
    return folder.parent if folder.name == SIM else folder
