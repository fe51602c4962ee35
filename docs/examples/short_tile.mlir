// Eight lanes do not fit in four cells, wherever they start.
func.func @load(%m: memref<4xf32>, %i: index) -> vector<8xf32> {
  %v = vector.load %m[%i] : memref<4xf32>, vector<8xf32>
  return %v : vector<8xf32>
}
