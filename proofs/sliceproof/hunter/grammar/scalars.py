"""Elements, indices and conditions."""

from .builder import Builder, Shaped, commas


def element(b: Builder) -> str:
    if b.scope.elements and b.happens(0.6):
        return b.recent(b.scope.elements)
    b.scope.elements.append(name := b.argument("v", b.element, b.element_data()))
    return name


def index(b: Builder, value: int) -> str:
    """An index that has this value under the program's input."""
    known = [name for name, its_value in b.scope.indices if its_value == value]
    if known and b.happens(0.6):
        return b.recent(known)
    name = b.pick({_argument: 6, Builder.constant: 2, _computed: 4 * b.has_room, _loaded: 1, _measured: 0.5})(b, value)
    b.scope.indices.append((name, value))
    return name


def _argument(b: Builder, value: int) -> str:
    return b.argument("n", "index", value)


def _loaded(b: Builder, value: int) -> str:
    """Unlike an argument, it may be undef."""
    return b.define_early_or_here("n", f"tensor.extract {b.argument('a', 'tensor<index>', value)}[] : tensor<index>")


def _measured(b: Builder, value: int) -> str:
    sized = [(tensor, dim) for tensor in b.scope.tensors for dim, size in enumerate(tensor.shape) if size == value]
    return dimension(b, *b.recent(sized)) if sized else _argument(b, value)


def dimension(b: Builder, tensor: Shaped, dim: int) -> str:
    return b.define("n", f"tensor.dim {tensor}, {b.constant(dim)} : {tensor.type}")


def _computed(b: Builder, value: int) -> str:
    other = b.between(1, 2)
    second = b.pick({_argument: 1, _loaded: 1, Builder.constant: 0.5})(b, other)
    match b.pick({"sum": 2, "quotient": 1, "cancelling": 2}):
        case "sum":
            return b.define("n", f"arith.addi {index(b, value - other)}, {second} : index")
        case "quotient":
            division = "arith.divui" if value >= 0 else "arith.divsi"
            return b.define("n", f"{division} {index(b, value * other)}, {second} : index")
    # As the end of a range, less its start.
    end = b.define("n", f"arith.addi {second}, {b.pick({Builder.constant: 2, index: 1})(b, value)} : index")
    return b.define("n", f"arith.subi {end}, {second} : index")


def position(b: Builder, container: Shaped) -> str:
    return f"{container}[{commas(offset(b, max(size - 1, 0)) for size in container.shape)}]"


def offset(b: Builder, most: int) -> str:
    """An index from 0 to `most`."""
    counters = [name for name, trips in b.scope.counters if trips - 1 <= most]
    if counters and b.chance("varying offset", 0.3):
        return b.recent(counters)
    value = b.between(0, most)
    return b.constant(value) if b.happens(0.3) else index(b, value)


def condition(b: Builder) -> str:
    if b.scope.conditions and b.happens(0.3):
        return b.recent(b.scope.conditions)
    if b.chance("loaded condition", 0.12):
        name = b.define_early_or_here("c", f"tensor.extract {b.argument('a', 'tensor<i1>', True)}[] : tensor<i1>")
    else:
        name = b.argument("c", "i1", b.happens(0.5))
    b.scope.conditions.append(name)
    return name
