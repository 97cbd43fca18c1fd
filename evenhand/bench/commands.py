"""Times each command on a study of the usual size, and on two that are ten times as large."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from evenhand.bench.installation import CORES, Figure, Installation, Timed, with_study
from evenhand.errors import RunError

GAME, SWITCH, FIRST_VALUE = "wards", "neutral_pawns", 4
SIZES = {"usual": (1000, 2), "10 x games": (10_000, 2), "10 x variants": (1000, 20)}
SEATS = "SELECT game_id, seat, win AS value FROM seats"
IN_PYTHON = "import evenhand; evenhand.connect().sql('FROM seats JOIN games USING (game_id)').pl()"


def _commands(lab: Installation, folder: Path) -> Iterator[tuple[str, Callable[[], Timed]]]:
    """Each finds the folder as those before have left it."""

    def said(*arguments: object) -> Callable[[], Timed]:
        return partial(lab.evenhand, folder, *arguments)

    def with_a_change(**keys: object) -> Timed:
        with_study(folder, **json.loads((folder / "study.yaml").read_bytes()) | keys)
        return lab.run(folder)

    snakefile = Path(lab.value_of("evenhand.lab", "SHIPPED"), "Snakefile")
    snakemake = partial(lab.timed, folder, "-m", "snakemake", "-s", snakefile, "--cores", CORES)
    yield "check", said("check")
    yield "run --dry-run", said("run", "--dry-run")
    yield "run", partial(lab.run, folder)
    yield "run, with nothing to do", partial(lab.run, folder)
    yield "run, with a new title", partial(with_a_change, title="Another")
    yield "snakemake -n", partial(snakemake, "-n")
    yield "snakemake --forcerun report", partial(snakemake, "--forcerun", "report")
    yield "sql, a sum over events", said("sql", "SELECT kind, sum(amount) FROM events GROUP BY ALL")
    yield "sql --output, seats as CSV", said("sql", "FROM seats", "--output", "seats.csv")
    yield "sql --chart", said("sql", SEATS, "--chart", "seats.png")
    yield "Python, seats into Polars", partial(lab.timed, folder, "-c", IN_PYTHON)
    game = said("sql", "SELECT max(game_id) FROM games", "--format", "csv")().said.split()[-1]
    yield "replay", said("replay", game)
    yield "replay --html", said("replay", game, "--html")
    yield "versions", said("versions")
    yield "clean", said("clean")
    yield "drop", said("drop", "study")


def commands(lab: Installation, folder: Path) -> Iterator[Figure]:
    for size, (games, variants) in SIZES.items():
        sweep = {SWITCH: list(range(FIRST_VALUE, FIRST_VALUE + variants))}
        home = with_study(folder / size, game=GAME, players=5, games=games, sweep=sweep)
        for name, command in _commands(lab, home):
            with suppress(RunError):  # Another release may lack it. It then has no figure.
                timed = command()
                yield Figure(f"Seconds for {name} ({size})", timed.seconds)
                if name == "run":
                    yield Figure(f"Megabytes of memory for it ({size})", timed.megabytes)
