import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine.components import COUNT, NAME, Column, Table
from evenhand.errors import InputError
from evenhand.tables.components import read_table
from evenhand.tables.sheets import Source
from evenhand.tables.workbooks import workbook_of
from sim.london.words import EFFECTS

CARDS = Table("cards", "", (
    NAME, COUNT,
    Column("colour", "choice", "", choices=("brown", "grey")),
    Column("cost", "number", "", default=0, low=-9),
    Column("flips", "flag", "", default=False),
    Column("effect", "effects", "", default="", vocabulary=EFFECTS),
))  # fmt: skip
HEAD = ["name", "count", "colour", "cost", "flips", "effect"]
ROWS = [
    ['Café "Noir", Ltd', 2, "brown", 3, True, "gain 2 money; lose 1 poverty"],
    ["=1+1", 1, "grey", 0, False, ""],
]
EXPECTED = [dict(zip(HEAD, row, strict=True), source="designer") for row in ROWS]


def text_of(rows=(HEAD, *ROWS), **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def repacked(data, old, new):
    source, buffer = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    assert any(old in source.read(name) for name in source.namelist())
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return buffer.getvalue()


def workbook(merge=None, **cells):
    book = openpyxl.load_workbook(io.BytesIO(workbook_of({"Deck": [HEAD, *ROWS]})))
    for place, value in cells.items():
        book.active[place] = value
    if merge:
        book.active.merge_cells(merge)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def cells(content, sheet=None):
        (file := tmp_path / "my cärds").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return [row.cells for row in read_table(CARDS, Source(file, sheet)).rows]

    return cells


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_encoding_separator_and_line_ending(read, encoding, delimiter, ending):
    assert read(text_of(delimiter=delimiter, lineterminator=ending).encode(encoding)) == EXPECTED


@pytest.mark.parametrize("save", [text_of, lambda rows: workbook_of({"Sheet1": rows})])
@pytest.mark.parametrize(
    "rows",
    [
        [["My cards, v2"], [], HEAD, ROWS[0], [""] * 6, HEAD, ROWS[1], []],
        [["", *row, "", ""] for row in (HEAD, *ROWS)],
        [row[::-1] for row in (HEAD, *ROWS)],
        [[" NAME ", "Qty", "Color", "Cost (£)", "Flips?", "Effect"], *ROWS],
        [["name", "Copies", *HEAD[2:], "Art"], *([*row, "a.png"] for row in ROWS)],
    ],
)
def test_any_layout(read, save, rows):
    assert read(save(rows)) == EXPECTED


@pytest.mark.parametrize(
    ("column", "value", "spellings"),
    [
        ("cost", 3, ["3.0", "3,0", "£3", "3\xa0€", "$3.00", "+3", "3E+00"]),
        ("cost", -3, ["-£3", "£-3", "\N{MINUS SIGN}3"]),
        ("flips", True, ["yes", "x", "TRUE"]),
        ("colour", "grey", ["Gray", "GREY"]),
    ],
)
def test_any_spelling(column, value, spellings):
    assert {CARDS.column(column).read(text) for text in spellings} == {value}


@pytest.mark.parametrize("text", ["1,000", "1.000", "2.5", "3-4", "--3", "300%", "3²", "#REF!"])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(InputError):
        CARDS.column("cost").read(text)


def test_every_mistake_is_reported_at_once(read):
    rows = [
        ["name", "count", "colour", "cots", "flips", "effect", "sorce"],
        ["A", "two", "brwn", 1, "", "gian 1 money; lose 1 povrty"],
        ["A", 1, "grey", 1, "maybe", ""],
    ]
    with pytest.raises(InputError) as caught:
        read(text_of(rows))
    expected = [
        ("row 1:", "Is it 'cots'?"),
        ("row 2, column count", "'two'"),
        ("row 2, column colour", "mean 'brown'"),
        ("row 2, column effect", "mean 'gain'"),
        ("row 2, column effect", "mean 'poverty'"),
        ("row 3, column flips", "'maybe'"),
        ("row 3:", "same name as row 2"),
        ("my cärds:", "If 'sorce' is the source"),
    ]
    for problem, (place, words) in zip(caught.value.problems, expected, strict=True):
        assert place in str(problem)
        assert words in str(problem)


def numbered(counts):
    return text_of([HEAD, *([f"c{n}", count, "grey"] for n, count in enumerate(counts))])


REFUSALS = {
    "is empty": lambda: "",
    "no row of headings": lambda: "a,b\n1,2",
    "not closed": lambda: text_of() + '"Open,1,grey',
    "more cells than": lambda: text_of() + "A,1,grey,1,no,gain 1 money, lose 1 poverty",
    "both mean 'count'": lambda: text_of([[*HEAD, "Count"], *ROWS]),
    "give its encoding": lambda: text_of().replace("é", "ç").encode("mac_roman"),
    "card numbers": lambda: numbered(range(1, 61)),
    "add up to 6,000": lambda: numbered([100] * 60),
    "2,001 rows": lambda: numbered([1] * 2001),
    "over the limit of 10,000,000": lambda: " " * 10_000_001,
    "old .xls": lambda: b"\xd0\xcf\x11\xe0....",
    "is damaged": lambda: workbook()[:900],
    "row 2, column cost: .*result was not saved": lambda: workbook(D2="=1+2"),
    "formula whose": lambda: repacked(workbook(D2="=1+2"), b"</f><v />", b"</f><v>0</v>"),
    "for a date": lambda: workbook(A2=datetime.date(2024, 1, 2)),
    "error #REF!": lambda: workbook(A2="#REF!"),
    "unpacks to over": lambda: repacked(workbook(), b"<sheetData>", b" " * 21_000_000),
    "2,000,000 cells": lambda: repacked(workbook(), b'<row r="3"', b'<row r="999999999"'),
    "'Old', 'New' could hold": lambda: workbook_of({"Old": [HEAD, *ROWS], "New": [HEAD, *ROWS]}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(read, cause):
    with pytest.raises(InputError, match=f"my cärds.*{cause}"):
        read(REFUSALS[cause]())


def test_a_formula_gives_its_saved_result(read):
    assert read(repacked(workbook(D2="=1+2"), b"</f><v />", b"</f><v>3</v>")) == EXPECTED


def test_a_cell_that_is_not_read_may_hold_anything(read):
    assert read(workbook(G1="Notes", G2="=1+2", H3=datetime.date(2024, 1, 2))) == EXPECTED


def test_a_merged_cell_holds_for_each_of_its_rows(read):
    assert [row["cost"] for row in read(workbook(merge="D2:D3"))] == [3, 3]


def test_the_sheet_is_found_by_name_or_by_its_headings(read):
    book = workbook_of({"Old": [HEAD, ROWS[0]], "Cards": [HEAD, *ROWS]})
    assert read(book) == EXPECTED
    assert read(book, "old") == EXPECTED[:1]
    assert read(workbook_of({"Notes": [["name"]], "Deck": [HEAD, *ROWS]})) == EXPECTED
    with pytest.raises(InputError, match="Did you mean 'Old'"):
        read(book, "Olde")


@given(st.text("ab,;\"'<>&=$|é中", min_size=1), st.sampled_from(",;\t"))
def test_a_name_comes_back_as_typed(tmp_path_factory, name, delimiter):
    file, rows = tmp_path_factory.mktemp("names") / "cards", [HEAD, [name, 1, "grey"]]
    for content in (text_of(rows, delimiter=delimiter).encode(), workbook_of({"a": rows})):
        file.write_bytes(content)
        assert read_table(CARDS, Source(file)).rows[0].text("name") == name
