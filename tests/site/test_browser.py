"""The built site in Chromium. `SLICEPROOF_SITE` names its folder, if that is not `docs/_build`."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from sliceproof_spec import ir

DOCS = Path(__file__).parents[2] / "docs"
SITE = Path(os.environ.get("SLICEPROOF_SITE", DOCS / "_build")).resolve()
PAGES = ["index", *sorted(str(p.relative_to(DOCS).with_suffix("")) for p in DOCS.glob("[!_]*/**/*.md"))]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SIZES = "elements => elements.map(each => each.getBoundingClientRect()).map(box => Math.min(box.width, box.height))"

CUT_OFF = (
    "tables => tables.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.innerText.slice(0, 80))"
)
COPIED = """buttons => buttons.map(button => {
    const listing = button.closest("[class*=highlight-]"), caption = listing.previousElementSibling;
    const file = caption?.matches(".code-block-caption") ? caption.querySelector(".caption-text").textContent : "";
    let copied;
    document.execCommand = () => copied = document.activeElement.value;
    button.click();
    return [listing.className.match(/highlight-(\\w+)/)[1], file, copied];
})"""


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
    for width in (1400, 1100, 760, 390, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator(".table-wrapper").evaluate_all(CUT_OFF) == [], width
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


def test_on_a_phone_each_cell_has_its_heading(page):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, "spec/contracts")
    row = page.locator("tr", has=page.locator("[id='subset.slice']"))
    headings = row.locator(".column").evaluate_all("all => all.map(each => getComputedStyle(each, '::before').content)")
    assert headings == ['"Promise"', '"Verdict"']
    assert row.locator(".badge").is_visible()


@pytest.mark.parametrize("name", PAGES)
def test_what_a_button_copies_is_whole(page, name):
    visit(page, name)
    for language, file, text in page.locator(".copybtn").evaluate_all(COPIED):
        if (path := DOCS.parent / file).is_file():
            assert text.strip() == path.read_text().strip()
        elif language == "mlir":
            assert ir.parse(ir.Source(text)).functions
        elif language == "python":
            compile(text, name, "exec")
        elif language == "console":
            assert {shlex.split(line)[0] for line in text.splitlines()} == {"sliceproof"}
            assert all((DOCS.parent / word).exists() for word in shlex.split(text) if word.endswith((".mlir", ".py")))
        if language == "mlir" and "sliceproof.any_rank" in text:
            assert "@src" in text and "@tgt" in text


def test_a_button_copies_a_command_without_its_prompt_and_output(page):
    page.context.grant_permissions(["clipboard-read"])
    visit(page, "manual/tutorial")
    page.locator("#see-it-fail .copybtn").click()
    assert page.evaluate("navigator.clipboard.readText()") == "sliceproof prove docs/examples/swap_wrong.mlir"


def test_a_line_that_output_cites_has_its_number(page):
    visit(page, "manual/tutorial")
    (line,) = re.findall(r"at fault .*:(\d+):", page.locator("#see-it-fail").inner_text())
    assert re.search(rf"^ *{line} +%u = tensor.insert_slice %b", page.locator("#write-the-rule pre").inner_text(), re.M)


@pytest.mark.parametrize(
    ("query", "method", "contract"),
    [
        ("isEquivalentSubset", "is_equivalent_subset", "equivalent.value"),
        ("bufferizesToMemoryRead", "reads", "bufferizable.unread"),
    ],
)
def test_a_search_for_mlirs_name_leads_to_the_method_its_contract_and_the_verdicts(page, query, method, contract):
    page.goto(f"{(SITE / 'search.html').as_uri()}?q={query}")
    page.locator("ul.search li a").first.click()
    assert page.locator("p:target").inner_text().startswith(f"{method}(")
    page.locator("p:target ~ p a", has_text=contract).first.click()
    row = page.locator("tr:has(:target)")
    assert row.locator(".methods").inner_text() == f"Of {method}:"
    row.locator(".tally a").click()
    page.locator("ul:target .badge.proved").first.wait_for(timeout=5000)


def test_the_library_shows_preconditions_unfolded(page):
    visit(page, "manual/library")
    assert page.locator(".hll:visible", has_text='cf.assert %apart, "the slices are disjoint"').count()


def test_a_term_links_to_the_glossary_and_says_what_it_means(page):
    visit(page, "spec/faults/bufferization")
    link = page.locator("a[href$='glossary.html#term-loan']")
    assert link.get_attribute("title").startswith("One execution of bufferization.to_tensor")
