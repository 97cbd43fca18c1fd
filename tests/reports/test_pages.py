import duckdb
import pytest

from evenhand.study.discovery import SHIPPED
from tests.driving import evenhand, query, write

STUDIES = [path.stem for path in SHIPPED.glob("*.yaml")]
HIDDEN_ESTIMATES = """() => [...document.querySelectorAll('figure th:nth-child(2)')].filter(
    cell => cell.getBoundingClientRect().right > innerWidth).length"""
SPILLING_LABELS = """() => [...document.querySelectorAll('.panel text')].filter(text => {
    const inner = text.getBoundingClientRect(), outer = text.closest('svg').getBoundingClientRect();
    return inner.left < outer.left - 12 || inner.right > outer.right + 12;
}).map(text => text.textContent)"""
OPENING = """() => {
    document.querySelectorAll('#answer .panel svg').forEach(svg => svg.style.display = 'none');
    return ['header', '#answer'].map(part => document.querySelector(part).innerText).join(' ');
}"""


def report(shipped, study):
    return shipped(study) / f"results/reports/{study}.html"


@pytest.mark.parametrize("study", STUDIES)
def test_a_report_opens_with_a_graded_claim_and_its_chart_in_200_words(visit, shipped, study):
    page = visit(report(shipped, study))
    assert len(page.evaluate(OPENING).split()) <= 200
    assert 1 <= page.locator("#answer .grade").count() <= 5
    assert 1 <= page.locator(".steps pre").count() <= 3
    chart = page.locator(".main-claim .panels").bounding_box()
    assert chart["y"] + chart["height"] <= 900
    assert sum(figure.is_visible() for figure in page.locator("figure").all()) <= 10
    for link in page.locator("#answer a.more").all():
        assert page.locator(link.get_attribute("href")).count() == 1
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


def test_the_index_links_to_each_report(visit, shipped):
    page = visit(shipped("london_poverty") / "results/reports/index.html")
    assert page.get_attribute("h2 a", "href") == "./london_poverty.html"
    opening = query(
        shipped("london_poverty"), "SELECT answer, grade FROM answers WHERE opens ORDER BY position"
    )
    assert page.locator("dd").all_inner_texts() == [f"{text} {grade}" for text, grade in opening]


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
