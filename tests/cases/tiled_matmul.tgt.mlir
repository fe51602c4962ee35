#map = affine_map<(d0)[s0] -> (-d0 + s0, 8)>
module {
  func.func @mm(%arg0: memref<?x?xf32, strided<[?, ?], offset: ?>>, %arg1: memref<?x?xf32, strided<[?, ?], offset: ?>>, %arg2: memref<?x?xf32, strided<[?, ?], offset: ?>>) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32, strided<[?, ?], offset: ?>>
    %dim_0 = memref.dim %arg0, %c1 : memref<?x?xf32, strided<[?, ?], offset: ?>>
    %dim_1 = memref.dim %arg1, %c1 : memref<?x?xf32, strided<[?, ?], offset: ?>>
    scf.for %arg3 = %c0 to %dim step %c8 {
      scf.for %arg4 = %c0 to %dim_1 step %c8 {
        scf.for %arg5 = %c0 to %dim_0 step %c8 {
          %0 = affine.min #map(%arg3)[%dim]
          %1 = affine.min #map(%arg4)[%dim_1]
          %2 = affine.min #map(%arg5)[%dim_0]
          %subview = memref.subview %arg0[%arg3, %arg5] [%0, %2] [1, 1] : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
          %subview_2 = memref.subview %arg1[%arg5, %arg4] [%2, %1] [1, 1] : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
          %subview_3 = memref.subview %arg2[%arg3, %arg4] [%0, %1] [1, 1] : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
          linalg.matmul ins(%subview, %subview_2 : memref<?x?xf32, strided<[?, ?], offset: ?>>, memref<?x?xf32, strided<[?, ?], offset: ?>>) outs(%subview_3 : memref<?x?xf32, strided<[?, ?], offset: ?>>)
          memref.copy %subview_3, %subview_3 : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
        }
      }
    }
    return %arg2 : memref<?x?xf32, strided<[?, ?], offset: ?>>
  }
}

