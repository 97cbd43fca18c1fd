import os
import signal
import subprocess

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


def test_each_save_brings_a_new_report_and_a_bad_one_keeps_the_last(tmp_path, browser):  # noqa: F811
    desk, cards = tmp_path / "desk", write(tmp_path / "tables/cards.csv", "name,points\nA,3\n")
    rules, study = write(desk / "once.py", GAME), write(desk / "study.yaml", STUDY)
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

    def best_score():
        next(line for line in watcher.stderr if line.startswith("Watching"))
        return query(desk, "SELECT max(score) FROM seats")[0][0]

    try:
        assert best_score() == 3
        page = browser.new_page()
        page.goto((desk / "results/reports/study.html").as_uri())
        write(cards, "name,points\nA,<b>x\n")
        assert best_score() == 3
        expect(page.locator("#watch")).to_contain_text("<b>x")
        write(cards, "name,points\nA,5\n")
        assert best_score() == 5
        write(study, STUDY.replace("First", "Second"))
        write(rules, GAME.replace("1 *", "2 *"))
        assert best_score() == 10 or best_score() == 10
        expect(page).to_have_title("Second")
        expect(page.locator("#watch")).to_be_hidden()
    finally:
        os.killpg(watcher.pid, signal.SIGINT)
        said = watcher.communicate()[1]
    assert "Traceback" not in said


def test_a_study_with_a_mistake_is_still_watched_and_its_results_never_are(tmp_path):
    study = write(tmp_path / "a.yaml", "game: g.py\ntitle: results\ncomponents: {x: t/c.csv, [")
    wanted = {study, write(tmp_path / "helper.py", ""), write(tmp_path / "t/c.csv", "")}
    wanted.add(write(tmp_path / "components/cards.csv", ""))
    write(tmp_path / "results/logs/a.json", "")
    write(tmp_path / ".#a.yaml", "")
    found = {file for place in named_in(study) for file in files_at(place, tmp_path / "results")}
    assert {file for file in found if file.is_relative_to(tmp_path)} == wanted
