"""LibreOffice's own format."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.errors import InputError
from evenhand.tables.open_document import OpenDocument
from tests.tables.test_reading_aloud import counts, read_in

SPACES = " ".join(
    f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
    for part in ("office", "table", "text")
)
HEADINGS = ("name", "count", "points")
A_DATE = 'office:value-type="date" office:date-value="2026-01-02"'


def cell(value, more=""):
    if isinstance(value, str) and value.startswith("<table:"):
        return value
    number = f'office:value-type="float" office:value="{value}"' if isinstance(value, int) else ""
    shown = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell {number} {more}>{shown}</table:table-cell>"


def row(*cells, more=""):
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f"<table:table-row {more}>{''.join(map(cell, cells))}{rest}</table:table-row>"


def flat(**sheets):
    rest = row(more='table:number-rows-repeated="1048000"')
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(rows)}{rest}</table:table>'
        for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return f'<?xml version="1.0"?><office:document {SPACES}>{body}</office:document>'.encode()


def ods(*rows, **others):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", flat(**others, Deck=[row(*HEADINGS), *rows]))
    return buffer.getvalue()


def test_the_sheet_with_the_headings_is_read_and_alike_cells_are_spelt_out(tmp_path):
    twice = cell(3, 'table:number-columns-repeated="2"')
    rows, _ = read_in(tmp_path, ods(row("Mill", twice), row("Keep", 2, 7), Notes=[row("To do")]))
    assert [[own[name] for name in HEADINGS] for own in rows] == [["Mill", 3, 3], ["Keep", 2, 7]]


def test_the_flat_form_is_read_too(tmp_path):
    assert counts(read_in(tmp_path, flat(Deck=[row(*HEADINGS), row("A", 4, 1)]))[0]) == {"A": 4}


def test_a_number_is_its_value_however_it_is_shown_and_a_comment_is_no_part_of_a_cell(tmp_path):
    shown = cell(120).replace(">120<", ">1,2 hundred<")
    note = "<office:annotation><text:p>Too strong?</text:p></office:annotation><text:p>"
    (own,), _ = read_in(tmp_path, ods(row(cell("Mill").replace("<text:p>", note), 1, shown)))
    assert (own["name"], own["points"]) == ("Mill", 120)


def test_a_merged_cell_holds_for_each_row_and_a_hidden_row_is_named(tmp_path):
    merged, covered = cell(5, 'table:number-rows-spanned="2"'), "<table:covered-table-cell/>"
    hidden = row("B", 1, covered, more='table:visibility="collapse"')
    rows, said = read_in(tmp_path, ods(row("A", 1, merged), hidden))
    assert [own["points"] for own in rows] == [5, 5]
    assert "Read the hidden row 3" in said


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (ods(row("A", 1, '<table:table-cell table:formula="of:=1+1"/>')), "row 2.*not saved"),
        (
            ods(row("A", 1, cell("1/2", A_DATE))),
            "row 2.*date",
        ),
        (ods(row("A", 1, 1, more='table:number-rows-repeated="999999999"')), "over the limit"),
        (ods(row("A", 1, 1))[:-30], "is damaged"),
    ],
    ids=["formula", "date", "huge", "cut"],
)
def test_what_cannot_be_read_is_named(tmp_path, content, fault):
    with pytest.raises(InputError, match=fault):
        read_in(tmp_path, content)


@given(st.lists(st.lists(st.integers(-99, 99) | st.text("aé&>1 ", min_size=1), min_size=1)))
def test_any_grid_comes_back_as_it_was(grid):
    book = OpenDocument(None, flat(Deck=[row(*line) for line in grid]))
    assert book.grid("Deck") == [list(map(str, line)) for line in grid]
