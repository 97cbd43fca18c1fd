"""What is read from a designer's table, and the line that says so."""

import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.cli.check import check_studies
from evenhand.errors import InputError
from evenhand.study.reader import read_study
from evenhand.tables.text import read_text
from evenhand.tables.workbooks import workbook_of
from tests.driving import write

GAME = """
from evenhand import Column, Game, Table

class Draft(Game):
    actions = ["take"]
    tables = [Table("cards", "The deck.", [{}])]

    def legal_actions(self):
        return [("take", card) for card in self.components("cards")]

    def apply(self, action):
        self.finish()
"""
POINTS = 'Column("points", "number", "Points.", default=0)'


def read_in(folder, content, columns=POINTS, more=""):
    write(folder / "game.py", GAME.format(columns))
    (folder / "deck").write_bytes(content.encode() if isinstance(content, str) else content)
    study = f"game: game.py\ncomponents: {{cards: {{file: deck, {more}}}}}"
    record = read_study(write(folder / "study.yaml", study))
    return record.components("baseline")["cards"], " ".join(record.readings)


@pytest.fixture
def read(tmp_path):
    return lambda *given, **more: read_in(tmp_path, *given, **more)


def counts(rows):
    return {row["name"]: row["count"] for row in rows}


def book(*rows, change=lambda sheet: None):
    made = openpyxl.load_workbook(io.BytesIO(workbook_of({"Deck": rows})))
    change(made.active)
    made.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_check_says_the_rows_the_pieces_and_the_columns_passed_over(read, tmp_path, capsys):
    read("Name,Art,Points,Qty\nMill,a.png,1,8\nKeep,b.png,6,1")
    check_studies([str(tmp_path / "study.yaml")])
    assert "Read deck: 2 rows, 9 pieces. Passed over the column 'Art'." in capsys.readouterr().out


@pytest.mark.parametrize("heading", ["Num", "#", "No.", "Amount", "# of cards", "Anzahl"])
def test_other_headings_for_the_count(read, heading):
    rows, said = read(f"Name,Points,{heading}\nMill,1,8\nBaker,2,4\nChapel,3,2\nKeep,9,1")
    assert counts(rows) == {"Mill": 8, "Baker": 4, "Chapel": 2, "Keep": 1}
    assert f"Read '{heading}' as count" in said


@pytest.mark.parametrize(
    "numbers", [(1, 2, 3), (3, 1, 2), (12, 3, 27), (101, 205, 102), ("09", "04", "01")]
)
def test_the_cards_own_numbers_are_no_counts(read, numbers):
    rows, said = read("Number,Name,Points\n{},A,1\n{},B,1\n{},C,1".format(*numbers))
    assert counts(rows) == {"A": 1, "B": 1, "C": 1}
    assert "columns: {count: Number}" in said


@pytest.mark.parametrize(
    "extra", ["Country", "Counts", "Resource", "Sorce", "Qty", "Num", "Point", "Points?", "Title"]
)
def test_an_extra_column_is_passed_over_whatever_it_resembles(read, extra):
    rows, said = read(f"{extra},name,count,points\n7,A,2,1\n7,B,3,4")
    assert [(row["name"], row["count"], row["points"]) for row in rows] == [
        ("A", 2, 1),
        ("B", 3, 4),
    ]
    assert f"Passed over the column '{extra}'" in said


@pytest.mark.parametrize(
    "columns", ["{name: Karte, count: Stk, points: SP}", "{Karte: name, Stk: count, SP: points}"]
)
def test_columns_maps_any_heading(read, columns):
    rows, _ = read("Karte;Stk;SP;points\nMühle;2;5;9", more=f"columns: {columns}")
    assert rows == [{"name": "Mühle", "count": 2, "points": 5, "source": "designer"}]


def test_a_column_of_ticks_is_no_count(read):
    assert counts(read("name,points,Count?\nA,1,yes")[0]) == {"A": 1}


def test_columns_can_deny_a_column_and_names_its_own_mistakes(read):
    table = "name,points,Qty\nA,1,4"
    assert counts(read(table, more="columns: {count: none}")[0]) == {"A": 1}
    with pytest.raises(InputError, match=r"no heading 'Qtyy'\. Did you mean 'Qty'"):
        read(table, more="columns: {count: Qtyy}")
    with pytest.raises(InputError, match="unknown column 'cuont'"):
        read(table, more="columns: {cuont: Qty}")


def test_a_title_is_the_name_and_may_be_a_column_too(read):
    rows, _ = read("Title,Points\nMill,1", f'Column("title", "text", ""), {POINTS}')
    assert (rows[0]["name"], rows[0]["title"]) == ("Mill", "Mill")


def test_nameless_pieces_go_by_their_row(read):
    rows, said = read("gem,points\nred,1\n\nred,1")
    assert counts(rows) == {"cards row 2": 1, "cards row 4": 1}
    assert "goes by its row" in said


def test_rows_that_are_alike_are_copies_and_others_of_one_name_are_refused(read):
    assert counts(read("id,name,points\n1,A,6\n2,B,1\n3,A,6")[0]) == {"A": 2, "B": 1}
    with pytest.raises(InputError, match="row 4: has the same name as row 2"):
        read("name,points\nA,6\nA,6\nA,7")


@pytest.mark.parametrize(
    "body",
    [
        "BUILDINGS,,\n{mill}\n{keep}\n,,\nPEOPLE,,\n{baker}\n# old idea: Jester,,",
        "Buildings,,\n{mill}\n{keep}\nPeople,,\n{baker}",
        "{mill}\n{keep}\n\nPeople,,\n{baker}",
        "{mill}\n-- dear ones --\n{keep}\nPeople:\n{baker}",
        "{mill}\n# Jester,1,3\n// a, b, c, d, e\n{keep}\n{baker}",
        "{mill}\n{keep}\n{baker}\nTotal,5,9",
        "{mill}\n{keep}\nSubtotal,3,8\n{baker}\nTotal cards,5,",
        "{mill}\n{keep}\n{baker}\n,5,12",
        "{mill}\nMills total,2,\n{keep}\n{baker}\nAverage,,3",
    ],
)
def test_a_row_that_is_no_piece_is_left_out_aloud(read, body):
    rows, said = read(
        "Name,Qty,Points\n" + body.format(mill="Mill,2,1", keep="Keep,1,6", baker="Baker,2,2")
    )
    assert counts(rows) == {"Mill": 2, "Keep": 1, "Baker": 2}
    assert "Left out row" in said


@pytest.mark.parametrize(
    ("row", "is_questioned"),
    [
        ("Total Eclipse,4", False),
        ("#1 Fan,4", False),
        ("#yolo,4", True),
        ("Blank,", True),
        ("UFO,", True),
        ("Total War,3", True),
        ("[Blank],", True),
    ],
)
def test_a_piece_that_only_looks_like_one_is_dealt(read, row, is_questioned):
    rows, said = read(f"name,points\nA,1\nB,2\n{row}\nC,5")
    assert len(rows) == 4
    assert ("Took row 4" in said) == is_questioned


def test_a_title_may_have_a_note_and_a_forgotten_value_is_still_a_mistake(read):
    rows, _ = read("name,count,points,notes\nMILLS,,,to do\nMill,2,1,// too strong?")
    assert counts(rows) == {"Mill": 2}
    with pytest.raises(InputError, match="row 3, column points: the cell is empty"):
        read("name,points\nMill,1\nKeep,\nBaker,2", 'Column("points", "number", "")')


def test_a_piece_merged_down_two_rows_is_one_piece(read):
    def merge(sheet):
        sheet.merge_cells("A2:A3")
        sheet.merge_cells("B2:B3")

    content = book(["name", "points", "text"], ["Mill", 1, "One"], ["", "", "Two"], change=merge)
    assert counts(read(content)[0]) == {"Mill": 1}


def test_text_keeps_its_line_breaks_and_a_name_does_not(read):
    rows, _ = read('name,text\n"Old\nFort","5  Glory\r\n2 Guard"', 'Column("text", "text", "")')
    assert (rows[0]["name"], rows[0]["text"]) == ("Old Fort", "5 Glory\n2 Guard")


def test_a_decimal_column_reads_fractions(read):
    spellings = {"1.5": 1.5, "1,5": 1.5, "50%": 0.5, "3/4": 0.75, "1½": 1.5, "-.25": -0.25, "2": 2}
    table = "name;x\n" + "\n".join(f"c{n};{text}" for n, text in enumerate(spellings))
    column = 'Column("x", "decimal", "", low=-1, high=5000)'
    assert [row["x"] for row in read(table, column)[0]] == list(spellings.values())
    with pytest.raises(InputError, match=r"could be 1125 or 1\.125"):
        read("name;x\nA;1.125", column)
    assert read(book(["name", "x"], ["A", 1.125]), column)[0][0]["x"] == 1.125


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("X", '"text"'), ("3 Gold", '"text"'), ("1.5", '"decimal"'), ("15000", "high=15000"),
        ("-2", "low=-2"), ("", "default="), ("—", "default="),
    ],
)  # fmt: skip
def test_an_odd_number_names_the_declaration_that_would_take_it(read, cell, advice):
    with pytest.raises(InputError, match=f"row 2, column cost.*{advice}"):
        read(f"name,cost,art\nA,{cell},a.png", 'Column("cost", "number", "Cost.")')


def test_a_game_needs_no_table_of_its_own_only_while_the_study_names_one(read, tmp_path):
    assert counts(read(book(["name", "points"], ["A", 1]))[0]) == {"A": 1}
    with pytest.raises(InputError, match=r"has no cards\.csv.*components:"):
        read_study(tmp_path / "game.py")


def test_a_cell_merged_across_holds_for_each_column_unless_it_is_a_title(read):
    def merge(sheet):
        sheet.merge_cells("A2:C2")
        sheet.merge_cells("B3:C3")

    rows, said = read(
        book(["name", "count", "points"], ["Mills"], ["A", 3], ["B", 1, 2], change=merge)
    )
    assert [(row["name"], row["count"], row["points"]) for row in rows] == [
        ("A", 3, 3),
        ("B", 1, 2),
    ]
    assert "row 2 ('Mills') as a section title" in said


def test_a_visible_sheet_comes_before_a_hidden_one(read):
    def hide(sheet):
        old = sheet.parent.create_sheet("cards")
        old.append(["name", "points"])
        old.append(["Old", 1])
        old.sheet_state = "hidden"

    content = book(["name", "points"], ["New", 1], change=hide)
    rows, said = read(content)
    assert counts(rows) == {"New": 1}
    assert "hidden sheet 'cards'" in said
    assert counts(read(content, more="sheet: cards")[0]) == {"Old": 1}


@pytest.mark.parametrize(("form", "value"), [('0"%"', 50), ("0\\%", 50), ("0%", 0.5)])
def test_a_percent_sign_scales_only_where_the_format_does(read, form, value):
    content = book(
        ["name", "x"], ["A", value], change=lambda s: setattr(s["B2"], "number_format", form)
    )
    assert read(content, 'Column("x", "decimal", "")')[0][0]["x"] == value


@pytest.mark.parametrize("words", ["WAHR FALSCH", "VRAI FAUX", "VERDADERO FALSO", "ИСТИНА ЛОЖЬ"])
def test_true_and_false_in_other_languages(read, words):
    rows, _ = read("name,x\nA,{}\nB,{}".format(*words.split()), 'Column("x", "flag", "")')
    assert [row["x"] for row in rows] == [True, False]


@pytest.mark.parametrize(
    "error", ["#BEZUG!", "#NV", "#¡VALOR!", "#NOM?", "#N/B", "#ДЕЛ/0!", "Err:502"]
)
@pytest.mark.parametrize("row", ["{},1", "{},"])
def test_an_error_in_any_language_is_no_name(read, error, row):
    with pytest.raises(InputError, match="the spreadsheet's error"):
        read(f"name,points\nA,1\n{row.format(error)}")


def test_an_assumed_encoding_is_shown_and_can_be_stated(read):
    content = "name,points\nKönig,1".encode("mac_roman")
    assert "Windows-1252 was assumed, which gives 'Kšnig'" in read(content)[1]
    rows, said = read(content, more="encoding: mac_roman")
    assert counts(rows) == {"König": 1}
    assert "assumed" not in said
    assert counts(read("name,points\nKönig,1", more="encoding: mac_roman")[0]) == {"König": 1}
    with pytest.raises(InputError, match="give its encoding"):
        read("name,points\nCrêpe,1\n".encode("mac_roman"))
    with pytest.raises(InputError, match="line 2: is not in utf-8"):
        read(content, more="encoding: utf-8")
    with pytest.raises(InputError, match="no encoding that we know"):
        read(content, more="encoding: rot13")


def test_a_file_in_two_encodings_shows_a_garbled_name(read):
    assert "CafÃ©" in read("name,points\nThé,1\n".encode("cp1252") + "Café,1".encode())[1]


@given(
    st.lists(st.text("aZ 1,;\t£€éñß…“”", min_size=1).map(lambda cell: f"x{cell}x"), max_size=30),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
)
def test_unicode_is_never_taken_for_anything_else(tmp_path_factory, cells, encoding):
    text = "\n".join(["name,count", *cells])
    (file := tmp_path_factory.mktemp("text") / "cards").write_bytes(text.encode(encoding))
    assert read_text(file) == (text, "")


def test_python_is_read_as_python_reads_it(tmp_path):
    source = GAME.format("").replace("tables = ", 'title = "Kö"; unused = ')
    (file := tmp_path / "game.py").write_bytes(f"# coding: mac_roman{source}".encode("mac_roman"))
    assert read_study(file).game.title == "Kö"
    file.write_bytes(source.encode("cp1252"))
    with pytest.raises(InputError, match=r"game\.py: .*Save it as UTF-8"):
        read_study(file)


def test_a_blank_count_under_a_layout_programs_heading_is_one(read):
    assert counts(read("Duplication,Title,Points\n,A,1\n6,B,2")[0]) == {"A": 1, "B": 6}


def test_where_no_column_is_the_count_one_of_small_numbers_is_asked_about(read):
    table = "name,points,Id,Printed,Art\nA,1,1,4,a\nB,1,2,9,b\nC,1,3,4,c"
    rows, said = read(table)
    assert counts(rows) == {"A": 1, "B": 1, "C": 1}
    assert "Does 'Printed' hold it? Then write {file: deck, columns: {count: Printed}}" in said
    assert counts(read(table, more="columns: {count: Printed}")[0]) == {"A": 4, "B": 9, "C": 4}
    assert "hold it?" not in read(table, more="columns: {count: none}")[1]


KIND = 'Column("kind", "text", "Its kind.")'


@pytest.mark.parametrize("mark", ["^", '""""', '"', "〃", "''", "ditto", "Same as above"])
def test_a_ditto_mark_repeats_the_cell_above(read, mark):
    table = f"name,kind,count\nA,sea,3\nB,{mark},{mark}\n# Land\nC,{mark},1\nD,hill,2\nE,{mark},1"
    rows, said = read(table, KIND)
    assert [row["kind"] for row in rows] == ["sea", "sea", "sea", "hill", "hill"]
    assert counts(rows)["B"] == 3
    assert "as the cell above" in said


@pytest.mark.parametrize("text", [",", "a,", "\nsea, or hill\n"])
def test_a_quoted_cell_is_not_taken_for_ditto_marks(read, text):
    rows, _ = read(f'name,kind,count\nA,sea,1\nB,"{text}",2\nC,"{text}",3', KIND)
    assert [(row["kind"], row["count"]) for row in rows[1:]] == [(text.strip(), n) for n in (2, 3)]


def test_a_mark_that_may_be_a_value_is_kept(read):
    rows, said = read("name,kind\nEast,>\nNorth,^\nDitto,v", KIND)
    assert [(row["name"], row["kind"]) for row in rows][1:] == [("North", "^"), ("Ditto", "v")]
    assert "Took '^' under 'kind' as it stands" in said


def test_a_ditto_mark_repeats_a_row_that_was_commented_out_but_not_a_note(read):
    table = "name,count,points\nA,6,1\n# Old,2,9\nB,^,3\n# Dear, perhaps\nC,^,^"
    assert counts(read(table)[0]) == {"A": 6, "B": 2, "C": 2}


def test_counts_with_a_sign_or_a_remark_are_asked_about(read):
    assert "Does 'Run' hold it?" in read("name,points,Run\nA,1,6x\nB,1,2 (3 for five)")[1]


def test_a_space_that_does_not_break_is_a_space(read):
    assert read("name,kind\nA,sea\u00a0port", KIND)[0][0]["kind"] == "sea port"
