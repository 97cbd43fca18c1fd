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
from pathlib import Path
from typing import NamedTuple

from evenhand.bench.engine import Runner, open_spiel_runners, our_runner
from evenhand.bench.open_spiel import against_open_spiel
from evenhand.bots.roster import RANDOM, STANDARD
from evenhand.database.connection import connect
from evenhand.errors import RunError
from evenhand.games import open_game
from evenhand.lab import PACKAGE, SHIPPED, game_names

COMMAND = (sys.executable, "-P", "-m", "evenhand")
CORES = 2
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
    command = [*COMMAND, "run", "--watch", "--games", "2000", "--cores", str(CORES)]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as watcher:
        try:
            pauses = (line for line in watcher.stderr or () if line.startswith("Watching"))
            next(pauses)
            times = [after_an_edit(lambda: next(pauses)) for _ in range(4)][1:]
        finally:
            watcher.send_signal(signal.SIGTERM)
    yield Figure("The same under run --watch", statistics.median(times), "at most 3")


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


WAITS = {one.__name__: one for one in (edit, install, report, events, random, search, estimate)}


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
