func.func @f(%m: memref<4x6xi8>, %o: index, %x: i8) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<4x6xi8> -> memref<i8>, index, index, index, index, index
  %start = affine.apply affine_map<(o)[offset, stride] -> (offset + o * stride)>(%o)[%offset, %strides#0]
  %v = memref.reinterpret_cast %base to offset: [%start], sizes: [2, 2], strides: [6, 2]
      : memref<i8> to memref<2x2xi8, strided<[6, 2], offset: ?>>
  linalg.fill ins(%x : i8) outs(%v : memref<2x2xi8, strided<[6, 2], offset: ?>>)
  return
}
