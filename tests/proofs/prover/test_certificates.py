"""`--emit-certificate` and `--certificate`."""

import json
import shutil
from pathlib import Path

import pytest

from sliceproof.prover import decision
from tests.proofs.commands import LOOP, MAXIMUM, rows

TILED = Path(__file__).parents[3] / "docs" / "examples" / "tiled_add"
SOURCE, TARGET = (TILED.with_suffix(f".{side}.mlir") for side in ("src", "tgt"))


@pytest.fixture
def file(tmp_path):
    assert rows("compare", SOURCE, TARGET, "--emit-certificate", tmp_path / "proof.json")[0] == 0
    return tmp_path / "proof.json"


def recheck(file, source=SOURCE, target=TARGET):
    status, (row,) = rows("compare", source, target, "--certificate", file)
    return status, row["verdict"], row["reason"]


def edit(file, change):
    contents = json.loads(file.read_text())
    change(contents)
    file.write_text(json.dumps(contents))


def test_a_certificate_is_checked_without_a_search(file, monkeypatch):
    monkeypatch.delattr(decision, "search")
    assert recheck(file) == (0, "proved", "for all inputs")


def test_a_certificate_that_counts_effects_is_checked_again(tmp_path):
    text = "func.func @f() {{ affine.for %i = 0 to 9000 step {} {{ {} }} return }}".format
    (source := tmp_path / "source.mlir").write_text(text(1, '"test.tick"() : () -> ()'))
    (target := tmp_path / "target.mlir").write_text(text(2, '"test.tick"() : () -> () ' * 2))
    rows("compare", source, target, "--emit-certificate", file := tmp_path / "proof.json")
    assert "dataflow" in file.read_text() and recheck(file, source, target)[1] == "proved"


def test_a_certificate_outlasts_a_move_of_its_files(file, tmp_path):
    moved = tmp_path / "moved.mlir"
    moved.write_text("\n\n" + SOURCE.read_text())
    assert recheck(file, moved, shutil.copy(TARGET, tmp_path))[1] == "proved"


def test_a_wrong_target_is_unknown_and_names_the_obligation(file, tmp_path):
    (wrong := tmp_path / "wrong.mlir").write_text(TARGET.read_text().replace("linalg.add", "linalg.sub"))
    assert recheck(file, target=wrong) == (3, "unknown", "the certificate fails: the value check of result 0")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda entry: entry.update(function="@other"), "there is no certificate for @add"),
        (lambda entry: entry.update(certificate=[1]), "the certificate is garbled: Expected `object`, got `array`"),
        (lambda entry: entry.update(certificate={"trips": -1}), "the certificate is garbled: Expected `int` >= 0"),
        (lambda entry: entry.update(certificate={}), "it never happens that: more than 2 iterations"),
    ],
)
def test_a_garbled_entry_costs_the_proof(file, change, reason):
    edit(file, lambda contents: change(contents["entries"][0]))
    status, verdict, said = recheck(file)
    assert (status, verdict) == (3, "unknown") and reason in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a file of certificates"),
        ("[]", "not a file of certificates"),
        ('{"sliceproof_certificates": 2, "entries": []}', "it has version 2"),
    ],
)
def test_another_file_is_an_error(file, text, cause):
    file.write_text(text)
    status, verdict, said = recheck(file)
    assert (status, verdict) == (2, "error") and f"{file}: {cause}" in said


def test_functions_of_one_name_each_get_their_own(tmp_path):
    plain = MAXIMUM.replace("@f", "@add")
    source, target, file = (tmp_path / name for name in ("s.mlir", "t.mlir", "proof.json"))
    source.write_text(f"{plain}// -----\n{SOURCE.read_text()}")
    target.write_text(f"{plain.replace('%n, %z', '%z, %n')}// -----\n{TARGET.read_text()}")
    rows("compare", source, target, "--emit-certificate", file)
    assert [row["verdict"] for row in rows("compare", source, target, "--certificate", file)[1]] == ["proved"] * 2


def test_a_bounded_pair_has_no_certificate(tmp_path):
    source, target, file = (tmp_path / name for name in ("s.mlir", "t.mlir", "proof.json"))
    source.write_text(LOOP)
    target.write_text(MAXIMUM)
    assert rows("compare", source, target, "--max-trips", 2, "--emit-certificate", file)[1][0]["verdict"] == "bounded"
    assert json.loads(file.read_text())["entries"] == []


def test_an_input_is_not_overwritten(file):
    before = file.read_text()
    assert rows("compare", SOURCE, TARGET, "--certificate", file, "--emit-certificate", file)[0] == 2
    assert file.read_text() == before
