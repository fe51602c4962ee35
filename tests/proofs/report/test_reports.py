from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from tests.proofs.commands import EXAMPLES, rows, sliceproof

HOSTILE = """func.func @"<script>f</script>"(%t: tensor<2xi32>, %ok: i1) -> tensor<2xi32> { // </pre><script>\x01
  cf.assert %ok, "<script>\\01]]>"
  %i = arith.constant 1 : index
  %c = arith.constant NUMBER : i32
  %r = tensor.insert %c into %t[%i] : tensor<2xi32>
  return %r : tensor<2xi32>
}
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_users_text_stays_text(tmp_path):
    source, target = tmp_path / '<script>"\x02é.mlir', tmp_path / "target.mlir"
    source.write_text(HOSTILE.replace("NUMBER", "7"))
    target.write_text(HOSTILE.replace("NUMBER", "8"))
    status, (row,) = rows("compare", source, target, "--html", tmp_path / "r.html", "--junit", tmp_path / "r.xml")
    assert status == 1
    assert "listings" not in row
    page = Page(tmp_path / "r.html")
    assert not [tag for tag, attributes in page.tags if tag == "script" or {"src", "href"} & set(attributes)]
    assert all(text in page.text for text in ("</pre><script>", "constant 7", "constant 8"))
    assert page.tags.count(("g", {"class": "marked"})) == 2
    (case,) = ElementTree.parse(tmp_path / "r.xml").iter("testcase")
    assert case.get("classname").endswith('<script>"\\x02é.mlir')
    assert case.find("failure").get("type") == "refuted"


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (("check", EXAMPLES / "fill_slice.mlir"), ["%tile = linalg.fill", "tensor.extract_slice"]),
        (("prove", EXAMPLES / "swap_wrong.mlir"), ["func.func @src", "func.func @tgt", "differs"]),
    ],
)
def test_the_source_stands_beside_the_target(tmp_path, command, shown):
    sliceproof(*command, "--html", tmp_path / "r.html")
    assert all(text in Page(tmp_path / "r.html").text for text in shown)


def test_junit_counts_and_names_its_cases(tmp_path):
    lit = EXAMPLES / "lit" / "fold.mlir"
    sliceproof("check", "--lit", lit, tmp_path / "missing.mlir", "--junit", tmp_path / "r.xml")
    root = ElementTree.parse(tmp_path / "r.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["4", "0", "1", "2"]
    assert "@read_back [-canonicalize]" in [case.get("name") for case in root.iter("testcase")]


@pytest.mark.parametrize("flag", ["--html", "--junit"])
@pytest.mark.parametrize("path", ["missing/r", ".", "input.mlir"])
def test_a_bad_path_fails_before_the_proofs(tmp_path, flag, path):
    done = sliceproof("check", EXAMPLES / "fill_slice.mlir", flag, tmp_path / path)
    assert (done.exit_code, done.stdout) == (2, "")
    assert str(tmp_path / path) in done.stderr
    assert not list(tmp_path.iterdir())
