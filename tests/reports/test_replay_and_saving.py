import csv
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import duckdb
import msgspec
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from evenhand.cli.init import start_folder
from evenhand.cli.replay import replay_game
from evenhand.errors import InputError
from evenhand.findings.evidence import Evidence
from evenhand.lab import game_names
from evenhand.results import Folder, write_json
from evenhand.study.reader import read_study
from evenhand.workflow.replaying import played_story
from evenhand.workflow.seating import Seating
from tests.driving import query, write

STUDY = "london_poverty"
NAME = '</script><b>Tom & "Jerry\'s"</b>'


def first_game(folder):
    sql = "SELECT game_id, list(score ORDER BY seat) FROM seats GROUP BY 1 ORDER BY 1 LIMIT 1"
    return query(folder, sql)[0]


def final_scores(page):
    page.get_by_role("button", name="End").click()
    return list(map(int, page.locator("#scores b").all_inner_texts()))


def story_of(study):
    record = read_study(study)
    return played_story(Seating(record, record.cells[0], study.parent), 0)


def test_the_page_steps_from_the_deal_to_the_logged_scores(shipped, tmp_path, visit):
    game_id, scores = first_game(shipped(STUDY))
    replay_game(game_id, None, shipped(STUDY) / "results", tmp_path / "game.html")
    page = visit(tmp_path / "game.html", width=375)
    start = page.locator("#table").inner_text()
    assert page.locator(".area.seated").nth(1).locator("details .piece").count() == 6
    assert "Land for sale" in start
    assert not page.locator(".changed").count()
    page.keyboard.press("ArrowRight")
    assert page.locator(".latest p").inner_text().startswith("The 1st seat ")
    expect(page.locator(".latest")).to_be_in_viewport()
    expect(page.locator(".piece.changed").first).to_be_in_viewport()
    assert final_scores(page) == scores
    assert f"wins, {max(scores)} to" in page.locator("#outcome h2").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.keyboard.press("Home")
    assert page.locator("#table").inner_text() == start


def test_the_line_of_chances_leads_to_a_move_that_the_address_keeps(shipped, visit):
    page = visit(next((shipped(STUDY) / "results/reports/games").glob("*/*.html")))
    last = int(page.get_by_role("slider").get_attribute("max"))
    line = page.locator("#chances svg")
    line.click(position={"x": line.bounding_box()["width"] / 4, "y": 1})
    page.wait_for_url(re.compile(r"#move-[1-9]"))
    assert int(page.url.rpartition("-")[2]) == pytest.approx(last / 4, abs=1)
    place = page.locator("#place").inner_text()
    page.reload()
    assert page.locator("#place").inner_text() == place


def test_a_report_that_is_sent_alone_still_shows_its_replays(shipped, tmp_path, visit):
    page = visit(Path(shutil.copy(shipped(STUDY) / f"results/reports/{STUDY}.html", tmp_path)))
    link = page.locator("#games").get_by_role("link", name="A loss for the 1st seat").first
    game_id = link.get_attribute("data-game")
    link.click()
    replay = page.frame_locator("#theatre iframe")
    replay.get_by_role("button", name="End").click()
    won = f"SELECT seat + 1 FROM seats WHERE game_id = {game_id} AND win = 1"
    ((winner,),) = query(shipped(STUDY), won)
    assert winner != 1
    page.wait_for_url(re.compile(rf"#game-{game_id}-move-[1-9]"))
    page.reload()
    expect(replay.locator("#outcome h2")).to_contain_text(f"The {winner}")
    page.get_by_role("button", name="Back to the report").click()
    expect(page.locator("#theatre")).to_be_hidden()


def test_a_report_shows_a_win_and_a_loss_in_each_variant_that_it_features(shipped):
    folder = Folder(shipped(STUDY) / "results")
    footer = Evidence.stored(folder.records()[STUDY], folder.findings(STUDY)).footer
    typical = {(one.variant, one.label[:5]): one.game_id for one in footer.examples if one.variant}
    assert len({variant for variant, _ in typical}) > 1
    for (variant, label), game_id in typical.items():
        first = f"FROM games JOIN seats USING (game_id) WHERE game_id = {game_id} AND seat = 0"
        found = query(shipped(STUDY), f"SELECT games.variant, win {first}")
        assert found == [(variant, label == "A win")]


def test_a_name_on_the_page_is_text(tmp_path, visit):
    edit = msgspec.json.encode({"boroughs": {"City": {"name": NAME}}}).decode()
    study = write(
        tmp_path / "a.yaml", f"game: london\nplayers: 3\nvariants: {{a: {{edit: {edit}}}}}"
    )
    game_id = read_study(study).cells[0].first_id
    replay_game(game_id, str(study), tmp_path / "results", tmp_path / "game.html")
    assert NAME in visit(tmp_path / "game.html").locator("#table").inner_text()


@pytest.mark.parametrize("game", [*game_names(), "treasure.py"])
def test_any_game_has_a_position_after_every_move(tmp_path, game):
    start_folder(tmp_path, None, "treasure")
    story = story_of(write(tmp_path / "a.yaml", f"game: {game}\nlineups: {{a: [random]}}"))
    assert len(story.moves) > 1
    assert not story.warning
    assert all(story.parts[move.scene]["parts"] for move in story.moves)
    *sources, (_, totals) = story.outcome.sources
    assert list(map(sum, zip(*(points for _, points in sources), strict=True))) in (totals, [])
    for move in story.moves:
        assert not re.search(
            r"[\[{_]|\(-?\d+,", " ".join([move.words, *dict(move.results).values()])
        )


def test_after_a_change_of_code_the_log_tells_the_game(shipped, tmp_path, capsys, visit):
    folder = Folder(shutil.copytree(shipped(STUDY) / "results", tmp_path / "results"))
    record = folder.records()[STUDY]
    older = msgspec.structs.replace(record.game, code="older")
    write_json(folder.record(STUDY), msgspec.structs.replace(record, game=older))
    game_id, scores = first_game(tmp_path)
    replay_game(game_id, None, folder.root)
    told = capsys.readouterr()
    assert "has changed" in told.err
    assert f"2nd seat scores {scores[1]}:" in told.out
    replay_game(game_id, None, folder.root, tmp_path / "game.html")
    page = visit(tmp_path / "game.html")
    assert "has changed" in page.get_by_role("alert").inner_text()
    assert final_scores(page) == scores
    with duckdb.connect(folder.database) as db:
        db.execute("DELETE FROM events")
    with pytest.raises(InputError, match="were not kept"):
        replay_game(game_id, None, folder.root)


def test_a_chart_is_saved_in_each_form(shipped, visit):
    page = visit(shipped(STUDY) / f"results/reports/{STUDY}.html")
    figure = page.locator("#evidence figure:has(.legend)").first

    def saved(form):
        with page.expect_download() as download:
            figure.get_by_role("button", name=form).click()
        assert download.value.suggested_filename.endswith(form.lower())
        return download.value.path()

    def table():
        with saved("CSV").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    svg = ElementTree.parse(saved("SVG")).getroot()
    words = " ".join(svg.itertext())
    for text in figure.locator("h3, h4, .legend > span").all_inner_texts():
        assert all(word in words for word in text.split())
    with saved("PNG").open("rb") as file:
        pixels = imread(file, "png")
    assert pixels.shape[1] == 3 * int(svg.get("width"))
    assert pixels[..., :3].std() > 0.02

    sql = f"SELECT estimate FROM ({figure.locator('.sql').first.text_content().rstrip(';')})"
    expected = sorted(estimate for (estimate,) in query(shipped(STUDY), sql))
    assert sorted(float(row["estimate"]) for row in table()) == pytest.approx(expected, rel=1e-5)
    rows = msgspec.json.encode([["a", "b", "c"], ["=1+1", 'é, "x"', -2]]).decode()
    figure.locator(".figures").evaluate("(node, rows) => node.textContent = rows", rows)
    assert table() == [{"a": "'=1+1", "b": 'é, "x"', "c": "-2"}]
