memref.global "private" constant @g : memref<2x2xi8> = dense<[[1, 2], [3, 4]]>
func.func @f(%i: index) -> i8 {
  %g = memref.get_global @g : memref<2x2xi8>
  %r = affine.load %g[symbol(%i), 1] : memref<2x2xi8>
  return %r : i8
}
