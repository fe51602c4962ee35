import sliceproof
from sliceproof.rules.loading import library_files
from sliceproof_ref.passes import GUARDS, REUSE_GUARDS


def test_every_rule_is_proved_and_every_guard_is_a_needed_precondition():
    results = list(sliceproof.prove(*library_files()))
    assert [(r.function, r.verdict, r.warnings) for r in results if r.verdict != "proved" or r.warnings] == []
    preconditions = [precondition for result in results for precondition in result.preconditions]
    assert all(precondition.counterexample for precondition in preconditions)
    assert {guard.__name__ for guard in (*GUARDS, *REUSE_GUARDS)} <= {
        precondition.name for precondition in preconditions
    }
