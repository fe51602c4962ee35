// RUN: mlir-opt %s --test-vector-sink-patterns
func.func @f(%m: memref<2xi32>, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %v = vector.load %m[%c0] : memref<2xi32>, vector<2xi32>
  %x = vector.extract %v[%i] : i32 from vector<2xi32>
  %inside = arith.cmpi ult, %i, %c2 : index
  %r = arith.select %inside, %x, %zero : i32
  return %r : i32
}
