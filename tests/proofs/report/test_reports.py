from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from tests.proofs.commands import EXAMPLES, returning, rows, sliceproof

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

    def all(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]

    def named_lines(self):
        return [int(each["data-number"]) for _, each in self.tags if each.get("class") == "line fault"]


def compared(folder, source, target):
    (folder / "a.mlir").write_text(source)
    (folder / "b.mlir").write_text(target)
    sliceproof("compare", folder / "a.mlir", folder / "b.mlir", "--html", folder / "r.html")
    return Page(folder / "r.html")


def test_the_users_text_stays_text(tmp_path):
    source, target = tmp_path / '<script>"\x02é.mlir', tmp_path / "target.mlir"
    source.write_text(HOSTILE.replace("NUMBER", "7"))
    target.write_text(HOSTILE.replace("NUMBER", "8"))
    status, (row,) = rows("compare", source, target, "--html", tmp_path / "r.html", "--junit", tmp_path / "r.xml")
    assert status == 1
    assert "listings" not in row
    page = Page(tmp_path / "r.html")
    assert not [tag for tag, attributes in page.tags if tag == "script" or "src" in attributes]
    assert set(page.all("href")) <= {f"#{anchor}" for anchor in page.all("id")}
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


@pytest.mark.parametrize(
    ("source", "target", "shown", "lines"),
    [
        (returning(1), returning(2).replace("() -> i32", "() -> i8"), ["constant 1", "constant 2"], [3]),
        (returning(1), returning(2).replace("%c = ", "%c "), ["constant 1", "constant 2"], [2]),
        (returning(1).replace("return %c", "return %d"), returning(2), ["constant 1"], [3]),
        ((EXAMPLES / "overlapping_tiles.mlir").read_text(), returning(2), ["%high = memref.subview"], [4, 5]),
    ],
    ids=["invalid target", "unreadable target", "unreadable source", "invalid source"],
)
def test_a_bad_program_is_shown_with_the_lines_at_fault(tmp_path, source, target, shown, lines):
    page = compared(tmp_path, source, target)
    assert all(text in page.text for text in shown)
    assert page.named_lines() == lines


def test_a_passs_output_has_the_sources_names_for_its_arguments(tmp_path):
    (file := tmp_path / "a.mlir").write_text(
        """func.func @f(%arg1: i32, %0: i32) -> i32 {
             %a = arith.subi %arg1, %0 {note = "%arg0"} : i32
             %unused = arith.subi %0, %0 : i32
             return %a : i32
           }"""
    )
    sliceproof("check", file, "--using", "upstream", "--html", tmp_path / "r.html", "--", "--cse")
    assert '%_0 = arith.subi %arg1, %0 {note = "%arg0"}' in Page(tmp_path / "r.html").text


def test_an_input_has_both_names_if_the_target_has_its_own(tmp_path):
    source = "func.func @f(%m: i32, %n: i32) -> i32 { return %m : i32 }"
    page = compared(tmp_path, source, "func.func @f(%arg0: i32, %n: i32) -> i32 { return %n : i32 }")
    assert "%m (%arg0 in the target)" in page.text
    assert "%n (" not in page.text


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
