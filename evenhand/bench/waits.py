"""Times what a designer waits for, by giving the commands that they would, in a new folder."""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from evenhand.bench.engine import Runner, open_spiel_runners, our_runner
from evenhand.bench.open_spiel import against_open_spiel
from evenhand.bots.roster import RANDOM, STANDARD
from evenhand.database.connection import connect
from evenhand.errors import RunError
from evenhand.games import open_game
from evenhand.lab import PACKAGE, SHIPPED, game_names
from evenhand.pages.refreshing import UNCONFIRMED

COMMAND = (sys.executable, "-P", "-m", "evenhand")
CORES = 2
PAUSED = "Watching"
LARGE = 100_000
RANDOM_DECISIONS = 100_000_000
UNITS = {"s": 1, "min": 60, "h": 3600}


class Figure(NamedTuple):
    what: str
    value: float
    wanted: str


def _said(folder: Path, *arguments: object, **settings: str) -> str:
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=folder, env=os.environ | settings, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise RunError(f"The benchmark failed.\n{done.stderr}")
    return done.stdout


def _run(folder: Path, *arguments: object, **settings: str) -> float:
    start = time.perf_counter()
    _said(folder, "run", "--cores", CORES, *arguments, **settings)
    return time.perf_counter() - start


def _study(folder: Path, **keys: object) -> Path:
    folder.mkdir()
    (folder / "study.yaml").write_text(json.dumps(keys), "utf-8")
    return folder


def _each_second(runner: Runner, figure: str) -> float:
    runner.run_for(2)
    return float(str(runner.figures()[f"{figure}_per_second"]))


@contextmanager
def _watching(folder: Path, *arguments: str) -> Iterator[Iterator[str]]:
    """Once its first run is over, gives the lines that mark first figures and the end of a run."""
    command = [*COMMAND, "run", "--watch", "--cores", str(CORES), *arguments]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as watcher:
        try:
            next(line for line in watcher.stderr or () if line.startswith(PAUSED))
            yield (line for line in watcher.stderr or () if line.startswith((PAUSED, UNCONFIRMED)))
        finally:
            watcher.send_signal(signal.SIGTERM)


def _until_each(marks: Iterator[str], save: Callable[[], None]) -> tuple[float, float]:
    """The seconds to the first figures, and to the report. They are one if there are none."""
    save()
    start, is_over = time.perf_counter(), next(marks).startswith(PAUSED)
    first = time.perf_counter() - start
    if not is_over:
        next(marks)
    return first, time.perf_counter() - start


def edit(folder: Path) -> Iterator[Figure]:
    """Each figure is the median of three edits."""
    _said(folder, "init", ".", "--game", "london")
    cards, money = folder / "components/city_cards.csv", iter(range(6, 20))

    def change_a_card() -> None:
        text = re.sub(r"(Vintners,.*gain) \d+", rf"\1 {next(money)}", cards.read_text("utf-8"))
        cards.write_text(text, "utf-8")

    def after_an_edit(wait: Callable[[], object]) -> float:
        change_a_card()
        start = time.perf_counter()
        wait()
        return time.perf_counter() - start

    after_an_edit(lambda: _run(folder, "--games", 2000))
    times = [after_an_edit(lambda: _run(folder, "--games", 2000)) for _ in range(3)]
    what = "Seconds from saving a card to the report on 2,000 new London games"
    yield Figure(what, statistics.median(times), "at most 5")
    with _watching(folder, "--games", "2000") as marks:
        waits = [_until_each(marks, change_a_card) for _ in range(4)][1:]
    first, last = map(statistics.median, zip(*waits, strict=True))
    yield Figure("Seconds to its first figures under run --watch", first, "at most 3")
    yield Figure("Seconds to its confirmed report under run --watch", last, "at most 6")


def rule(folder: Path) -> Iterator[Figure]:
    """The game is the one that `init` writes. The figure is from one edit."""
    _said(folder, "init", ".", "--new-game", "treasure")
    code = folder / "treasure.py"

    def change_a_rule() -> None:
        text = code.read_text("utf-8")
        code.write_text(
            text.replace("def set_up(self):", "def set_up(self):\n        self.roll()"), "utf-8"
        )

    with _watching(folder) as marks:
        first, last = _until_each(marks, change_a_rule)
    yield Figure(
        "Seconds from saving a rule of one's own game to first figures", first, "at most 15"
    )
    yield Figure("Seconds to its confirmed report, with the bots' new learning", last, "")


def install(folder: Path) -> Iterator[Figure]:
    copy, unbuilt = folder / "copy", shutil.ignore_patterns("_compiled")
    shutil.copytree(PACKAGE, copy / "evenhand", ignore=unbuilt)
    for part in ("sim", "analysis", "reports", "config"):
        shutil.copytree(SHIPPED / part, copy / "evenhand/shipped" / part, dirs_exist_ok=True)
    shutil.copy(SHIPPED / "Snakefile", copy / "evenhand/shipped")
    _said(folder, "init", "mine", "--game", "london")
    seconds = _run(folder / "mine", PYTHONPATH=str(copy), XDG_CACHE_HOME=str(folder / "cache"))
    yield Figure("Seconds to the first report on London, compiling included", seconds, "at most 20")


def report(folder: Path) -> Iterator[Figure]:
    yield Figure("Seconds for the four shipped studies", _run(folder), "at most 150")


def events(folder: Path) -> Iterator[Figure]:
    keys = {"game": "london", "players": 4, "games": LARGE, "keep_events": LARGE}
    seconds = _run(folder := _study(folder / "large", **keys))
    playing = LARGE / CORES / _each_second(our_runner(open_game("london"), STANDARD), "games")
    yield Figure(f"Seconds for {LARGE:,} London games with all events", seconds, "")
    yield Figure("The share of that spent outside play", 1 - playing / seconds, "at most 0.4")
    cookbook, times = (SHIPPED / "docs/cookbook.md").read_text("utf-8"), []
    with connect(folder / "results") as db:
        db.execute(f"SET threads = {CORES}")
        for sql in re.findall(r"(?ms)^```sql\n(.*?)^```", cookbook):
            start = time.perf_counter()
            db.execute(sql).fetchall()
            times.append(time.perf_counter() - start)
    yield Figure("Seconds for the slowest cookbook query on them", max(times), "at most 1")


def random(folder: Path) -> Iterator[Figure]:
    """Our whole run is on two cores, and keeps the events of 2,000 games. Hearts is on one."""
    for name in game_names():
        (sample := our_runner(game := open_game(name), RANDOM)).run_for(0.1)
        games = round(RANDOM_DECISIONS * sample.games / sample.decisions)
        keys = {"players": game.bench_players, "lineups": {"a": [RANDOM]}, "keep_events": 2000}
        seconds = _run(own := _study(folder / name, game=name, games=games, **keys))
        with connect(own / "results") as db:
            ((decisions,),) = db.execute("SELECT sum(decisions) FROM games").fetchall()
        for hearts in open_spiel_runners("hearts"):
            ratio = decisions / seconds / _each_second(hearts, "decisions")
            yield Figure(f"A whole run of random {name}, against hearts", ratio, "at least 1")


def search(_: Path) -> Iterator[Figure]:
    for _hearts in open_spiel_runners("hearts"):  # It says so if OpenSpiel is missing.
        match = against_open_spiel(20)
        yield Figure("Simulations a second of four in a row", match.ours, "")
        yield Figure("The same against OpenSpiel's", match.ours / match.theirs, "at least 0.5")
        yield Figure("The share of those games that ours won", match.win_share, "")


def estimate(folder: Path) -> Iterator[Figure]:
    _said(folder, "init", ".", "--new-game", "treasure")
    for what, more in (("first run", []), ("next, of 50,000 games a cell", ["--games", "50000"])):
        said = _said(folder, "run", "--dry-run", "--cores", CORES, *more, COLUMNS="500")
        parts = re.findall(r"([\d.]+) (s|min|h)\b", said.partition("Time:")[2])
        ratio = sum(float(count) * UNITS[unit] for count, unit in parts) / _run(folder, *more)
        yield Figure(f"--dry-run's time over the true one, a new game's {what}", ratio, "0.5 to 2")


WAITS = {
    one.__name__: one for one in (edit, rule, install, report, events, random, search, estimate)
}


def main() -> None:
    figures = []
    for name in sys.argv[1:]:
        print(f"Timing: {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory(prefix="evenhand-", ignore_cleanup_errors=True) as folder:
            figures += list(WAITS[name](Path(folder)))
    for hearts in open_spiel_runners("hearts"):
        figures.append(
            Figure("Moves a second of OpenSpiel's hearts", _each_second(hearts, "decisions"), "")
        )
    print(json.dumps([figure._asdict() for figure in figures]))


if __name__ == "__main__":
    main()
