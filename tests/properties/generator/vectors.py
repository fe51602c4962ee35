"""Steps that move elements through vectors."""

from tests.properties.generator.builder import Builder, Shaped, commas


def _transfer(b: Builder, container: Shaped) -> tuple[str, str, str]:
    """The position, the mask and the attributes of a transfer of two elements, which may run over the end."""
    rank = len(container.shape)
    loops = commas(f"d{dim}" for dim in range(rank))
    mask = ""
    if b.chance(2):
        size = b.between(0, 2)
        op = f"create_mask {b.index(size)}" if b.chance(2) else f"constant_mask [{size}]"
        mask = ", " + b.let(f"vector.{op} : vector<2xi1>")
    promise = "true" if b.slips(3) else "false"
    map = f"affine_map<({loops}) -> (d{b.between(0, rank - 1)})>"
    return f"{container}[{b.position(container)}]", mask, f"{{in_bounds = [{promise}], permutation_map = {map}}}"


def _container(b: Builder) -> Shaped:
    operand = b.memref if b.chance(2) else b.tensor
    value = operand()
    return value if value.shape and all(value.shape) else operand((3,))


def _made(b: Builder, type: str) -> str:
    match b.pick(("read", "read", "broadcast", "elements")):
        case "broadcast":
            return b.let(f"vector.broadcast {b.scalar()} : {b.element} to {type}")
        case "elements":
            return b.let(f"vector.from_elements {b.scalar()}, {b.scalar()} : {type}")
    source = _container(b)
    at, mask, attributes = _transfer(b, source)
    return b.let(f"vector.transfer_read {at}, {b.scalar()}{mask} {attributes} : {source.type}, {type}")


def round_trip(b: Builder) -> None:
    type, row, column = (f"vector<{shape}x{b.element}>" for shape in ("2", "1x2", "2x1"))
    vector = _made(b, type)
    match b.pick(("insert", "extract", "transpose", "reduction", "print")):
        case "insert":
            vector = b.let(
                f"vector.insert {b.scalar()}, {vector}[{b.extent(b.between(0, 1))}] : {b.element} into {type}"
            )
        case "extract":
            b.scalars.append(b.let(f"vector.extract {vector}[{b.extent(b.between(0, 1))}] : {b.element} from {type}"))
        case "transpose":
            vector = b.let(f"vector.broadcast {vector} : {type} to {row}")
            vector = b.let(f"vector.transpose {vector}, [1, 0] : {row} to {column}")
            vector = b.let(f"vector.shape_cast {vector} : {column} to {type}")
        case "reduction" if b.element[0] != "f":  # on floats it is a loose op
            b.scalars.append(b.let(f"vector.reduction <{b.pick(('add', 'mul'))}>, {vector} : {type} into {b.element}"))
        case _:
            b.line(f"vector.print {vector} : {type}")
    target = _container(b)
    at, mask, attributes = _transfer(b, target)
    text = f"vector.transfer_write {vector}, {at}{mask} {attributes} : {type}, {target.type}"
    if target.kind == "tensor":
        b.define(target, text)
    else:
        b.line(text)
