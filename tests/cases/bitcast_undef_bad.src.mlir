// expect: unsupported
// against itself: unsupported
func.func @f(%x: i8, %y: i8) -> vector<4xi8> { %m = memref.alloca() : memref<4xi8>
%c0 = arith.constant 0 : index
affine.store %x, %m[0] : memref<4xi8>
affine.store %x, %m[1] : memref<4xi8>
affine.store %x, %m[2] : memref<4xi8>
%v = vector.load %m[%c0] : memref<4xi8>, vector<4xi8>
%w = vector.bitcast %v : vector<4xi8> to vector<2xi16>
%u = vector.bitcast %w : vector<2xi16> to vector<4xi8>
return %u : vector<4xi8> }
