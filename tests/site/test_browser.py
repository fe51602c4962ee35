"""The built site in Chromium. `SLICEPROOF_SITE` names its folder, if that is not `docs/_build`."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parents[2] / "docs"
SITE = Path(os.environ.get("SLICEPROOF_SITE", DOCS / "_build")).resolve()
PAGES = ["index", *sorted(str(p.relative_to(DOCS).with_suffix("")) for p in DOCS.glob("[!_]*/**/*.md"))]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SIZES = "elements => elements.map(each => each.getBoundingClientRect()).map(box => Math.min(box.width, box.height))"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


def visit(page, name):
    page.goto((SITE / f"{name}.html").as_uri())


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_and_needs_only_the_site(page, name):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("requestfailed", lambda request: errors.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    visit(page, name)
    for width in (1400, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert all(page.locator("article math:visible, article svg.tensor").evaluate_all(SIZES))
    assert [url for url in requests if not url.startswith(SITE.as_uri())] == []
    assert errors == []


def test_maths_is_laid_out(page):
    visit(page, "spec/ops/tensor")
    first, _, last = (row.bounding_box() for row in page.locator("#insert-slice .equation mtr").all())
    assert last["y"] > first["y"] + first["height"]
    assert "\\" not in page.locator("#insert-slice .equation").inner_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_counterexample_is_drawn_in_the_pages_ink(page, scheme):
    page.emulate_media(color_scheme=scheme)
    visit(page, "spec/refinement")
    marked = page.locator("#a-counterexample svg .marked text")
    assert len(set(marked.all_text_contents())) == 2
    ink = marked.first.evaluate("text => getComputedStyle(text).color.match(/\\d+/g).map(Number)")
    assert (min(ink) > 128) == (scheme == "dark")


def test_a_constraint_links_to_the_program_that_breaks_it(page):
    visit(page, "spec/ops/tensor")
    page.locator("#insert-slice .constraints a", has_text="insertion.in_bounds").click()
    assert page.locator("p:target").inner_text() == "insertion.in_bounds The slice is in bounds."


def test_a_mark_links_to_its_meaning(page):
    visit(page, "spec/values")
    page.locator(".badge.ours a").first.click()
    assert page.url.endswith("index.html#marks")
