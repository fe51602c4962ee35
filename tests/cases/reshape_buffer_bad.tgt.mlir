memref.global "private" constant @sizes : memref<2xindex> = dense<[3, 2]>
func.func @f(%m: memref<6xi8>, %i: index, %j: index, %x: i8) {
  %sizes = memref.get_global @sizes : memref<2xindex>
  %e = memref.reshape %m(%sizes) : (memref<6xi8>, memref<2xindex>) -> memref<?x?xi8>
  %near = memref.memory_space_cast %e : memref<?x?xi8> to memref<?x?xi8, 1>
  memref.store %x, %near[%i, %j] : memref<?x?xi8, 1>
  return
}
