"""Finds a sheet's row of headings, and which of its columns is which."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from evenhand.engine.cells import Merged, slug
from evenhand.engine.components import Column, heading
from evenhand.errors import InputError, Place, Problems, quoted, suggestion, unknown
from evenhand.tables.ditto import repeat_dittos
from evenhand.tables.sheets import HEADER_SEARCH_ROWS, Sheet, Source, tidy
from evenhand.tables.sums import added_up

MOST_LISTED = 8
LETTERS = re.compile(r"(?:[Cc]olumn )?([A-Z]{1,2})")


@dataclass(frozen=True)
class Synonyms:
    """Other headings that may mean a column, likeliest first. They count if its cells `fit`."""

    words: Sequence[str]
    fit: Callable[[list[str]], bool] = lambda cells: True


def word_of(text: str) -> str:
    return slug(text) or text.strip()


def _run_together(word: str) -> str:
    """`startPlayer` is `start player`."""
    return word.replace("_", "")


def listing(things: Iterable[object]) -> str:
    *first, last = words = list(map(str, things))
    if len(words) > MOST_LISTED:
        first, last = words[: MOST_LISTED - 1], f"{len(words) - MOST_LISTED + 1:,} more"
    return f"{', '.join(first)} and {last}" if first else last


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def headings_among(
    cells: list[str], columns: Collection[str], synonyms: Mapping[str, Synonyms], source: Source
) -> float:
    """How many of the columns a row names. A synonym counts for less than a column's own name."""
    words = {word_of(cell) for cell in cells if cell and not isinstance(cell, Merged)}
    meant = set(map(heading, words))
    parts = (part for pair in source.columns.items() for x in pair for part in (x, *x.split("+")))
    stated, joined = set(map(word_of, parts)) & words, set(map(_run_together, words))
    named = {name for name in columns if heading(name) in meant}
    hinted = [
        name
        for name, other in synonyms.items()
        if name not in named and not joined.isdisjoint(map(_run_together, other.words))
    ]
    return len(named) + len(stated - named) + len(hinted) / 2


class HeadedSheet:
    """A sheet's rows under their headings. `places` gives the columns found so far."""

    def __init__(
        self, sheet: Sheet, source: Source, fit: Callable[[list[str]], float], needs: str
    ) -> None:
        self.source = source
        self.sheet = f", sheet {quoted(sheet.name)}" * bool(sheet.name)
        self.file = Place(str(source.path), sheet=sheet.name)
        self.remarks = list(sheet.remarks)
        filled = {n: line for n, line in enumerate(sheet.grid, 1) if "".join(line).strip()}
        if not filled:
            raise InputError(f"is empty. {needs}", at=self.file)
        self.top = max(list(filled)[:HEADER_SEARCH_ROWS], key=lambda n: fit(filled[n]))
        if not fit(filled[self.top]):
            raise InputError(
                f"has no row of headings. {needs} {' '.join(self.remarks)}".strip()
                + " If its headings are other words, give them under 'columns:' in the study.",
                at=self.file,
            )
        self.header = ["" if isinstance(c, Merged) else tidy(c) for c in filled[self.top]]
        self.above = [n for n in filled if n < self.top]
        self.lines = {n: line for n, line in filled.items() if n > self.top}
        self.places: dict[str, int] = {}
        self.stated: set[str] = set()
        self.summed: dict[int, int] = {}
        """The columns that are parts of the score, each with its sign."""
        self.is_export = sheet.is_export

    def tidy_lines(self, is_meant: Callable[[str, str], bool] = lambda *_: False) -> None:
        """Leaves out repeated headings, makes short rows as wide as they, and reads ditto marks.

        `is_meant` says whether such a mark, under a heading, is a value of its own.
        """
        header = [cell.casefold() for cell in self.header if cell]
        lines = ((number, list(map(tidy, line))) for number, line in self.lines.items())
        self.lines = {
            number: line + [""] * (len(self.header) - len(line))
            for number, line in lines
            if (own := [c.casefold() for c in line if c and not isinstance(c, Merged)])
            and own != header
        }
        self.remarks += repeat_dittos(self.header, self.lines, is_meant)

    def place(self, row: int) -> Place:
        return replace(self.file, row=row)

    def cells(self, index: int) -> list[str]:
        return [line[index] for line in self.lines.values()]

    def cell(self, line: list[str], column: str) -> str:
        return line[self.places[column]] if column in self.places else ""

    def spare(self) -> list[int]:
        """The columns that nothing has claimed."""
        claimed = {*self.summed, *self.places.values()}
        return [n for n in range(len(self.header)) if n not in claimed]

    def _headed(self, text: str) -> list[int]:
        exact = [n for n, cell in enumerate(self.header) if cell.casefold() == text.casefold()]
        return exact or [n for n, cell in enumerate(self.header) if word_of(cell) == word_of(text)]

    def label(self, index: int) -> str:
        """What `columns:` would call the column."""
        return self.header[index] if any(self.header[index : index + 1]) else _letters(index)

    def located(self, text: str) -> list[int]:
        """By its heading, or else by its letter in a spreadsheet."""
        if (found := self._headed(text.strip())) or not (match := LETTERS.fullmatch(text.strip())):
            return found
        width = max(map(len, [self.header, *self.lines.values()]))
        found = [index for index in range(width) if _letters(index) == match[1]]
        for line in [self.header, *self.lines.values()] if found else []:
            line += [""] * (found[0] + 1 - len(line))
        return found

    def _stated(self, text: str) -> list[int]:
        """A sum becomes a column of its own, after the others."""
        if found := self.located(text):
            return found
        first, *rest = re.split(r"(\+| - )", text)
        terms = []
        for sign, part in zip(["+", *rest[::2]], [first, *rest[1::2]], strict=True):
            if not (found := self.located(part)):
                hint = suggestion(part.strip(), filter(None, self.header))
                raise InputError(f"row {self.top} has no heading {quoted(part.strip())}. {hint}")
            terms.append((1 if sign == "+" else -1, found[0]))
        self.summed |= {index: sign for sign, index in terms}
        for row, line in self.lines.items():
            with Problems.labelled(f"row {row}"):
                line.insert(len(self.header), added_up([(sign, line[n]) for sign, n in terms]))
        self.header.append(text)
        return [len(self.header) - 1]

    def claim(self, name: str, indexes: Sequence[int], problems: Problems) -> None:
        """Of several columns with an equal claim, either will do if they agree."""
        if len({tuple(self.cells(index)) for index in indexes}) > 1:
            rivals = listing(f"{_letters(n)} ({quoted(self.header[n])})" for n in indexes)
            problems.add(
                self.place(self.top),
                f"the columns {rivals} both mean '{name}', and differ. Rename one of them.",
            )
        if indexes:
            self.places[name] = indexes[0]

    def claim_stated(self, names: Collection[str], problems: Problems) -> None:
        """The study's `columns:`, which may be written either way round."""
        known = {heading(name): name for name in names} | {name: name for name in names}
        # Sums come last, so that no letter leads to a column that one has made.
        for left, right in sorted(self.source.columns.items(), key=lambda pair: "+" in pair[1]):
            as_written = heading(left) in known and (not right or self._headed(right))
            column, text = (left, right)
            if not as_written and heading(right) in known and self._headed(left):
                column, text = right, left
            with problems.at(self.file), Problems.labelled("under 'columns:'"):
                if (name := known.get(slug(column)) or known.get(heading(column))) is None:
                    raise unknown("column", column, names)
                self.claim(name, self._stated(text) if text else [], problems)
                self.stated.add(name)

    def claim_named(self, names: Sequence[str], problems: Problems) -> None:
        """A heading that is a column's very name comes before one that only means the same."""
        for spelling in (str.casefold, slug, heading):
            for name in (n for n in names if n not in self.places and n not in self.stated):
                alike = [n for n in self.spare() if spelling(self.header[n]) == spelling(name)]
                self.claim(name, alike, problems)

    def candidates(self, other: Synonyms, among: Iterable[int]) -> Iterator[int]:
        words = {index: _run_together(word_of(self.header[index])) for index in among}
        return (n for word in map(_run_together, other.words) for n in words if words[n] == word)

    def claim_synonym(self, name: str, other: Synonyms, among: Iterable[int]) -> bool:
        if name not in self.places and name not in self.stated:
            found = self.candidates(other, among)
            # An export has columns that the designer never used, which it leaves empty or 0.
            for index in sorted(found, key=lambda n: set(self.cells(n)) <= {"", "0"}):
                if other.fit([cell for cell in self.cells(index) if cell]):
                    self.places[name] = index
                    if word_of(self.header[index]) != name and not self.is_export:
                        self.remarks.append(f"Read {quoted(self.header[index])} as {name}.")
                    return True
        return False

    def lookalike(self, column: Column, cutoff: float) -> str:
        """The spare heading that most resembles a missing column's name, if any does."""
        strangers = {heading(self.header[n]): self.header[n] for n in self.spare()}
        near = difflib.get_close_matches(heading(column.name), strangers, 1, cutoff)
        return strangers[near[0]] if near else ""

    def how_to_state(self, name: str, text: str) -> str:
        plain = text if re.fullmatch(r"\w[\w +]*", text) else repr(text)
        return f"{{file: {self.source.path.name}, columns: {{{name}: {plain}}}}}"

    def is_too_wide(self, row: int, problems: Problems) -> bool:
        if too_wide := any(self.lines[row][len(self.header) :]):
            problems.add(
                self.place(row),
                "has more cells than there are headings. "
                "Put quotation marks around a cell that holds a comma or semicolon, or give "
                f"column {_letters(len(self.header))} a heading.",
            )
        return too_wide

    def summary(self, counts: str) -> str:
        """What was read, to follow the file's name."""
        passed = [
            quoted(self.header[n]) if self.header[n] else _letters(n)
            for n in self.spare()
            if not self.is_export
            and (self.header[n] or any(c and not isinstance(c, Merged) for c in self.cells(n)))
        ]
        said = (
            [f"Passed over the column{'s' * (len(passed) > 1)} {listing(passed)}."]
            if passed
            else []
        )
        if self.above:
            said.append(f"Passed over {rows_named(self.above)}, above the headings.")
        return " ".join([f"{self.sheet}: {counts}.", *said, *self.remarks])


def rows_named(rows: Collection[object]) -> str:
    return f"row{'s' * (len(rows) > 1)} {listing(rows)}"
