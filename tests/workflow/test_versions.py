"""A study's history: `evenhand versions`, `run --name` and `compare`."""

import shutil

import pytest

from tests.driving import evenhand, write

GAME = """
    from evenhand import Game, Switch

    class G(Game):
        actions = ["roll"]
        switches = [Switch("edge", 0, "Points for the first seat.", high=9)]
        def legal_actions(self):
            return ["roll"]
        def apply(self, action):
            self.change("score", self.roll(10) + self.rules["edge"] * (self.seat == 0))
            self.finish() if self.seat else self.next_seat()
"""
STUDY = "game: g.py\ngames: 400\nnext_steps: false\nlineups: {{a: [random]}}\nrules: {{edge: {}}}\n"
FIRST = "<i>as printed"


def three_runs(folder):
    write(folder / "g.py", GAME)
    for edge, more in ((5, ["--name", FIRST]), (2, []), (0, [])):
        write(folder / "s.yaml", STUDY.format(edge))
        evenhand(folder, "run", *more)


@pytest.fixture
def folder(made_once, tmp_path):
    return shutil.copytree(made_once("versions", three_runs), tmp_path / "mine")


def listed(folder):
    return [x for x in evenhand(folder, "versions").stdout.splitlines() if x[:1].isdigit()]


def test_each_edit_makes_a_version_and_the_report_shows_how_a_row_moved(folder):
    first, second, third = listed(folder)
    assert FIRST in first
    assert "from 5 to 2" in second
    assert "from 2 to 0" in third
    page = (folder / "results/reports/s.html").read_text("utf-8")
    table = page.partition('<section id="versions">')[2].partition("</section>")[0]
    assert all(words in table for words in ("&lt;i&gt;as printed", "Version 3", "best seat"))


def test_a_run_that_changes_nothing_adds_none_but_may_name_the_last(folder):
    evenhand(folder, "run", "--name", "final")
    assert ["final" in line for line in listed(folder)] == [False, False, True]


def test_any_two_are_compared_even_after_their_games_are_gone(folder):
    before = listed(folder)
    assert "of 0 cells" not in evenhand(folder, "clean").stdout
    assert listed(folder) == before
    said = evenhand(folder, "compare", FIRST, 3).stdout
    assert "Wins of the best seat" in said
    page = (folder / said.rpartition("Page: ")[2].strip()).read_text("utf-8")
    assert all(words in page for words in ("from 5 to 2", "from 2 to 0", "&lt;i&gt;as printed"))
    assert "No figure moved" in evenhand(folder, "compare", 2, 2).stdout
    assert "has no version '7'" in evenhand(folder, "compare", 1, 7, status=2).stderr


def test_a_comparison_that_someone_edited_is_set_aside(folder):
    page = folder / evenhand(folder, "compare", 1, 2).stdout.rpartition("Page: ")[2].strip()
    evenhand(folder, "compare", 1, 2)
    assert not list(page.parent.glob("*aside*"))
    page.write_bytes(edited := page.read_bytes().replace(b"</h1>", b" and my notes</h1>"))
    assert "1-2 (set aside).html" in evenhand(folder, "compare", 1, 2).stderr
    assert page.with_name("1-2 (set aside).html").read_bytes() == edited != page.read_bytes()


def test_a_new_variant_is_set_beside_the_one_that_the_report_was_about(folder):
    more = "variants: {baseline: {}, steep: {rules: {edge: 6}}}"
    write(folder / "s.yaml", STUDY.format(0) + more)
    evenhand(folder, "run")
    assert "'steep' is new: edge from 0 to 6" in listed(folder)[3]
    said = evenhand(folder, "compare", 3, 4).stdout
    assert all(words in said for words in ("Wins of the best seat", "(baseline)", "(steep)"))


def test_a_damaged_version_is_named_and_can_be_done_without(folder):
    (file,) = folder.glob("results/versions/*/2.json.gz")
    file.write_bytes(file.read_bytes()[:50])
    assert "2.json.gz" in evenhand(folder, "versions", status=2).stderr
    file.unlink()
    assert [line[0] for line in listed(folder)] == ["1", "3"]
