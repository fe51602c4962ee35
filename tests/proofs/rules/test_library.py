import pytest

import sliceproof
from sliceproof.rules.loading import library_files
from sliceproof_ref.passes import GUARDS, REUSE_GUARDS

FOLDERS = sorted({path.parent.name for path in library_files()})


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_rule_is_proved_and_needs_its_preconditions(folder):
    paths = [path for path in library_files() if path.parent.name == folder]
    results = list(sliceproof.prove(*paths, options=sliceproof.Options(jobs=1)))
    assert [(r.function, r.verdict, r.warnings) for r in results if r.verdict != "proved" or r.warnings] == []
    assert all(precondition.counterexample for result in results for precondition in result.preconditions)
    assert [result.ranks == "all" for result in results] == ["any_rank" in path.read_text() for path in paths]


def test_every_guard_of_the_reference_pass_is_a_precondition():
    text = "".join(path.read_text() for path in library_files() if path.parent.name == "elimination")
    assert [guard.__name__ for guard in (*GUARDS, *REUSE_GUARDS) if f'"{guard.__name__}"' not in text] == []


def test_no_two_rules_have_one_name():
    assert len({path.stem for path in library_files()}) == len(library_files())
