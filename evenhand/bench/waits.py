"""Times what a designer waits for, by giving the commands that they would, in a new folder."""

from __future__ import annotations

import re
import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from evenhand.bench.installation import CORES, Figure, Installation, with_study
from evenhand.bots.roster import RANDOM, STANDARD
from evenhand.database.connection import connect
from evenhand.errors import RunError
from evenhand.lab import game_names
from evenhand.pages.refreshing import UNCONFIRMED

PAUSED = "Watching"
SECONDS_TO_THINK = 2
LARGE = 100_000
RANDOM_DECISIONS = 150_000_000
UNITS = {"s": 1, "min": 60, "h": 3600}
HEARTS = ("hearts", RANDOM)


def _after_a_save(lines: Iterator[str], save: Callable[[], None]) -> tuple[float, float]:
    """The seconds to the first figures, and to the report. They are one if there are none."""
    marks = (line for line in lines if line.startswith((PAUSED, UNCONFIRMED)))
    time.sleep(SECONDS_TO_THINK)
    save()
    start, is_over = time.perf_counter(), next(marks).startswith(PAUSED)
    first = time.perf_counter() - start
    if not is_over:
        next(marks)
    return first, time.perf_counter() - start


def _skip_a_run(lines: Iterator[str]) -> None:
    next(line for line in lines if line.startswith(PAUSED))


def edit(lab: Installation, folder: Path) -> Iterator[Figure]:
    """Each figure is the median of three edits."""
    lab.evenhand(folder, "init", ".", "--game", "london")
    cards, money = folder / "components/city_cards.csv", iter(range(6, 20))

    def change_a_card() -> None:
        text = re.sub(r"(Vintners,.*gain) \d+", rf"\1 {next(money)}", cards.read_text("utf-8"))
        cards.write_text(text, "utf-8")

    change_a_card()
    with lab.watching(folder, "--games", 2000) as lines:
        _skip_a_run(lines)
        waits = [_after_a_save(lines, change_a_card) for _ in range(3)]
    first, last = map(statistics.median, zip(*waits, strict=True))
    yield Figure("Seconds from saving a London card to first figures, with 2,000 games", first)
    yield Figure("Seconds to its confirmed report", last)


def rule(lab: Installation, folder: Path) -> Iterator[Figure]:
    """The game is the one that `init` writes. The figure is from one edit."""
    lab.evenhand(folder, "init", ".", "--new-game", "treasure")
    code = folder / "treasure.py"

    def change_a_rule() -> None:
        text = code.read_text("utf-8")
        code.write_text(
            text.replace("def set_up(self):", "def set_up(self):\n        self.roll()"), "utf-8"
        )

    with lab.watching(folder) as lines:
        _skip_a_run(lines)
        first, last = _after_a_save(lines, change_a_rule)
    yield Figure("Seconds from saving a rule of one's own game to first figures", first)
    yield Figure("Seconds to its confirmed report, with the bots' new learning", last)


def install(lab: Installation, folder: Path) -> Iterator[Figure]:
    package, shipped = map(Path, lab.value_of("evenhand.lab", "[PACKAGE, SHIPPED]"))
    copy, unbuilt = folder / "copy", shutil.ignore_patterns("_compiled")
    shutil.copytree(package, copy / "evenhand", ignore=unbuilt)
    for part in ("sim", "analysis", "reports", "config"):
        shutil.copytree(shipped / part, copy / "evenhand/shipped" / part, dirs_exist_ok=True)
    shutil.copy(shipped / "Snakefile", copy / "evenhand/shipped")
    lab.evenhand(folder, "init", "mine", "--game", "london")
    run = lab.run(folder / "mine", PYTHONPATH=str(copy), XDG_CACHE_HOME=str(folder / "cache"))
    yield Figure("Seconds to the first report on London, compiling included", run.seconds)


def report(lab: Installation, folder: Path) -> Iterator[Figure]:
    yield Figure("Seconds for the four shipped studies", lab.run(folder).seconds)


def _with_bare_study(lab: Installation, folder: Path, **keys: object) -> Path:
    """It plays its own games, and no more for a card sheet or next steps."""
    with_study(folder, impact=False, robustness=False, next_steps=False, **keys)
    try:
        lab.evenhand(folder, "check")
    except RunError:  # That installation has no search for next steps to turn off.
        with_study(folder, impact=False, robustness=False, **keys)
    return folder


def events(lab: Installation, folder: Path) -> Iterator[Figure]:
    _with_bare_study(lab, folder, game="london", players=4, games=LARGE, keep_events=LARGE)
    run = lab.run(folder)
    playing = LARGE / CORES / lab.rate(folder, "london")["london", STANDARD]["games_per_second"]
    yield Figure(f"Seconds for {LARGE:,} London games with all events", run.seconds)
    yield Figure("The share of that spent outside play", 1 - playing / run.seconds)
    yield Figure("Megabytes of memory for them", run.megabytes)
    cookbook, times = Path(lab.value_of("evenhand.lab", "SHIPPED"), "docs/cookbook.md"), []
    with connect(folder / "results") as db:
        db.execute(f"SET threads = {CORES}")
        for sql in re.findall(r"(?ms)^```sql\n(.*?)^```", cookbook.read_text("utf-8")):
            start = time.perf_counter()
            db.execute(sql).fetchall()
            times.append(time.perf_counter() - start)
    yield Figure("Seconds for the slowest cookbook query on them", max(times))


def random(lab: Installation, folder: Path) -> Iterator[Figure]:
    """Both are on one core. Ours is a whole run, which keeps the events of 2,000 games."""
    for name in game_names():
        if HEARTS not in (rates := lab.rate(folder, name)):
            raise RunError("This needs OpenSpiel. Install it with: pip install '.[bench]'")
        own = rates[name, RANDOM]
        games = round(RANDOM_DECISIONS * own["games_per_second"] / own["decisions_per_second"])
        keys = {"players": own["players"], "lineups": {"a": [RANDOM]}, "keep_events": 2000}
        home = _with_bare_study(lab, folder / name, game=name, games=games, **keys)
        seconds = lab.run(home, cores=1).seconds
        with connect(home / "results") as db:
            ((decisions,),) = db.execute("SELECT sum(decisions) FROM games").fetchall()
        ratio = decisions / seconds / rates[HEARTS]["decisions_per_second"]
        yield Figure(f"A whole run of random {name} on one core, against hearts", ratio)
    yield Figure("Moves a second of OpenSpiel's hearts", rates[HEARTS]["decisions_per_second"])


def search(lab: Installation, _: Path) -> Iterator[Figure]:
    sample = lab.value_of("evenhand.bench.open_spiel", "FOUR_IN_A_ROW")
    lab.compile(sample)
    ours, theirs, wins = lab.value_of("evenhand.bench.open_spiel", "against_open_spiel(20)")
    yield Figure("Simulations a second of four in a row", ours)
    yield Figure("The same against OpenSpiel's", ours / theirs)
    yield Figure("The share of those games that ours won", wins)


def estimate(lab: Installation, folder: Path) -> Iterator[Figure]:
    lab.evenhand(folder, "init", ".", "--new-game", "treasure")
    for what, more in (("first run", []), ("next, of 50,000 games a cell", ["--games", "50000"])):
        said = lab.run(folder, "--dry-run", *more, COLUMNS="500").said
        parts = re.findall(r"([\d.]+) (s|min|h)\b", said.partition("Time:")[2])
        foretold = sum(float(count) * UNITS[unit] for count, unit in parts)
        ratio = foretold / lab.run(folder, *more).seconds
        yield Figure(f"--dry-run's time over the true one, a new game's {what}", ratio)
