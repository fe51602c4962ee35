func.func private @g(i32) -> i32
func.func private @w(%x: i32) -> i32 { %y = func.call @g(%x) : (i32) -> i32
 %z = arith.constant 0 : i32
 %u = arith.muli %y, %z : i32
 return %u : i32 }
func.func @f(%a: memref<2xi32> {llvm.noalias}, %b: memref<2xi32> {llvm.noalias}) {
linalg.generic {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i)>], iterator_types=["parallel"]} ins(%a: memref<2xi32>) outs(%b: memref<2xi32>) { ^bb0(%x: i32, %o: i32):
%y = arith.constant 0 : i32
 linalg.yield %y : i32 }
 return }
