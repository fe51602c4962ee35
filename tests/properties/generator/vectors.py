"""Steps that move elements through vectors."""

from sliceproof.hunter.grammar.builder import Shaped, commas
from sliceproof.hunter.grammar.scalars import element, index, position
from tests.properties.generator.builder import WideBuilder


def _transfer(b: WideBuilder, container: Shaped) -> tuple[str, str, str]:
    """The position, the mask and the attributes of a transfer of two elements, which may run over the end."""
    rank = len(container.shape)
    loops = commas(f"d{dim}" for dim in range(rank))
    mask = ""
    if b.one_in(2):
        size = b.between(0, 2)
        op = f"create_mask {index(b, size)}" if b.one_in(2) else f"constant_mask [{size}]"
        mask = ", " + b.define("x", f"vector.{op} : vector<2xi1>")
    promise = "true" if b.slips(3) else "false"
    map = f"affine_map<({loops}) -> (d{b.between(0, rank - 1)})>"
    return position(b, container), mask, f"{{in_bounds = [{promise}], permutation_map = {map}}}"


def _container(b: WideBuilder) -> Shaped:
    operand = b.memref if b.one_in(2) else b.tensor
    value = operand()
    return value if value.shape and all(value.shape) else operand((3,))


def _made(b: WideBuilder, type: str) -> str:
    match b.choose(("read", "read", "broadcast", "elements")):
        case "broadcast":
            return b.define("x", f"vector.broadcast {element(b)} : {b.element} to {type}")
        case "elements":
            return b.define("x", f"vector.from_elements {element(b)}, {element(b)} : {type}")
    source = _container(b)
    at, mask, attributes = _transfer(b, source)
    return b.define("x", f"vector.transfer_read {at}, {element(b)}{mask} {attributes} : {source.type}, {type}")


def round_trip(b: WideBuilder) -> None:
    type, row, column = (f"vector<{shape}x{b.element}>" for shape in ("2", "1x2", "2x1"))
    vector = _made(b, type)
    match b.choose(("insert", "extract", "transpose", "reduction", "print")):
        case "insert":
            vector = b.define(
                "x", f"vector.insert {element(b)}, {vector}[{b.extent(b.between(0, 1))}] : {b.element} into {type}"
            )
        case "extract":
            b.scope.elements.append(
                b.define("x", f"vector.extract {vector}[{b.extent(b.between(0, 1))}] : {b.element} from {type}")
            )
        case "transpose":
            vector = b.define("x", f"vector.broadcast {vector} : {type} to {row}")
            vector = b.define("x", f"vector.transpose {vector}, [1, 0] : {row} to {column}")
            vector = b.define("x", f"vector.shape_cast {vector} : {column} to {type}")
        case "reduction" if not b.is_float:  # on floats it is a loose op
            b.scope.elements.append(
                b.define("x", f"vector.reduction <{b.choose(('add', 'mul'))}>, {vector} : {type} into {b.element}")
            )
        case _:
            b.emit(f"vector.print {vector} : {type}")
    target = _container(b)
    at, mask, attributes = _transfer(b, target)
    text = f"vector.transfer_write {vector}, {at}{mask} {attributes} : {type}, {target.type}"
    if target.kind == "tensor":
        b.make(target, text)
    else:
        b.emit(text)
