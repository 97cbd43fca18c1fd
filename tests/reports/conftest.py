import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from evenhand.results import Folder

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        assert not os.environ.get("CI"), "Chromium is not installed"
        pytest.skip("Chromium is not on the path, and CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a page, and fails if it asks for any other file, but the note of `run --watch`."""
    faults, context = [], browser.new_context()

    def page_at(path, width=1200):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        own = (path.as_uri(), "data:", "blob:")
        own += (Folder(path.parents[1]).watch_note.as_uri(),) * (path.parent.name == "reports")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.on("pageerror", faults.append)
        page.goto(path.as_uri())
        return page

    yield page_at
    context.close()
    assert not faults
