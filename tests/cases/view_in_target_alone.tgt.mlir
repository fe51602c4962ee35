func.func @f(%a: memref<16xi8>, %b: memref<16xi8>, %x: i8) {
  %c0 = arith.constant 0 : index
  %v = memref.view %a[%c0][] : memref<16xi8> to memref<16xi8>
  %old = memref.load %v[%c0] : memref<16xi8>
  memref.store %x, %b[%c0] : memref<16xi8>
  memref.store %old, %v[%c0] : memref<16xi8>
  return
}
