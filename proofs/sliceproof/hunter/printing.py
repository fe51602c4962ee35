"""A hunt's findings and tally, as lines of JSON and as text."""

import json
from collections.abc import Iterator

from ..report.results import details, result_to_json
from ..results import Verdict
from .outcomes import Finding, Tally


def finding_to_json(finding: Finding) -> str:
    fields = {"cause": finding.cause, "program": finding.program, "path": finding.path and str(finding.path)}
    return json.dumps(json.loads(result_to_json(finding.result)) | fields)


def tally_to_json(tally: Tally) -> str:
    counts = ("programs", "changed", "non_vacuous", "declined", "invalid", "verdicts", "notes")
    causes = [finding.cause for finding in tally.findings]
    return json.dumps({name: getattr(tally, name) for name in counts} | {"causes": causes, "seconds": tally.seconds})


def show_finding(finding: Finding) -> Iterator[str]:
    yield f"{finding.result.verdict}: {finding.result.reason}"
    yield f"  cause     {finding.cause}"
    yield from details(finding.result)
    yield from (f"  | {line}" for line in finding.program.split("\n") if line.strip())


def show_tally(tally: Tally) -> Iterator[str]:
    counts = [(tally.verdicts.get(verdict, 0), str(verdict)) for verdict in Verdict]
    counts += [(tally.declined, "declined by the passes"), (tally.invalid, "invalid")]
    kinds = ", ".join(f"{count} {kind}" for count, kind in counts if count)
    yield f"{tally.programs} programs: {kinds or 'none tried'}"
    if tally.changed:
        shares = tally.changed / tally.programs, tally.non_vacuous / tally.changed
        yield "{:.0%} changed by the passes, and {:.0%} of those not vacuous".format(*shares)
    for finding in sorted(tally.findings, key=lambda finding: finding.cause):
        native = f" ({finding.result.native.partition(':')[0]})" if finding.result.native else ""
        yield f"{finding.cause}{native}: {finding.path}"
    yield from tally.notes
