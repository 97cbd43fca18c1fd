import re

import duckdb
import pytest

from evenhand.study.discovery import SHIPPED
from tests.driving import evenhand, query, write

STUDIES = [path.stem for path in SHIPPED.glob("*.yaml")]
# In pixels, inside margins of 14 mm.
A4_ACROSS, A4_DOWN = 687, 1016
HIDDEN_ESTIMATES = """() => [...document.querySelectorAll('figure th:nth-child(2)')].filter(
    cell => cell.getBoundingClientRect().right > innerWidth).length"""
SPILLING_LABELS = """() => [...document.querySelectorAll('.panel text')].filter(text => {
    const inner = text.getBoundingClientRect(), outer = text.closest('svg').getBoundingClientRect();
    return inner.left < outer.left - 12 || inner.right > outer.right + 12;
}).map(text => text.textContent)"""


def report(shipped, study):
    return shipped(study) / f"results/reports/{study}.html"


@pytest.mark.parametrize("study", STUDIES)
def test_a_report_opens_with_a_headline_a_chart_and_a_table(visit, shipped, study):
    page = visit(report(shipped, study))
    ((headline,),) = query(shipped(study), "SELECT answer FROM answers WHERE opens")
    assert page.inner_text(".headline") == headline
    assert len(headline.split()) <= 30
    assert page.locator("#answer figure").count() == 1
    assert page.locator("#answer .card table").first.is_visible()
    chart = page.locator(".main-claim .panels").bounding_box()
    assert chart["y"] + chart["height"] <= 900
    said = page.locator("#answer p, #answer td, article > p, .card th").all_inner_texts()
    assert not re.findall(r"[a-z]_[a-z]\w*", " ".join(said).replace(study, ""))
    assert page.get_attribute("header a", "href") == "./index.html"
    assert "placeholders" in page.inner_text("header")


@pytest.mark.parametrize("study", STUDIES)
def test_every_chart_has_a_caption_and_sql_that_gives_its_figures(visit, shipped, study):
    db = duckdb.connect(shipped(study) / "results/evenhand.duckdb", read_only=True)
    figures = visit(report(shipped, study)).evaluate(
        """() => [...document.querySelectorAll('figure')].map(f => [
            f.querySelector('.caption').textContent, f.querySelectorAll('svg').length,
            f.querySelectorAll('tbody tr').length, f.querySelector('pre').textContent])"""
    )
    assert len(figures) > 8
    for caption, panels, rows, sql in figures:
        assert caption
        assert panels
        assert len(db.sql(sql).fetchall()) == rows > 0


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize("width", [360, 1280])
def test_a_report_fits_the_screen(visit, shipped, study, width):
    page = visit(report(shipped, study), width)
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate(SPILLING_LABELS) == []
    assert page.evaluate(HIDDEN_ESTIMATES) == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_print_keeps_the_charts_and_drops_the_folded_figures(visit, shipped):
    page = visit(report(shipped, "london_poverty"))
    page.emulate_media(media="print")
    assert page.locator("figure svg").first.is_visible()
    assert not page.locator("figure details").first.is_visible()


@pytest.mark.parametrize("study", STUDIES)
def test_on_a4_the_opening_fits_a_page_and_nothing_is_cut(visit, shipped, study):
    page = visit(report(shipped, study), A4_ACROSS)
    page.emulate_media(media="print")
    opening = page.locator("#answer").bounding_box()
    assert opening["y"] + opening["height"] <= A4_DOWN
    assert page.evaluate("document.documentElement.scrollWidth") <= A4_ACROSS
    heights = "[...document.querySelectorAll('.panel')].map(one => one.offsetHeight)"
    assert max(page.evaluate(heights)) <= A4_DOWN


def test_the_index_links_to_each_report(visit, shipped):
    page = visit(shipped("london_poverty") / "results/reports/index.html")
    assert page.get_attribute("h2 a", "href") == "./london_poverty.html"
    opening = query(
        shipped("london_poverty"), "SELECT answer FROM answers WHERE opens ORDER BY position"
    )
    assert page.locator("dd").all_inner_texts() == [text for (text,) in opening]


def test_users_text_shows_as_typed(visit, tmp_path):
    names = ['<b>Tom & "Jerry\'s"</b>', "$5 or $6", "=1+1", "a/b c", "_東京 {{ 7 }}"]
    variants = "".join(f"\n  ? |-\n    {name}\n  : {{}}" for name in names)
    title = "</title><script>alert(1)</script>"
    write(
        tmp_path / "s.yaml",
        f"game: london\nplayers: 2\ngames: 4\ntitle: {title}\nvariants:{variants}",
    )
    assert title in evenhand(tmp_path, "run").stdout
    page = visit(tmp_path / "results/reports/s.html")
    assert page.title() == page.inner_text("h1") == title
    assert page.locator("main b").count() == 0
    labels = page.locator(".panel text").all_text_contents()
    assert all(name in labels for name in names)
    assert all(name in page.inner_text("#answer") for name in names)
