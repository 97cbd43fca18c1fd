"""Tells Evenhand's files from anyone else's, so that only its own are replaced or deleted."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from evenhand.errors import InputError
from evenhand.hashing import file_fingerprint
from evenhand.results import Contents, Folder, aside

PAGE_MARK = b'<p class="kicker">Evenhand'
REPLAY_MARK = b'<button data-go="start">'
LOG_HEADING = b"Evenhand's log of its last run of Snakemake.\n"
SIGNATURE = b"\n<!-- Evenhand's checksum: "
SEARCHED = 300_000
CLOCK_SLACK = 2  # In seconds, as some disks round times.


def _start(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(SEARCHED)
    except OSError:
        return b""


def is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def is_our_page(path: Path) -> bool:
    return PAGE_MARK in _start(path)


def is_replay(path: Path) -> bool:
    return is_our_page(path) and REPLAY_MARK in _start(path)


def _is_our_log(path: Path) -> bool:
    """One from before logs had a heading names the scratch folder of its run."""
    return (start := _start(path)).startswith(LOG_HEADING) or b".work/run-" in start


def _is_our_contents(path: Path) -> bool:
    try:
        keys = msgspec.json.decode(path.read_bytes(), type=dict[str, object]).keys()
    except (OSError, msgspec.DecodeError):
        return False
    return keys >= {"format", "version", "studies", "database"}


def holds_results(folder: Folder) -> bool:
    return _is_our_contents(folder.contents_file) or bool(folder.record_files())


def digest(path: Path) -> str:
    return file_fingerprint(path) if path.is_file() else ""


def is_as_written(folder: Folder, contents: Contents, page: Path) -> bool:
    """A page from before `results.json` listed them goes by its look, and by its age."""
    if written := contents.pages.get(folder.name_of(page)):
        return written == digest(page)
    listing = folder.contents_file
    if not is_our_page(page) or not page.read_bytes().rstrip().endswith(b"</html>"):
        return False
    return not listing.exists() or page.stat().st_mtime <= listing.stat().st_mtime + CLOCK_SLACK


def has_whole_report(folder: Folder, contents: Contents, study: str) -> bool:
    replays = folder.name_of(folder.examples(study)) + "/"
    pages = [folder.root / name for name in contents.pages if name.startswith(replays)]
    return all(is_as_written(folder, contents, page) for page in [folder.report(study), *pages])


def set_aside(path: Path) -> str:
    """Make way for a file of ours, and say where what stood there has gone."""
    path.rename(kept := aside(path))
    return f"{path.name} was not as Evenhand wrote it. What it held is now in '{kept.name}'."


def _signed(page: bytes) -> bytes:
    return page + SIGNATURE + b"%08x -->\n" % zlib.crc32(page)


def write_signed(page: str, path: Path) -> list[str]:
    """For a page that no run lists, and so ends with its own checksum. Gives warnings."""
    had = path.read_bytes() if path.is_file() else b""
    is_foreign = is_taken(path) and had != _signed(had.rpartition(SIGNATURE)[0])
    warnings = [set_aside(path)] if is_foreign else []
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_signed(page.encode()))
    return warnings


def delete_pages(folder: Folder, contents: Contents, study: str, with_report: bool) -> None:
    """A study's replays, and perhaps its report. Any that someone has changed or added stays."""
    replays = folder.examples(study)
    pages = [page for page in replays.glob("*.html") if re.fullmatch(r"\d+", page.stem)]
    for page in pages + [folder.report(study)] * with_report:
        if is_as_written(folder, contents, page):
            page.unlink()
    if replays.is_dir() and not any(replays.iterdir()):
        replays.rmdir()


def refuse_to_replace(files: Iterable[Path]) -> None:
    if names := ", ".join(map(str, files)):
        raise InputError(
            f"{names}: Evenhand did not make this, and the results would replace it. Nothing was "
            "changed. Give the results a folder of their own, as in --results my_results."
        )


def require_room(folder: Folder, new_studies: Iterable[str]) -> None:
    """Raises InputError if a place that results have never had holds someone else's file."""
    place = folder.root.resolve()
    if sign := re.search(r"[\\?]", "/".join(place.parts[1:])):
        raise InputError(
            f"has '{sign[0]}' in its path, at which DuckDB would split it. Rename that folder, or "
            "choose another with --results.",
            at=place,
        )
    homes = (folder.scratch, folder.logs(""), folder.findings("").parent, folder.index.parent)
    contents = folder.contents()
    pages = [folder.report(study) for study in new_studies if study not in contents.studies]
    if not (folder.record_files() or contents.pages or is_our_page(folder.index)):
        pages.append(folder.index)
    in_the_way = [
        path for path in (*homes, folder.versions) if is_taken(path) and not path.is_dir()
    ]
    in_the_way += filter(is_taken, pages)
    if not holds_results(folder):
        in_the_way += filter(is_taken, (folder.contents_file, folder.database))
        in_the_way += [log for log in [folder.log_file] if is_taken(log) and not _is_our_log(log)]
    refuse_to_replace(in_the_way)


def make_way(folder: Folder) -> list[str]:
    """Set aside whatever has come to stand in the place of the folder's own files."""
    notes = (
        (folder.contents_file, _is_our_contents),
        (folder.log_file, _is_our_log),
        (folder.database, lambda path: b"DUCK" in _start(path)[:12]),
    )
    return [set_aside(path) for path, is_ours in notes if _start(path) and not is_ours(path)]
