"""The page that `--html` writes, in Chromium."""

import pytest

from sliceproof import Counterexample, Result, Verdict
from sliceproof.report.outcomes import judge
from sliceproof.report.page import html_report
from tests.site.test_browser import browser, page  # noqa: F401


def refutation(file):
    old, new = ({"shape": [16], "data": [first, *range(1000, 1015)]} for first in (1, -123456789))
    source, target = ({"results": [form], "buffers": {}, "effects": [], "stop": None} for form in (old, new))
    example = Counterexample(
        inputs=[old], names=["%t"], unknown=[], check="value", op="op", location=file, source=source, target=target
    )
    return Result(verdict=Verdict.REFUTED, reason="wrong " * 40, file=file, function="@f", counterexample=example)


@pytest.fixture
def report(page, tmp_path):  # noqa: F811
    """On a phone. The first two results have one name."""
    results = [refutation(f"tests/{'long_' * 12}{max(number, 1)}.mlir") for number in range(50)]
    results.append(Result(verdict=Verdict.PROVED, reason="for all inputs", file="tests/right.mlir", function="@f"))
    (path := tmp_path / "report.html").write_text(html_report([judge(result, None) for result in results]))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(path.as_uri())
    return page


def is_in_view(locator):
    return 0 <= locator.bounding_box()["y"] < 800


def test_many_failures_start_closed(report):
    assert report.locator("details[open]").count() == 0


def test_the_index_leads_to_each_verdict(report):
    report.locator("nav a", has_text="passed").click()
    assert is_in_view(report.get_by_text("right.mlir"))


@pytest.mark.parametrize("number", [1, 30])
def test_a_link_opens_its_result_alone(report, number):
    result = report.locator(".result").nth(number)
    url = report.url + result.locator(".link a").get_attribute("href")
    report.goto("about:blank")
    report.goto(url)
    result.locator(".link").wait_for(timeout=5000)
    assert report.locator("details[open]").count() == 1
    assert is_in_view(result.locator("summary"))


def test_an_open_result_fits_a_phone(report):
    report.locator(".result summary").first.click()
    assert report.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_two_runs_stay_in_line_when_they_scroll(report):
    report.locator(".result summary").first.click()
    source, target = (figure.locator("g").last for figure in report.locator(".result[open] .runs svg").all())
    target.scroll_into_view_if_needed()
    assert source.bounding_box()["x"] == target.bounding_box()["x"] < 390
