"""In Chromium: a click does what it seems to, with a mouse, a finger or the keyboard."""

import json
import random
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from evenhand.lab import game_names
from tests.driving import write
from tests.play.games import AREAS, HEXES, PITS
from tests.play.test_in_a_browser import opened, served, settle
from tests.play.test_sessions import SECRETS, TAKING

PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}


@contextmanager
def seated(browser, folder, game, rival="random", **device):
    """`game` is a shipped one, or else its source."""
    name = game if game in game_names() else write(folder / "g.py", game).name
    write(folder / "a.yaml", f"game: {name}\nplayers: 2")
    faults = []
    with served(folder, "a.yaml") as address:
        page = opened(browser, address, faults, **device)
        page.get_by_label("Seat 2").select_option(rival)
        page.get_by_label("Deal").fill("7")
        page.get_by_role("button", name="Start").dblclick(delay=30)
        settle(page)
        page.wait_for_timeout(500)
        yield page
        page.close()
    assert not faults


def moves_in(folder, seat=None):
    (file,) = folder.glob("results/logs/plays/*/[0-9]*.json")
    moves = json.loads(file.read_text("utf-8"))["moves"]
    return [move["words"] for move in moves if seat in (None, move["seat"])]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
def test_a_double_click_starts_one_game_and_makes_one_move(browser, tmp_path, device):
    with seated(browser, tmp_path, TAKING, "", **device) as page:
        at = centre(page.locator(".offer").first)
        for count in (1, 2):
            page.touchscreen.tap(*at) if device else page.mouse.click(*at, click_count=count)
            settle(page)
        expect(page.locator("#question")).to_contain_text("2nd seat")
        assert moves_in(tmp_path) == ["chooses low 1"]


def test_undo_on_the_cover_shows_nobodys_hand(browser, tmp_path):
    with seated(browser, tmp_path, SECRETS, "") as page:
        page.get_by_role("button", name="Show the table").click()
        page.get_by_role("button", name="Bury Ant").click()
        expect(page.locator("#cover h2")).to_have_text("Pass the screen to the 2nd seat.")
        page.get_by_role("button", name="Undo").dblclick()
        assert moves_in(tmp_path) == ["chooses bury Ant"]
        page.get_by_role("button", name="Go ahead").click()
        expect(page.locator("#cover h2")).to_have_text("Pass the screen to the 1st seat.")
        assert moves_in(tmp_path) == []
        assert not any(card in page.locator("#desk").text_content() for card in ("Ant", "Bee"))


def test_the_keyboard_keeps_its_place_and_a_second_enter_does_nothing(browser, tmp_path):
    with seated(browser, tmp_path, TAKING) as page:
        for _ in range(2):
            expect(page.locator("#question")).to_be_focused()
            for key in ("Tab", "Enter"):
                page.keyboard.press(key)
            settle(page)
            page.keyboard.press("Enter")
        assert moves_in(tmp_path, 0) == ["chooses low 1"] * 2


@pytest.mark.parametrize("game", game_names())
def test_on_a_phone_the_question_and_a_hint_are_in_view_after_every_move(browser, tmp_path, game):
    luck = random.Random(1)
    with seated(browser, tmp_path, game, **PHONE) as page:
        for _ in range(20):
            page.evaluate(
                "document.querySelectorAll('#offers details').forEach(x => x.open = true)"
            )
            offers = page.locator(".offer")
            offer = offers.nth(luck.randrange(offers.count() // 2, offers.count()))
            offer.scroll_into_view_if_needed()
            offer.press("Enter")
            settle(page)
            expect(page.locator("#question")).to_be_in_viewport(ratio=1)
            expect(page.locator("#offers :is(.offer, summary)").first).to_be_in_viewport()
        page.locator("#panel").evaluate("panel => panel.scrollTop = 1e4")
        page.locator("#hint").tap()
        page.get_by_role("button", name="Go ahead").tap()
        expect(page.locator(".hinted").first).to_be_in_viewport(ratio=0.9)
        cut = (
            "[...document.querySelectorAll('.piece *')].filter(x => x.scrollWidth > "
            "x.clientWidth + 1)"
        )
        assert page.evaluate(f"{cut}.map(x => x.textContent)") == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_news_that_does_not_fit_is_one_tap_away(browser, tmp_path):
    gifts = "for n in range(1, 8):\n            self.change('score', n, seat=1 - self.seat)"
    game = TAKING.replace('self.change("score", action[1])', gifts)
    with seated(browser, tmp_path, game, **PHONE) as page:
        page.locator(".offer").first.tap()
        page.locator(".news").get_by_role("button", name="2 more").tap()
        lines = page.locator("#sheet p").all_text_contents()
        assert [f"{n} " in line for n, line in enumerate(lines, 1)] == [True] * 7


def test_on_a_phone_a_tap_reads_a_tile_and_a_move_can_be_called_off(browser, tmp_path):
    with seated(browser, tmp_path, "wards", **PHONE) as page:
        page.locator(".offer").first.press("Enter")
        settle(page)
        for tile in page.locator(".grid .usable .name").all_inner_texts()[:3]:
            page.locator(".grid .piece", has_text=tile).tap()
            expect(page.locator("#chosen")).to_contain_text(tile)
            page.locator("#cancel").press("Enter")
            page.wait_for_timeout(500)
        page.get_by_text("for its ability").tap()
        page.locator(".offer", has_text="in other cards").first.press("Enter")
        expect(page.locator("#question")).to_contain_text("Pay")
        page.locator("#back").press("Enter")
        expect(page.locator("#question")).to_have_text("Play cards, or end your turn")
        assert len(moves_in(tmp_path, 0)) == 1


def test_a_click_on_the_first_pit_sows_the_first_pit(browser, tmp_path):
    with seated(browser, tmp_path, PITS) as page:
        page.locator(".piece").first.click()
        settle(page)
        assert moves_in(tmp_path, 0) == ["chooses sow 0"]


@pytest.mark.parametrize(
    ("game", "device", "spaces"),
    [
        (HEXES, {}, ["-1, -1", "-2, 0", "-2, 1"]),
        (AREAS, {}, ["Moor", "Mine", "Moor"]),
        (AREAS, PHONE, ["Mill", "Quay", "Moor"]),
    ],
    ids=["hexes", "areas", "areas on a phone"],
)
def test_a_map_is_played_by_clicking_it(browser, tmp_path, game, device, spaces):
    with seated(browser, tmp_path, game, **device) as page:
        for turn, name in enumerate(spaces):
            space = page.locator(".map .piece", has=page.get_by_text(name, exact=True))
            space.tap() if device else space.click()
            if device:
                assert len(moves_in(tmp_path, 0)) == turn
                page.locator(".offer").tap()
            settle(page)
            expect(space.get_by_title("of the 1st seat").first).to_be_visible()
        expect(page.locator("#outcome")).to_be_visible()
        assert [words.split(" ", 2)[2] for words in moves_in(tmp_path, 0)] == spaces
