"""The code that a study plays: which it is, its fingerprint, and how two versions differ."""

from __future__ import annotations

import ast
import difflib
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from evenhand import builds
from evenhand.errors import Place
from evenhand.games import LoadedGame, is_path, open_game
from evenhand.hashing import file_fingerprint, fingerprint, folder_fingerprint
from evenhand.lab import BOARD, SHIPPED, SIM, game_names, lab_of_study
from evenhand.loading import importer
from evenhand.loading.data_files import CANNOT_READ
from evenhand.loading.sources import Sources
from evenhand.portable import relative
from evenhand.record import GameRecord, Record, Sample, SwitchRecord
from evenhand.study.examples import examples_files, laws_in, read_examples
from evenhand.study.library import library_code
from evenhand.tables.document import Entry


def _versions(sources: Sources) -> list[str]:
    """Those of the installed libraries that the code imports."""
    names = {name.partition(".")[0] for name in sources.libraries} - CANNOT_READ
    return list(filter(None, map(builds.version, sorted(names - sys.stdlib_module_names))))


def game_code(game: LoadedGame) -> str:
    return fingerprint(library_code(), game.code, _versions(game.sources))


def bot_code(file: Path) -> str:
    return fingerprint(importer.code_of(sources := Sources(file)), _versions(sources))


def path_of_game(entry: Entry, folder: Path) -> Path | None:
    return (
        entry.file("the game", folder, or_folder=True)
        if is_path(entry.text("game"), folder)
        else None
    )


def open_named_game(entry: Entry, folder: Path, spoken_for: list[Path]) -> LoadedGame:
    """A name means the game in the study's own lab, unless the study names that by its path too."""
    if path := path_of_game(entry, folder):
        return open_game(path)
    name, lab = entry.text("game"), lab_of_study(folder)
    if name in game_names(lab) and (lab / SIM / name).resolve() not in spoken_for:
        return open_game(Path(relative(lab / SIM / name)))
    with entry.blamed():
        return open_game(name, lab)


def own_part(kind: str, wanted: str, game: LoadedGame, folder: Path) -> Path | None:
    """The designer's folder for the game under `analysis` or `reports`, if it has such a file."""
    labs = (lab for lab in (lab_of_study(folder), game.sources.lab) if lab != SHIPPED.resolve())
    return next((own for lab in labs if any((own := lab / kind / game.name).glob(wanted))), None)


def _can_be_won(sources: Sources) -> bool:
    """Whether its code ever tells `finish` that the team won, or might."""

    def wins(node: ast.AST) -> bool:
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "finish":
            return len(node.args) > 1 or any(isinstance(x, ast.Starred) for x in node.args)
        if isinstance(node, ast.keyword):
            return node.arg in ("won", None)
        return isinstance(node, ast.Attribute) and node.attr == "won"

    texts = (text for text in sources.texts.values() if "finish" in text or "won" in text)
    return any(wins(node) for text in texts for node in ast.walk(ast.parse(text)))


def game_record(game: LoadedGame, folder: Path) -> GameRecord:
    words, report = game.words, own_part("reports", "__init__.py", game, folder)
    boards = own_part("reports", BOARD, game, folder)
    examples = examples_files(game, folder)
    return GameRecord(
        examples={relative(file, folder): file_fingerprint(file) for file in examples},
        laws=[
            replace(law, place=Place(relative(Path(law.place.file), folder), line=law.place.line))
            for law in laws_in(map(read_examples, examples))
        ],
        name=game.name,
        title=game.title,
        code=game_code(game),
        cooperative=game.cooperative,
        file="" if game.sources.is_shipped else relative(game.sources.path, folder),
        report=relative(report, folder) if report else "",
        report_code=folder_fingerprint(report) if report else "",
        board=relative(boards / BOARD, folder) if boards else "",
        board_code=folder_fingerprint(boards) if boards else "",
        caveat=game.caveat,
        house_rules=list(game.house_rules),
        switches={one.name: SwitchRecord(one.meaning, one.origin) for one in game.switches},
        teams={players: list(teams) for players, teams in game.teams.items()},
        factions=list(dict.fromkeys(name for own in game.factions.values() for name in own)),
        sides={side: list(names) for side, names in game.sides.items()},
        faction_table=game.faction_table,
        picks_factions=any(".set_faction(" in text for text in game.sources.texts.values()),
        lowest_wins=game.lowest_wins,
        choosing=words.choosing,
        for_score=game.cooperative and not _can_be_won(game.sources),
        glossary={
            "ledger": words.ledgers,
            "action": words.actions,
            "note": words.notes,
            "ending": words.endings,
        },
        weights=game.standard_weights(),
        weight_meanings={weight.name: weight.meaning for weight in game.weights},
        standard=game.standard,
        own_code=game.code,
        has_own_bot=game.bot is not None,
        costs={things.name: things.cost for things in game.measured},
        rewarded=[things.name for things in game.measured if things.is_reward],
        cost_limits={
            table.name: (column.low, column.high)
            for table in game.tables
            for column in table.columns
            if column.kind == "number" and any(column.name == t.cost for t in game.measured)
        },
    )


def original_of(game: LoadedGame, otherwise: LoadedGame) -> LoadedGame:
    """The rules that the game's own bot was written for."""
    return open_game(game.name) if game.name in game_names() else otherwise


def _by_role(sources: Sources, other: Sources) -> dict[str, str]:
    """Its modules, under names that a copy by another name would share."""
    if sources.entry in other.files or other.entry in sources.files:
        return {name: name for name in sources.files}
    own = sources.entry.removesuffix(".rules") if sources.path.is_dir() else sources.entry
    return {
        name.replace(own, "", 1) if name.startswith(own) else name: name for name in sources.files
    }


def difference(old: Sources, new: Sources) -> Iterator[str]:
    """The lines of a unified diff. A file that only the old game uses is just named."""
    before, after = _by_role(old, new), _by_role(new, old)
    for role, name in after.items():
        had = old.texts[before[role]].splitlines() if role in before else []
        lines = list(difflib.unified_diff(had, new.texts[name].splitlines(), n=2, lineterm=""))
        if lines:
            path = new.files[name].resolve()
            yield (
                "="
                + path.relative_to(new.lab if path.is_relative_to(new.lab) else SHIPPED).as_posix()
            )
            yield from lines[2:]
    yield from (
        f"={old.files[before[role]].name} is not used" for role in before if role not in after
    )


def game_in(record: Record, variant: str, folder: Path) -> LoadedGame:
    """The game that a variant plays. `folder` is the study's."""
    game = record.game_of(variant)
    if game.file:
        return open_game(folder / game.file)
    if game.name not in importer.opened:  # A job asks for it at every batch.
        importer.opened[game.name] = open_game(game.name)
    shipped: LoadedGame = importer.opened[game.name]
    return shipped


def games_in(record: Record, folder: Path) -> Iterator[tuple[LoadedGame, list[Sample]]]:
    """Each game that the study plays, with tables to try it on."""
    firsts = {record.game_of(one.name).code: one.name for one in reversed(record.variants)}
    return ((game_in(record, name, folder), record.samples(name)) for name in firsts.values())
