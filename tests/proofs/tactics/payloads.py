"""Functions of one or a few linalg ops, for schedules to transform. A size is a number or `"?"`."""


def shaped(shape, element="f32", kind="tensor"):
    return f"{kind}<{'x'.join(map(str, shape))}x{element}>"


def one_op(op, *types):
    *inputs, output = types
    names = [f"%in{number}" for number in range(len(inputs))]
    arguments = ", ".join(f"{name}: {type}" for name, type in zip([*names, "%out"], types))
    text = f"{op} ins({', '.join(names)} : {', '.join(inputs)}) outs(%out : {output})"
    if output.startswith("memref"):
        return f"func.func @f({arguments}) {{\n  {text}\n  return\n}}\n"
    return f"func.func @f({arguments}) -> {output} {{\n  %r = {text} -> {output}\n  return %r : {output}\n}}\n"


def matmul(m, n, k, element="f32", kind="tensor"):
    return one_op("linalg.matmul", *(shaped(shape, element, kind) for shape in ((m, k), (k, n), (m, n))))


def convolution():
    return one_op("linalg.conv_2d_nhwc_hwcf", *map(shaped, ((2, 30, 30, 16), (3, 3, 16, 32), (2, 28, 28, 32))))


def softmax(m, n):
    return one_op("linalg.softmax dimension(1)", shaped((m, n)), shaped((m, n)))


def generic(result, iterators, ins, out, payload):
    """Each operand is a name, a type and the dimensions that index it. In the payload they are `%x0`, `%x1`, ..."""
    maps = ", ".join(f"affine_map<({', '.join('ijk'[: len(iterators)])}) -> ({', '.join(o[2])})>" for o in (*ins, out))
    kinds = ", ".join({"p": '"parallel"', "r": '"reduction"'}[each] for each in iterators)
    return f"""{result} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
        ins({", ".join(o[0] for o in ins)} : {", ".join(o[1] for o in ins)}) outs({out[0]} : {out[1]}) {{
      ^bb0({", ".join(f"%x{number}: f32" for number in range(len(ins) + 1))}):
        {payload}
        linalg.yield %y : f32
      }} -> {out[1]}"""


def row_sums(m, n, flags="none"):
    x, sums = shaped((m, n)), shaped((m,))
    step = f"%y = arith.addf %x0, %x1 fastmath<{flags}> : f32"
    return f"""func.func @f(%x: {x}, %out: {sums}) -> {sums} {{
      {generic("%r", "pr", [("%x", x, "ij")], ("%out", sums, "i"), step)}
      return %r : {sums}
    }}\n"""


def moments(second_term="%square"):
    x, sums = shaped(("?", "?")), shaped(("?",))
    maps = ", ".join(f"affine_map<(i, j) -> ({each})>" for each in ("i, j", "i", "i"))
    return f"""func.func @f(%x: {x}, %a: {sums}, %b: {sums}) -> ({sums}, {sums}) {{
      %r:2 = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel", "reduction"]}}
          ins(%x : {x}) outs(%a, %b : {sums}, {sums}) {{
      ^bb0(%element: f32, %first: f32, %second: f32):
        %square = arith.mulf %element, %element : f32
        %s = arith.addf %first, %element : f32
        %t = arith.addf %second, {second_term} : f32
        linalg.yield %s, %t : f32, f32
      }} -> ({sums}, {sums})
      return %r#0, %r#1 : {sums}, {sums}
    }}\n"""


def dense_layer(m, n, k):
    a, b, c = map(shaped, ((m, k), (k, n), (m, n)))
    return f"""func.func @f(%a: {a}, %b: {b}, %c: {c}, %out: {c}) -> {c} {{
      %h = linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      {generic("%r", "pp", [("%h", c, "ij")], ("%out", c, "ij"), "%y = math.absf %x0 : f32")}
      return %r : {c}
    }}\n"""


def attention():
    q, p, r = map(shaped, (("?", 8), ("?", "?"), ("?",)))
    dot = "%m = arith.mulf %x0, %x1 : f32  %y = arith.addf %x2, %m : f32"
    shifted = "%d = arith.subf %x0, %x1 : f32  %y = math.exp %d : f32"
    return f"""func.func @f(%q: {q}, %k: {q}, %v: {q}) -> {q} {{
      %c0 = arith.constant 0 : index
      %n = tensor.dim %q, %c0 : {q}
      %zero = arith.constant 0.0 : f32
      %least = arith.constant 0xFF800000 : f32
      %square = tensor.empty(%n, %n) : {p}
      %column = tensor.empty(%n) : {r}
      %output = tensor.empty(%n) : {q}
      %s0 = linalg.fill ins(%zero : f32) outs(%square : {p}) -> {p}
      {generic("%s", "ppr", [("%q", q, "ik"), ("%k", q, "jk")], ("%s0", p, "ij"), dot)}
      %top0 = linalg.fill ins(%least : f32) outs(%column : {r}) -> {r}
      {generic("%top", "pr", [("%s", p, "ij")], ("%top0", r, "i"), "%y = arith.maximumf %x0, %x1 : f32")}
      {generic("%e", "pp", [("%s", p, "ij"), ("%top", r, "i")], ("%square", p, "ij"), shifted)}
      %sum0 = linalg.fill ins(%zero : f32) outs(%column : {r}) -> {r}
      {generic("%sum", "pr", [("%e", p, "ij")], ("%sum0", r, "i"), "%y = arith.addf %x0, %x1 : f32")}
      {generic("%w", "pp", [("%e", p, "ij"), ("%sum", r, "i")], ("%square", p, "ij"), "%y = arith.divf %x0, %x1 : f32")}
      %r0 = linalg.fill ins(%zero : f32) outs(%output : {q}) -> {q}
      %r = linalg.matmul ins(%w, %v : {p}, {q}) outs(%r0 : {q}) -> {q}
      return %r : {q}
    }}\n"""
