import sliceproof
from sliceproof import Options, Source

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"


def test_a_reshape_that_may_be_invalid_is_not_copied_above_a_loop_that_may_not_run() -> None:
    text = """
        func.func @f(%t: tensor<?xi8> {bufferization.buffer_layout = affine_map<(i) -> (i)>},
                     %s: tensor<1xindex>, %n: index, %x: i8, %i: index) -> i8 {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %r = tensor.reshape %t(%s) : (tensor<?xi8>, tensor<1xindex>) -> tensor<2xi8>
          %l = scf.for %j = %c0 to %n step %c1 iter_args(%a = %r) -> tensor<2xi8> {
            %w = tensor.insert %x into %a[%c0] : tensor<2xi8>
            %e = tensor.extract %w[%c1] : tensor<2xi8>
            vector.print %e : i8
            scf.yield %w : tensor<2xi8>
          }
          %old = tensor.extract %t[%i] : tensor<?xi8>
          return %old : i8
        }"""
    (result,) = sliceproof.check(Source(text), passes=[BUFFERIZE], options=Options(max_trips=2))
    assert result.verdict in ("proved", "bounded")


def test_a_reshaped_loan_of_dynamic_size_is_not_stored_again() -> None:
    text = """
        func.func @f(%m: memref<?xi32>, %n: index, %v: i32) {
          %e = tensor.empty(%n) : tensor<?x2xi32>
          %t = linalg.fill ins(%v : i32) outs(%e : tensor<?x2xi32>) -> tensor<?x2xi32>
          %x = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xi32> into tensor<?xi32>
          bufferization.materialize_in_destination %x in restrict writable %m : (tensor<?xi32>, memref<?xi32>) -> ()
          return
        }"""
    passes = ["--eliminate-empty-tensors", BUFFERIZE]
    output = sliceproof.opt(Source(text), passes)
    assert "memref.alloc" not in output and "memref.copy" not in output
    (result,) = sliceproof.check(Source(text), passes=passes)
    assert result.verdict == "proved"


def test_a_slice_from_the_start_of_a_new_buffer_can_be_expanded() -> None:
    text = """
        func.func @f(%v: i32) -> tensor<2x1xi32> {
          %e = tensor.empty() : tensor<4xi32>
          %t = linalg.fill ins(%v : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
          %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
          %x = tensor.expand_shape %s [[0, 1]] output_shape [2, 1] : tensor<2xi32> into tensor<2x1xi32>
          return %x : tensor<2x1xi32>
        }"""
    (result,) = sliceproof.check(Source(text), passes=[BUFFERIZE])
    assert result.verdict == "proved"
