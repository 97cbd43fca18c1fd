"""Opens a game by its name or its path. A shipped game is loaded just as a designer's is."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType

import msgspec

from evenhand import builds
from evenhand.engine import (
    HeuristicBot,
    Manifest,
    Row,
    Ruleset,
    Setup,
    State,
    Style,
    Switch,
    Table,
    Value,
    Weight,
    factions,
)
from evenhand.engine.components import Cell
from evenhand.engine.rehearsal import rehearse
from evenhand.engine.state import FACTION
from evenhand.engine.switches import BY_PLAYERS, OTHERWISE, at_table, each_seat
from evenhand.engine.texts import read_texts
from evenhand.errors import InputError, Place, Problems, quoted, unknown, where_it_failed
from evenhand.lab import ARRANGING, SHIPPED, SIM, game_names
from evenhand.loading import importer
from evenhand.loading.sources import Sources
from evenhand.onefile.adapter import PluginGame
from evenhand.onefile.authoring import Game
from evenhand.onefile.declarations import manifest_of
from evenhand.positions.scenario import START, Opening, Stage, stored_start
from evenhand.tables.components import read_table
from evenhand.tables.document import Entry
from evenhand.tables.sheets import Source
from evenhand.tables.text import read_text

# For a game with no bot of its own, whose `standard` looks ahead if it is given weights.
LOOKING_AHEAD = "Learned, unless search clearly beats it. Given weights, it imagines futures."
WEIGHTS = (
    Weight("playouts", 24, "Imagined futures for each action, in a choice of two.", 24, 24),
    Weight("horizon", 0, "Own turns looked ahead; 0 lets the game's scoring decide.", 0, 0),
    Weight("win", 1.0, "A win, in typical winning margins.", 0, 4),
)
STYLES = {"novice": Style("Imagines only a few futures for each action.", {"playouts": 3})}
CARELESS = {"novice": Style("Misjudges each choice.", noise=1.0)}
# Every competitive game has it, unless the game has a switch of its own by that name.
STARTING_SCORE = Switch(
    "starting_score", 0, "Points that a player starts with, as a head start for some seats.",
    low=-1_000_000, high=1_000_000, by_seat=True,
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class LoadedGame(Manifest):
    """A manifest, with the files that it came from."""

    sources: Sources
    build: Path | None
    one_file: Callable[[Setup], Ruleset] | None
    """Makes the ruleset of a game that extends `evenhand.Game`."""

    @property
    def is_one_file(self) -> bool:
        return self.one_file is not None

    @cached_property
    def code(self) -> str:
        """A fingerprint of what the game's own files do."""
        return importer.code_of(self.sources, None if self.one_file else self.build)

    @cached_property
    def data(self) -> set[Path]:
        """The files besides its code and its tables that it may read."""
        return importer.data_of(self.sources, None if self.one_file else self.build)

    @property
    def learned_plans(self) -> bool:
        """Whether `learned` imagines each round before it moves."""
        return self.cooperative and self.bot is not None

    def switch(self, name: object) -> Switch:
        for switch in self.switches:
            if switch.name == name:
                return switch
        raise unknown(f"{self.name} switch", name, [switch.name for switch in self.switches])

    def table(self, name: object) -> Table:
        for table in self.tables:
            if table.name == name:
                return table
        raise unknown(f"{self.name} table", name, [table.name for table in self.tables])

    def check_players(self, players: int) -> None:
        if players not in self.players:
            raise InputError(
                f"{self.title} is not for {players} players. "
                f"Write a number from {self.players[0]} to {self.players[-1]}."
            )

    def checked(self, name: str, value: object) -> Value:
        checked = self.switch(name).check(value)
        for count in checked.get(BY_PLAYERS, ()) if isinstance(checked, dict) else ():
            if count != OTHERWISE:
                self.check_players(int(count))
        return checked

    def resolve_rules(self, given: Mapping[str, object], players: int) -> dict[str, Value]:
        """A value for every switch: the one given, or else the one implied, or else the default."""
        problems = Problems()
        chosen: dict[str, Value] = {}
        for name, value in given.items():
            with problems.at(name):
                checked = str(value) if name == START else self.checked(name, value)
                if (own := at_table(checked, players)) is not None:
                    chosen[name] = own
        problems.raise_any()
        defaults = {switch.name: switch.default for switch in self.switches}
        return {**defaults, **self.implied(defaults | chosen, players), **chosen}

    def _places(self, in_lab: str, *beside: str) -> list[Path]:
        """Where a file of the game's may lie: beside it, in its lab, or in the shipped one."""
        path = self.sources.path
        folder = path if path.is_dir() else path.parent
        places = [folder / name for name in beside if self.name not in game_names()]
        return places + [lab / "config" / in_lab for lab in (self.sources.lab, SHIPPED)]

    @property
    def weights_files(self) -> list[Path]:
        """Training writes the first."""
        return self._places(f"weights/{self.name}.json", f"{self.name}.weights.json")

    @property
    def network_files(self) -> list[Path]:
        """Where a network that comes with the game may lie. Training writes the first."""
        return self._places(f"weights/{self.name}.npz", f"{self.name}.npz")

    def usual_table(self, name: str) -> Path:
        """The table that the game uses unless a study names another."""
        file = f"{name}.csv"
        places = self._places(f"components/{self.name}/{file}", file, f"components/{file}")
        return next(filter(Path.exists, places), places[0])

    def standard_weights(self) -> dict[str, float]:
        """The weights found by self-play, or else their starting values."""
        file = next(filter(Path.exists, self.weights_files), None)
        tuned = _read_weights(file, [weight.name for weight in self.weights]) if file else {}
        return {weight.name: tuned.get(weight.name, weight.default) for weight in self.weights}

    def restore(
        self,
        players: int,
        rules: Mapping[str, Value],
        tables: Mapping[str, Sequence[Mapping[str, Cell]]],
    ) -> Setup:
        """From rules and rows that were checked earlier."""
        rows = {
            name: [
                Row(self.table(name), cells, Place(name, row=n)) for n, cells in enumerate(own, 2)
            ]
            for name, own in tables.items()
        }
        return Setup(players, rules, rows)

    def setup(
        self,
        players: int,
        rules: Mapping[str, object] | None = None,
        tables: Mapping[str, Sequence[Row]] | None = None,
    ) -> Setup:
        """The usual game, but for the switches and tables given."""
        self.check_players(players)
        rows = dict(tables or {})
        for table in self.tables:
            if table.name not in rows:
                rows[table.name] = read_table(table, Source(self.usual_table(table.name))).rows
        return Setup(players, self.resolve_rules(rules or {}, players), rows)

    def ruleset(self, setup: Setup) -> Ruleset:
        """Raises InputError if the rules and components cannot make a playable game."""
        ruleset = self.one_file(setup) if self.one_file else self._unpacked(setup)
        ruleset.teams = list(self.teams.get(setup.players, ()))
        ruleset.lowest_wins = self.lowest_wins
        name = STARTING_SCORE.name
        if any(one is STARTING_SCORE for one in self.switches) and setup.rules.get(name):
            ruleset.starting_scores = setup.by_seat(name)
            ruleset.by_head_start = self.words.cause_named(name)
        names = ruleset.faction_names or [*self.factions.get(setup.players, ())]
        sides = enumerate(self.sides.values(), setup.players)
        ruleset.faction_names, ruleset.sides = names, {x: n for n, own in sides for x in own}
        if names and not self.factions_are_chosen:
            wanted = each_seat(setup.rules[factions.SWITCH], setup.players)
            ruleset.rotation = factions.Rotation(names, wanted)
        read_texts(ruleset, setup)
        if START in setup.rules:
            ruleset.opening = self.opening(ruleset, stored_start(str(setup.rules[START])))
        return ruleset

    def stage(self, ruleset: Ruleset, places: Sequence[str] = ()) -> Stage:
        file = SHIPPED / SIM / self.name / ARRANGING
        own = importer.load(Sources(file)).ARRANGEMENTS if file.is_file() else {}
        return Stage(ruleset, list(self.sources.texts.values()), own, places)

    def opening(self, ruleset: Ruleset, start: Entry) -> Opening:
        places = start.mapping("start", "").get("places")
        names = [one.text("a place") for one in places.entries("places")] if places else []
        return Opening(self.stage(ruleset, names), start)

    def own_bot(
        self, ruleset: Ruleset, weights: Mapping[str, float], noise: float = 0.0
    ) -> HeuristicBot:
        """Where cards have more than bare phrases, it first sees how they turn out."""
        make, texts = self.bot, ruleset.texts
        assert make is not None
        if texts.clauses and not texts.usual:
            rehearse(ruleset, lambda: make(ruleset.start(0), self.standard_weights(), 0.0))
        return make(ruleset.start(0), dict(weights), noise)

    def _unpacked(self, setup: Setup) -> Ruleset:
        ruleset = Ruleset(self.words, setup.players, self.cooperative, self.state)
        ruleset.setup = setup
        try:
            unpack = importer.in_its_folder(self.sources, self.build, self.unpack)
            ruleset.box = unpack(setup, ruleset)
        except InputError:
            raise
        except Exception as error:
            message = f"failed as it unpacked its components.\n{where_it_failed(error)}"
            raise InputError(message, at=self.sources.path) from None
        return ruleset


def _read_weights(file: Path, names: Sequence[str]) -> dict[str, float]:
    """A changed copy of a game may do without some of them, so only a misspelt one is refused."""
    try:
        tuned = msgspec.json.decode(read_text(file).text, type=dict[str, float], strict=False)
    except msgspec.DecodeError as error:
        advice = 'Write names with numbers, as in {"money": 0.5}.'
        raise InputError(f"is not a file of weights ({error}). {advice}", at=file) from None
    missing = [name for name in names if name not in tuned]
    for name in (name for name in tuned if name not in names):
        if difflib.get_close_matches(name.strip().lower(), missing, cutoff=0.8):
            raise InputError(str(unknown("weight", name, missing)), at=file)
    return tuned


def _require_handlers(manifest: Manifest, path: Path) -> None:
    used = (column.vocabulary for table in manifest.tables for column in table.columns)
    for vocabulary in (one for own in filter(None, used) for one in (own, own.triggers) if one):
        if not vocabulary.is_handled:
            raise InputError(
                f"the phrase {quoted(vocabulary.phrases[-1].pattern)} has no handler. Declare it "
                f"before the Dispatch table that has the phrases of {quoted(vocabulary.title)}, "
                "and give it an entry there.",
                at=path,
            )


def _require_use(module: ModuleType, manifest: Manifest, path: Path) -> None:
    """A variant that never names its own class would play the game that it meant to change."""
    classes = (value for value in vars(module).values() if isinstance(value, type))
    own = [
        kind for kind in classes if issubclass(kind, State) and kind.__module__ == module.__name__
    ]
    if own and not set(own) & set(getattr(manifest.state, "__mro__", own)):
        name = own[-1].__name__
        raise InputError(
            f"never plays {name}. End it with GAME = replace(GAME, state={name}).", at=path
        )


def _faction_switch(manifest: Manifest, path: Path) -> Switch:
    names = dict.fromkeys(name for own in manifest.factions.values() for name in own)
    if factions.IN_ROTATION in names or factions.SWITCH in [s.name for s in manifest.switches]:
        raise InputError(
            f"a game with factions is given the switch '{factions.SWITCH}', with the choice "
            f"'{factions.IN_ROTATION}'. Rename your own switch or faction of that name.",
            at=path,
        )
    meaning = "The faction that a seat plays. Seats left in rotation take the others in turn."
    choices = (factions.IN_ROTATION, *names)
    return Switch(factions.SWITCH, choices[0], meaning, choices=choices, by_seat=True)


def _with_factions(game: LoadedGame) -> LoadedGame:
    """Those of a table are named as in its usual file. A study may give another."""
    game.words.notes.setdefault(FACTION, "The seat has this faction.")
    if (name := game.faction_table) and (file := game.usual_table(name)).exists():
        names = [row.key for row in read_table(game.table(name), Source(file)).rows]
        game = replace(game, factions=dict.fromkeys(game.factions, names))
    switches = [] if game.factions_are_chosen else [_faction_switch(game, game.sources.path)]
    return replace(game, switches=[*game.switches, *switches])


def load_game(sources: Sources, build: Path | None) -> LoadedGame:
    is_copied = bool(build and any(build.glob("*._adapter.*")))
    module = importer.load(sources, None if is_copied else build)
    manifest, one_file = getattr(module, "GAME", None), None
    if isinstance(manifest, Manifest):
        _require_handlers(manifest, sources.path)
        _require_use(module, manifest, sources.path)
    elif "evenhand" not in sources.libraries and "evenhand.engine" in sources.libraries:
        raise InputError(
            "has no `GAME = Manifest(...)`, or `GAME = replace(...)` of another game's. Add one, "
            "or if the game is a whole folder, name the folder.",
            at=sources.path,
        )
    else:
        author, adapter = importer.class_in(module, Game, sources.path), PluginGame
        manifest = manifest_of(author, sources.path)
        if is_copied:
            home = author.__module__.partition(".")[2]
            author = getattr(importer.load(sources, build, home), author.__name__)
            adapter = importer.load(sources, build, "_adapter").PluginGame
        one_file = partial(adapter, author, manifest)
    if manifest.bot is None:
        manifest = replace(manifest, weights=WEIGHTS, styles=STYLES, standard=LOOKING_AHEAD)
    declared = {field.name: getattr(manifest, field.name) for field in fields(Manifest)}
    declared["bench_players"] = manifest.bench_players or manifest.players[0]
    if not (manifest.cooperative or STARTING_SCORE.name in [s.name for s in manifest.switches]):
        declared["switches"] = [*manifest.switches, STARTING_SCORE]
    declared["styles"] = {**CARELESS, **manifest.styles}
    game = LoadedGame(**declared, sources=sources, build=build, one_file=one_file)
    return _with_factions(game) if game.factions else game


def is_path(name: str, folder: Path = Path()) -> bool:
    """Whether a study's `game` is a path. A bare word is, if it is a folder and no game's name."""
    is_bare = not name.endswith(".py") and Path(name.replace("\\", "/")).name == name
    return not is_bare or (name not in game_names() and any((folder / name).glob("*.py")))


def open_game(name: str | Path, folder: Path = Path()) -> LoadedGame:
    """A shipped game by its name, or any game by the path of its file or folder from `folder`."""
    if isinstance(name, Path) or is_path(name, folder):
        path = folder / name
    elif name in game_names():
        path = SHIPPED / SIM / name
    elif name in game_names(folder):
        path = folder / SIM / name
    else:
        raise unknown(
            "game",
            name,
            [*game_names(), *game_names(folder), *(file.name for file in folder.glob("*.py"))],
        )
    sources = Sources(path.parent if path.name == "__init__.py" else path)
    return load_game(sources, builds.game_in_use(sources.package))
