"""The benchmark's inputs."""

from pathlib import Path

MODELS = Path(__file__).with_name("models")
SHAPES = {"8": (8,), "128": (128,), "1024x1024": (1024, 1024), "dynamic": (None,), "dynamic_2d": (None, None)}


def elimination_pair(shape, variant, wrong):
    """A fill and its insertion, before and after elimination. Each variant has other numbers and names."""
    rank, dynamic = len(shape), None in shape
    offsets = [f"%o{dim}" if dynamic else str(1 + (variant + dim) % (size // 4)) for dim, size in enumerate(shape)]
    sizes = [f"%n{dim}" if dynamic else str(size // 2) for dim, size in enumerate(shape)]
    whole, tile = (
        "tensor<" + "".join("?x" if dynamic else f"{size}x" for size in each) + "f32>" for each in (shape, sizes)
    )
    numbers = [f"{name}: index" for name in (*offsets, *sizes) if dynamic]

    def slice(offsets):
        return f"[{', '.join(offsets)}] [{', '.join(sizes)}] [{', '.join('1' * rank)}]"

    def function(init, offsets):
        return f"""func.func @f{variant}({", ".join([f"%t: {whole}", "%v: f32", *numbers])}) -> {whole} {{
          %e = {init}
          %f = linalg.fill ins(%v : f32) outs(%e : {tile}) -> {tile}
          %r = tensor.insert_slice %f into %t{slice(offsets)} : {tile} into {whole}
          return %r : {whole}
        }}"""

    source = function(f"tensor.empty({', '.join(sizes if dynamic else ())}) : {tile}", offsets)
    extraction = f"tensor.extract_slice %t{slice(offsets)} : {whole} to {tile}"
    return source, function(extraction, ["0", *offsets[1:]] if wrong else offsets)


def tiling(size, wrong):
    """A matmul, and one in tiles of 32 by 32 by 16. A wrong one never computes its last column of them."""
    whole, rows, columns, tile = (f"tensor<{a}x{b}xf32>" for a, b in ((size, size), (32, 16), (16, 32), (32, 32)))
    head = f"func.func @f(%a: {whole}, %b: {whole}, %c: {whole}) -> {whole} {{\n"
    matmul = f"%r = linalg.matmul ins(%a, %b : {whole}, {whole}) outs(%c : {whole}) -> {whole}"
    loop = f"""%zero = index.constant 0 %step = index.constant 16 %end = index.constant {size}
    %r = scf.forall (%i, %j) = (0, 0) to ({size}, {size - 32 * wrong}) step (32, 32) shared_outs(%o = %c) -> {whole} {{
      %z = tensor.extract_slice %o[%i, %j] [32, 32] [1, 1] : {whole} to {tile}
      %t = scf.for %k = %zero to %end step %step iter_args(%sum = %z) -> {tile} {{
        %x = tensor.extract_slice %a[%i, %k] [32, 16] [1, 1] : {whole} to {rows}
        %y = tensor.extract_slice %b[%k, %j] [16, 32] [1, 1] : {whole} to {columns}
        %next = linalg.matmul ins(%x, %y : {rows}, {columns}) outs(%sum : {tile}) -> {tile}
        scf.yield %next : {tile}
      }}
      scf.forall.in_parallel {{ tensor.parallel_insert_slice %t into %o[%i, %j] [32, 32] [1, 1] : {tile} into {whole} }}
    }}"""
    return [f"{head}{body}\nreturn %r : {whole} }}" for body in (matmul, loop)]


def nest(depth):
    """Loops of dynamic length, one in another, around an insertion that can be eliminated."""
    whole, tile = "tensor<?xf32>", "tensor<1xf32>"
    loops = (
        f"%r{k} = scf.for %i{k} = %zero to %n step %one iter_args(%t{k + 1} = %t{k}) -> {whole} {{"
        for k in range(depth)
    )
    yields = (f"scf.yield %r{k + 1} : {whole} }}" for k in reversed(range(depth)))
    head = (
        f"func.func @f(%t0: {whole}, %n: index, %v: f32) -> {whole} {{ %zero = index.constant 0 %one = index.constant 1"
    )
    body = f"""%e = tensor.empty() : {tile}
    %f = linalg.fill ins(%v : f32) outs(%e : {tile}) -> {tile}
    %r{depth} = tensor.insert_slice %f into %t{depth}[%i{depth - 1}] [1] [1] : {tile} into {whole}"""
    return "\n".join([head, *loops, body, *yields, f"return %r0 : {whole} }}"])


def chain(length):
    """Eliminations in a row, each into the result of the last."""
    whole, tile = f"tensor<{4 * length}xf32>", "tensor<4xf32>"
    steps = (
        f"""%e{k} = tensor.empty() : {tile}
        %f{k} = linalg.fill ins(%v : f32) outs(%e{k} : {tile}) -> {tile}
        %t{k + 1} = tensor.insert_slice %f{k} into %t{k}[{4 * k}] [4] [1] : {tile} into {whole}"""
        for k in range(length)
    )
    return "\n".join([f"func.func @f(%t0: {whole}, %v: f32) -> {whole} {{", *steps, f"return %t{length} : {whole} }}"])


def many_functions(count):
    """One module, before and after elimination in each of its functions."""
    pairs = [elimination_pair(SHAPES["128"], variant, wrong=False) for variant in range(count)]
    return ["\n".join(side) for side in zip(*pairs)]


def callers(count):
    """Each has something to fold, and calls a function of its own."""
    return "\n".join(
        f"""func.func private @callee{k}(%x: i32) -> i32 {{
          %k = arith.constant {k + 2} : i32
          %r = arith.xori %x, %k : i32
          return %r : i32
        }}
        func.func @caller{k}(%x: i32) -> i32 {{
          %zero = arith.constant 0 : i32
          %a = arith.addi %x, %zero : i32
          %r = func.call @callee{k}(%a) : (i32) -> i32
          return %r : i32
        }}"""
        for k in range(count)
    )


def foldable_functions(count):
    """Each has work for `--cse` and for `--canonicalize`."""
    return "\n".join(
        f"""func.func @f{k}(%x: i32) -> i32 {{
          %zero = arith.constant 0 : i32
          %k = arith.constant {k + 2} : i32
          %a = arith.xori %x, %k : i32
          %b = arith.xori %x, %k : i32
          %c = arith.addi %a, %zero : i32
          %r = arith.addi %c, %b : i32
          return %r : i32
        }}"""
        for k in range(count)
    )
