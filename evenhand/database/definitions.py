"""Views and metrics, as SQL files define them. docs/metrics.md gives the format."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from evenhand.errors import InputError, Place, quoted, unknown
from evenhand.lab import SHIPPED, views_first
from evenhand.record import Record

HERE = Path(__file__).parent
OPENING = re.compile(r"--\s*(view|metric)\s*:\s*(.*?)\s*")
SETTING = re.compile(r"--\s*([a-z]+(?: [A-Za-z_]\w*)?)\s*:\s*(.*?)\s*")
OWN_SECTION = "Your own measures"
SHARE = "share"
FAIR_SHARE, EQUAL_SHARE, RUNAWAY_SHARE = SHARES = ("fair share", "equal share", "runaway share")
CHOICES = {
    "per": ("game", "logged game", "logged seat"),
    "pool": ("players", "lineups"),
    "only": ("competitive", "cooperative", "mixed lineups", "equal lineups"),
    "also": ("quantiles", "p99", "gap", "extremes", "headline"),
}
DERIVED = ("quantiles", "p99", "gap")
METRIC_SETTINGS = (
    "meaning", "section", "unit", "step", "reference", "matters", "compare", "deals", *CHOICES
)  # fmt: skip
# A designer's file may use these names of ours, and those of this file.
OPTIONAL, COURSE = ("turn_order", "order_win_share", "out_of_order", "team_win_share"), "course.sql"
COMPARISON = re.compile(r"baseline|players|switch \w+|subject .+")


@dataclass(frozen=True)
class View:
    name: str
    place: Place
    sql: str
    meaning: str
    columns: dict[str, str]


@dataclass(frozen=True)
class Metric:
    """A query that gives `game_id` and `value`, and perhaps `subject` and `step`."""

    name: str
    place: Place
    sql: str
    meaning: str
    section: str = ""
    """The report draws the metric under this heading. Without one, a game's own section may."""
    unit: str = ""
    step: str = "round"
    reference: float | str | None = None
    matters: float | None = None
    compare: tuple[str, ...] = ()
    deals: int | None = None
    per: str = ""
    pool: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    is_own: bool = False

    def without(self, *extras: str) -> Metric:
        return replace(self, also=tuple(extra for extra in self.also if extra not in extras))


@dataclass
class Definitions:
    views: list[View] = field(default_factory=list)
    metrics: list[Metric] = field(default_factory=list)
    ours: list[View | Metric] = field(default_factory=list)
    """Those that come with Evenhand, once they have all been read."""

    def _give_way(self, name: str) -> None:
        """Ours of that name goes, with those of ours that read it."""
        optional = [x for x in self.ours if x.name in OPTIONAL or x.place.file == COURSE]
        spare = [one for one in optional if re.search(rf"\b{name}\b", f"{one.name} {one.sql}")]
        spare *= any(one.name == name for one in optional)
        self.views = [view for view in self.views if view not in spare]
        self.metrics = [metric for metric in self.metrics if metric not in spare]

    def amend(self, file: str) -> None:
        """Read one of `extras`. Its metrics take the place of those by their names."""
        extra = Definitions()
        extra.read((HERE / "extras" / file).read_text("utf-8"), f"extras/{file}")
        new = {metric.name: metric for metric in extra.metrics}
        self.metrics = [*(new.pop(old.name, old) for old in self.metrics), *new.values()]
        self.views += extra.views

    def read(self, text: str, file: str) -> None:
        for kind, name, place, settings, sql in _blocks(text, file):
            if not re.fullmatch(r"[a-z_][a-z0-9_]*", name):
                raise InputError(f"write {quoted(name)} in small letters, digits and _.", at=place)
            self._give_way(name)
            others: list[View] | list[Metric] = self.views if kind == "view" else self.metrics
            if any(other.name == name for other in others):
                raise InputError(f"there is a {kind} '{name}' already. Rename this one.", at=place)
            if not sql:
                raise InputError(f"the {kind} '{name}' has no query. Add a SELECT.", at=place)
            meaning = settings.get("meaning") or name.replace("_", " ").capitalize()
            if kind == "view":
                columns = {k.split()[1]: v for k, v in settings.items() if k.startswith("column ")}
                self.views.append(View(name, place, sql, meaning, columns))
            else:
                self.metrics.append(_metric(name, place, sql, meaning, settings))


def _blocks(text: str, file: str) -> Iterator[tuple[str, str, Place, dict[str, str], str]]:
    lines = text.splitlines()
    starts = [(n, match) for n, line in enumerate(lines) if (match := OPENING.fullmatch(line))]
    ends = [n for n, _ in starts] + [len(lines)]
    for number, line in enumerate(lines[: ends[0]], 1):
        if line.strip() and not line.lstrip().startswith("--"):
            raise InputError(
                "put '-- view: NAME' or '-- metric: NAME' above this query.",
                at=Place(file, line=number),
            )
    for (start, opening), end in zip(starts, ends[1:], strict=True):
        settings: dict[str, str] = {}
        body = lines[start + 1 : end]
        while body and body[0].startswith("--"):
            if setting := SETTING.fullmatch(body[0]):
                settings[setting[1]] = setting[2]
            elif settings and body[0].startswith("--   "):
                settings[next(reversed(settings))] += f" {body[0][2:].strip()}"
            body = body[1:]
        while body and (not body[-1].strip() or body[-1].startswith("--")):
            body = body[:-1]
        sql = "\n".join(body).strip().removesuffix(";")
        yield opening[1], opening[2], Place(file, line=start + 1), settings, sql


def _metric(name: str, place: Place, sql: str, meaning: str, settings: dict[str, str]) -> Metric:
    def listed(key: str) -> tuple[str, ...]:
        words = tuple(word.strip() for word in settings.get(key, "").split(",") if word.strip())
        for word in words:
            if key in CHOICES and word not in CHOICES[key]:
                raise InputError(f"{key}: {unknown('choice', word, CHOICES[key])}", at=place)
            if key == "compare" and not COMPARISON.fullmatch(word):
                raise InputError(
                    f"cannot compare by {quoted(word)}. "
                    "Write baseline, players, 'switch NAME' or 'subject NAME'.",
                    at=place,
                )
        return words

    for key in settings:
        if key not in METRIC_SETTINGS:
            raise InputError(f"{unknown('setting', key, METRIC_SETTINGS)}", at=place)
    if re.fullmatch(r"0+|-\d+", settings.get("deals", "")):
        raise InputError("'deals' must be 1 or more. Leave it out to use them all.", at=place)
    reference, matters = settings.get("reference"), settings.get("matters")
    is_share = settings.get("unit", "").startswith(SHARE)
    if matters and not re.fullmatch(
        r"0?\.0*[1-9]\d*" + r"|[1-9]\d*\.?\d*" * (not is_share), matters
    ):
        wanted = "a share, such as 0.05 for 5 points" if is_share else "a number above 0"
        raise InputError(f"'matters' must be {wanted}.", at=place)
    try:
        return Metric(
            name,
            place,
            sql,
            meaning,
            section=settings.get("section", ""),
            unit=settings.get("unit", ""),
            step=settings.get("step", "round"),
            reference=reference if reference in (None, *SHARES) else float(str(reference)),
            matters=float(matters) if matters else None,
            compare=listed("compare"),
            deals=int(settings["deals"]) if "deals" in settings else None,
            per=next(iter(listed("per")), ""),
            pool=listed("pool"),
            only=listed("only"),
            also=listed("also"),
        )
    except ValueError:
        raise InputError(
            f"'deals' must be a whole number, and 'reference' a number or '{FAIR_SHARE}'.", at=place
        ) from None


def definitions_for(record: Record) -> Definitions:
    """Those for any game, then the game's own, and then the designer's.

    A file in the designer's lab takes the place of the shipped one of its name.
    """
    found = Definitions()
    own = dict(record.sql)
    for root, folder in ((HERE, HERE), (SHIPPED, SHIPPED / "analysis" / record.game.name)):
        for path in sorted(folder.glob("*.sql"), key=views_first):
            file = path.relative_to(root).as_posix()
            found.read(
                own.pop(file) if root != HERE and file in own else path.read_text("utf-8"), file
            )
    games = record.all_games
    if any(game.teams or game.factions or game.lowest_wins for game in games):
        found.amend("roles.sql")
    if any(game.teams for game in games):
        found.amend("teams.sql")
        found.metrics = [metric for metric in found.metrics if metric.name != "outcome_explained"]
    if any(game.factions or game.picks_factions for game in games):
        found.amend("factions.sql")
    if record.game.for_score:
        found.metrics = [metric for metric in found.metrics if "loss_rate" not in metric.name]
    found.ours = [*found.views, *found.metrics]
    for file, text in own.items():
        found.read(text, file)
    found.metrics = [
        metric
        if metric in found.ours
        else replace(metric, section=metric.section or OWN_SECTION, is_own=True)
        for metric in found.metrics
    ]
    return found


def idle_comparisons(record: Record) -> Iterator[str]:
    """These are no errors, since one SQL file may serve several games."""
    switches = record.game.switches
    for metric in definitions_for(record).metrics:
        for kind, _, name in (way.partition(" ") for way in metric.compare):
            if kind == "switch" and name not in switches:
                yield f"{metric.place}: nothing is compared: {unknown('switch', name, switches)}"
