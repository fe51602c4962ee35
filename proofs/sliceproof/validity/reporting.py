"""The table of what a verifier catches."""

from collections.abc import Sequence
from itertools import groupby

from .programs import InvalidProgram


def coverage_table(programs: Sequence[InvalidProgram]) -> list[str]:
    """A row for each rule. It has counts alone if no verifier was tried."""
    was_tried = any(program.caught is not None for program in programs)
    rows = [("rule", "caught", "neighbours accepted") if was_tried else ("rule", "programs", "neighbours")]
    groups = [(label, list(group)) for label, group in groupby(programs, lambda program: program.label)]
    for label, group in [*groups, ("total", list(programs))] if len(groups) > 1 else groups:
        caught = sum(bool(program.caught) for program in group)
        accepted = sum(sum(program.neighbours_accepted or ()) for program in group)
        counts = ((caught, len(group)), (accepted, sum(len(program.neighbours) for program in group)))
        invalid, valid = (f"{part} of {whole}" if was_tried else str(whole) for part, whole in counts)
        rows.append((label, invalid, valid))
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
