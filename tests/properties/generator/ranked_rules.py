"""Rules that can be printed at any rank, without the product's own instances: right ones, and wrong ones."""

from dataclasses import dataclass, replace

TENSORS = ("a", "b", "d")
NUMBERS = ("0", "0", "1", "p", "p", "q", "a", "b", "d", ("addi", "p", "a"), ("subi", "d", "b"), ("addi", "p", "q"))
"""A tensor's name is its size."""
KINDS = (*["insert"] * 6, "extract", "extract", "pad", "fill", "empty", "add", "produce", "poke", "peek")


@dataclass(frozen=True)
class Step:
    kind: str
    source: int
    """It counts back among the earlier tensors, as does the destination."""
    dest: int
    numbers: tuple


@dataclass(frozen=True)
class RankedRule:
    has_single: bool
    """Whether each tensor has a single dimension after its group."""
    preconditions: tuple
    source: tuple
    target: tuple

    def text(self, rank=None):
        """With no rank, the rule for every rank."""
        functions = (_Function(self, name, rank).text for name in ("src", "tgt"))
        type = _Function(self, "tgt", rank).type
        return f"func.func private @produce({type}) -> {type} attributes {{sliceproof.returns_init_shape}}\n{''.join(functions)}"


def ranked_rule(choices):
    def step():
        numbers = choices.choose(NUMBERS), choices.choose(NUMBERS), choices.choose(("1", "1", "1", "1", "2", "q"))
        return Step(choices.choose(KINDS), choices.between(0, 4), choices.choose((0, 0, 0, 1, 2)), numbers)

    def precondition():
        left, right = choices.choose(NUMBERS[3:]), choices.choose(NUMBERS)
        return choices.choose(("eq", "eq", "sle", "sle", "sge", "ne", "sgt")), left, right, choices.between(0, 2) > 0

    source = [step() for _ in range(choices.between(1, 3))]
    target, at = list(source), choices.between(0, len(source) - 1)
    preconditions = [precondition() for _ in range(choices.choose((0, 0, 1, 2)))]
    in_some = choices.happens(0.7)
    # Each change comes with what would excuse it at rank 1.
    match choices.choose((0, 0, 2, 2, 3, 4, 5)):
        case 0:
            old, new = source[at].numbers[0], step().numbers[0]
            target[at] = replace(target[at], numbers=(new, *target[at].numbers[1:]))
            preconditions += [("eq", ("addi", old, ("subi", "p", "p")), new, in_some)]
        case 2:
            source = [Step("insert", 2, 0, ("0", "0", "1")), Step("insert", 2, 0, ("a", "0", "1")), *source[1:]]
            target = [Step("empty", 0, 0, ()), *(replace(each, source=3) for each in source[:2]), *source[2:]]
            preconditions += [("eq", ("addi", "a", "b"), "d", in_some)]
        case 3:
            first, second = Step("insert", 2, 0, ("p", "0", "1")), Step("insert", 2, 0, ("q", "0", "1"))
            target = [replace(second, source=1), replace(first, source=3), *source[1:]]
            source = [first, second, *source[1:]]
            preconditions += [("sle", ("addi", "p", "a"), "q", in_some)]
        case 4:
            source.insert(at, Step("empty", 0, 0, ()))
        case _:
            target[at] = step()
    return RankedRule(choices.between(0, 5) == 0, tuple(preconditions), tuple(source), tuple(target))


class _Function:
    def __init__(self, rule, name, rank):
        self.lines, self.is_template = [], rank is None
        self.grouped = range(1 if rank is None else rank)
        self.dims = range(len(self.grouped) + rule.has_single)
        self.type = type = f"tensor<{'?x' * len(self.dims)}i8>"
        self.tensors = [f"%{each}" for each in TENSORS]
        self.scalar = "%x"
        is_marked = name == "src" and self.is_template
        single = " {sliceproof.single = [1]}" * (is_marked and rule.has_single)
        arguments = [f"{each}: {type}{single}" for each in self.tensors]
        arguments += [f"%{each}{dim}: index" for each in "pq" for dim in self.dims]
        self.tie()
        for precondition in rule.preconditions if name == "src" else ():
            self.require(*precondition)
        for step in rule.source if name == "src" else rule.target:
            self.run(step)
        mark = "attributes {sliceproof.any_rank}" * is_marked
        body = "\n".join([*self.lines, f"return {self.tensors[-1]}, {self.scalar} : {type}, i8"])
        self.text = f"func.func @{name}({', '.join(arguments)}, %x: i8) -> ({type}, i8) {mark} {{\n{body}\n}}\n"

    def emit(self, op):
        self.lines.append(f"%v{len(self.lines)} = {op}")
        return self.lines[-1].partition(" ")[0]

    def tie(self):
        """Dead sums, by which every variable has the rule's one group."""
        for name in ("b", "d", "p", "q") if self.is_template else ():
            self.numbers(("addi", "a", name))

    def size(self, tensor, dim):
        return self.emit(f"tensor.dim {tensor}, {self.number(str(dim), dim)} : {self.type}")

    def number(self, number, dim):
        if isinstance(number, tuple):
            return self.emit(f"arith.{number[0]} {self.number(number[1], dim)}, {self.number(number[2], dim)} : index")
        if number.isdigit():
            return self.emit(f"arith.constant {number} : index")
        return self.size(f"%{number}", dim) if number in TENSORS else f"%{number}{dim}"

    def numbers(self, number):
        return f"[{', '.join(self.number(number, dim) for dim in self.dims)}]"

    def sizes(self, tensor):
        return ", ".join(self.size(tensor, dim) for dim in self.dims)

    def require(self, predicate, left, right, in_some):
        holds = None if self.is_template else self.emit(f"arith.constant {str(not in_some).lower()}")
        for dim in self.grouped:
            here = self.emit(f"arith.cmpi {predicate}, {self.number(left, dim)}, {self.number(right, dim)} : index")
            holds = self.emit(f"arith.{'ori' if in_some else 'andi'} {holds}, {here} : i1") if holds else here
        self.lines.append(f'cf.assert {holds}, ""' + " {sliceproof.in_some_dimension}" * (in_some and self.is_template))

    def run(self, step):
        type, (source, dest) = self.type, (self.tensors[~(n % len(self.tensors))] for n in (step.source, step.dest))
        first, second, stride = map(self.numbers, step.numbers) if step.numbers else ("", "", "")
        match step.kind:
            case "insert":
                op = f"tensor.insert_slice {source} into {dest}{first} [{self.sizes(source)}] {stride} : {type} into {type}"
            case "extract":
                op = f"tensor.extract_slice {dest}{first} {second} {stride} : {type} to {type}"
            case "pad":
                block = f"^bb0({', '.join(f'%i{dim}: index' for dim in self.dims)}): tensor.yield {self.scalar} : i8"
                op = f"tensor.pad {dest} low{first} high{second} {{ {block} }} : {type} to {type}"
            case "fill":
                op = f"linalg.fill ins({self.scalar} : i8) outs({dest} : {type}) -> {type}"
            case "empty":
                op = f"tensor.empty({self.sizes(dest)}) : {type}"
            case "add":
                op = f"arith.addi {source}, {dest} : {type}"
            case "produce":
                op = f"func.call @produce({dest}) : ({type}) -> {type}"
            case "poke":
                op = f"tensor.insert {self.scalar} into {dest}{first} : {type}"
            case _:
                self.scalar = self.emit(f"tensor.extract {dest}{first} : {type}")
                return
        self.tensors.append(self.emit(op))
