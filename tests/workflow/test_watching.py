import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from evenhand.study.inputs import files_at, named_in
from tests.driving import command, environment, query, write
from tests.reports.conftest import browser  # noqa: F401

GAME = """
from evenhand import Column, Game, Table

class Once(Game):
    actions = ["take"]
    tables = [Table("cards", "", [Column("name", "text", ""), Column("points", "number", "")])]

    def legal_actions(self):
        return [("take", card) for card in self.components("cards")]

    def apply(self, action):
        self.change("score", 1 * action[1].points)
        self.finish()
"""
STUDY = """
title: First
game: once.py
games: 4
components: {cards: ../tables/cards.csv}
lineups: {a: [random]}
"""


@contextmanager
def watching(desk):
    """Gives what waits for the next run to end, and then gives its best score."""
    watcher = subprocess.Popen(
        command("run", "--watch"),
        cwd=desk,
        env=environment(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )

    def best_score(until="Watching"):
        next(line for line in watcher.stderr if line.startswith(until))
        return query(desk, "SELECT max(score) FROM seats")[0][0]

    try:
        yield best_score
    finally:
        os.killpg(watcher.pid, signal.SIGINT)
        said = watcher.communicate()[1]
    assert "Traceback" not in said


def save(file, text):
    """In one step. Two saves, or a file that is emptied and then filled, may start two runs."""
    write(file.with_name(".draft"), text).replace(file)


def test_each_save_brings_a_new_report_and_a_bad_one_keeps_the_last(tmp_path, browser):  # noqa: F811
    desk, cards = tmp_path / "desk", write(tmp_path / "tables/cards.csv", "name,points\nA,3\n")
    write(desk / "once.py", GAME)
    study = write(desk / "study.yaml", STUDY)
    with watching(desk) as best_score:
        assert best_score() == 3
        page = browser.new_page()
        page.goto((desk / "results/reports/study.html").as_uri())
        save(cards, "name,points\nA,<b>x\n")
        assert best_score() == 3
        expect(page.locator("#watch")).to_contain_text("<b>x")
        save(cards, "name,points\nA,5\n")
        best_score(until="Checking your code")  # The study has been read by now.
        save(study, STUDY.replace("First", "Second"))
        assert best_score(until="study.yaml has changed") == 3, "the stale run is not published"
        assert best_score() == 5
        expect(page).to_have_title("Second")
        expect(page.locator("#watch")).to_be_hidden()


@pytest.mark.slow
def test_a_deep_import_is_watched_and_no_shipped_study_stands_in_for_one_that_is_away(tmp_path):
    desk = tmp_path / "desk"
    write(tmp_path / "tables/cards.csv", "name,points\nA,3\n")
    write(desk / "once.py", "from parts.far.rate import RATE" + GAME.replace("1 *", "RATE *"))
    rate, study = write(desk / "parts/far/rate.py", "RATE = 1"), write(desk / "study.yaml", STUDY)
    with watching(desk) as best_score:
        assert best_score() == 3
        save(rate, "RATE = 2")
        assert best_score() == 6
        study.unlink()
        assert best_score() == 6
        save(study, STUDY + "rules: {starting_score: 1}")
        assert best_score() == 7
        save(shutil.copytree(desk, tmp_path / "copy") / "parts/far/rate.py", "RATE = 3")
        desk.rename(tmp_path / "old")
        (tmp_path / "copy").rename(desk)
        assert best_score() == 10, "the folder that took its place is run"
    assert query(desk, "SELECT DISTINCT study FROM games") == [("study",)]


def test_a_study_with_a_mistake_is_still_watched_and_its_results_never_are(tmp_path):
    study = write(tmp_path / "a.yaml", "game: g.py\ntitle: results\ncomponents: {x: t/c.csv, [")
    wanted = {study, write(tmp_path / "helper.py", ""), write(tmp_path / "t/c.csv", "")}
    wanted.add(write(tmp_path / "components/cards.csv", ""))
    write(tmp_path / "results/logs/a.json", "")
    write(tmp_path / ".#a.yaml", "")
    found = {file for place in named_in(study) for file in files_at(place, tmp_path / "results")}
    assert {file for file in found if file.is_relative_to(tmp_path)} == wanted


def test_first_figures_show_before_the_report_and_are_not_published(tmp_path, browser):  # noqa: F811
    desk, cards = tmp_path / "desk", write(tmp_path / "tables/cards.csv", "name,points\nA,3\n")
    write(desk / "once.py", GAME)
    write(desk / "study.yaml", STUDY.replace("games: 4", "games: 100"))
    with watching(desk) as best_score:
        assert best_score() == 3
        page = browser.new_page()
        page.goto((desk / "results/reports/study.html").as_uri())
        assert "100%" in page.locator("#answer").inner_text()
        save(cards, "name,points\nA,0\n")
        assert best_score("First figures") == 3
        expect(page.locator("#watch")).to_contain_text("not yet confirmed")
        expect(page.locator("#watch table").first).to_contain_text("50%")
        assert best_score() == 0
        expect(page.locator("#watch")).to_be_hidden()
        page.close()


@pytest.mark.slow
@pytest.mark.parametrize("is_there", [True, False])
def test_a_trace_that_the_game_writes_does_not_stop_its_own_run(tmp_path, is_there):
    desk, _ = tmp_path / "desk", write(tmp_path / "tables/cards.csv", "name,points\nA,3\n")
    tracing = 'open("trace.csv", "a").write("x")\n        self.finish()'
    write(desk / "once.py", GAME.replace("self.finish()", tracing))
    write(desk / "study.yaml", STUDY)
    if is_there:
        write(desk / "trace.csv", "")
    with watching(desk) as best_score:
        assert best_score(until=("Watching", "trace.csv has changed")) == 3
