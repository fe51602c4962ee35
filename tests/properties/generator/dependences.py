"""Nests of loops whose iterations feed each other, each with another schedule that may or may not respect that."""

from dataclasses import dataclass, replace

from sliceproof.hunter.choices import Choices

SIDE = 7
LONGEST = SIDE - 2
_BUFFER = f"memref<{SIDE}x{SIDE}xf32>"
ORDERS = "plain", "interchanged", "reversed", "tiled", "jammed", "pipelined", "parallel"


@dataclass(frozen=True)
class Statement:
    """It stores 0.7 times its first read, less its second. Each access is a buffer and two subscripts."""

    write: tuple[str, str, str]
    reads: tuple[tuple[str, str, str], tuple[str, str, str]]


@dataclass(frozen=True)
class Schedule:
    statements: tuple[Statement, ...]
    is_fused: bool
    may_alias: bool
    is_dynamic: bool
    order: str = "plain"

    @property
    def text(self) -> str:
        promise = "" if self.may_alias else "{llvm.noalias}"
        nests = [self.statements] if self.is_fused else [(each,) for each in self.statements]
        return f"""func.func @f(%A: {_BUFFER} {promise}, %B: {_BUFFER} {promise}, %size: index) {{
  %scale = arith.constant 0.7 : f32
  %c0 = arith.constant 0 : index
  %n = {"arith.maxsi %size, %c0" if self.is_dynamic else f"arith.constant {LONGEST}"} : index
{"".join(_nest(each, self.order) for each in nests)}
  return
}}"""


def _place(access, i, j):
    buffer, *subscripts = access
    row, column = (each.replace("i", f"({i})").replace("j", f"({j})") for each in subscripts)
    return f"{buffer}[{row}, {column}] : {_BUFFER}"


def _body(statements, i, j, tag="", first_read=None):
    lines = []
    for number, each in enumerate(statements):
        a, b, scaled, new = (f"%{name}{number}{tag}" for name in ("a", "b", "scaled", "new"))
        if first_read and not number:
            a = first_read
        else:
            lines.append(f"{a} = affine.load {_place(each.reads[0], i, j)}")
        lines += [
            f"{b} = affine.load {_place(each.reads[1], i, j)}",
            f"{scaled} = arith.mulf {a}, %scale : f32",
            f"{new} = arith.subf {scaled}, {b} : f32",
            f"affine.store {new}, {_place(each.write, i, j)}",
        ]
    return "\n".join(lines)


def _loop(counter, body, bounds="0 to %n"):
    return f"affine.for {counter} = {bounds} {{\n{body}\n}}\n"


def _nest(statements, order):
    body = _body(statements, "%i", "%j")
    if order == "interchanged":
        return _loop("%j", _loop("%i", body))
    if order == "parallel":
        return f"affine.parallel (%i) = (0) to (symbol(%n)) {{ {_loop('%j', body)} }}\n"
    if order == "reversed":
        return _loop("%i", _loop("%j", _body(statements, "symbol(%n) - 1 - %i", "%j")))
    if order == "tiled":
        tile = "affine_map<(d) -> (d)>({0}) to min affine_map<(d)[n] -> (d + 2, n)>({0})[%n]".format
        points = _loop("%i", _loop("%j", body, tile("%J")), tile("%I"))
        return _loop("%I", _loop("%J", points, "0 to %n step 2"), "0 to %n step 2")
    if order == "jammed":
        even, both = (
            "affine_map<()[n] -> (n floordiv 2 * 2)>()[%n]",
            f"{body}\n{_body(statements, '%i + 1', '%j', 'x')}",
        )
        return _loop("%i", _loop("%j", both), f"0 to {even} step 2") + _loop("%i", _loop("%j", body), f"{even} to %n")
    if order == "pipelined":
        early = statements[0].reads[0]
        return _loop(
            "%i",
            f"""%first = affine.load {_place(early, "%i", "0")}
%last = affine.for %j = 0 to affine_map<()[n] -> (n - 1)>()[%n] iter_args(%early = %first) -> f32 {{
%next = affine.load {_place(early, "%i", "%j + 1")}
{_body(statements, "%i", "%j", "", "%early")}
affine.yield %next : f32 }}
{_body(statements, "%i", "symbol(%n) - 1", "x", "%last")}""",
        )
    return _loop("%i", _loop("%j", body))


def _access(choices: Choices, buffers, reach) -> tuple[str, str, str]:
    row, column = (f"{counter} + {choices.choose(reach)}" for counter in "ij")
    return choices.choose(buffers), *choices.choose([(row, column)] * 5 + [(column, row), (row, "1")])


def rescheduled(choices: Choices) -> tuple[Schedule, Schedule]:
    statements = tuple(
        Statement(_access(choices, [buffer], [1]), tuple(_access(choices, ["%A", "%B"], [0, 1, 1, 2]) for _ in "ab"))
        for buffer in ("%A", "%B")[: choices.between(1, 2)]
    )
    source = Schedule(statements, choices.happens(0.5), choices.happens(0.25), choices.happens(0.5))
    return source, replace(source, is_fused=source.is_fused != choices.happens(0.4), order=choices.choose(ORDERS))
