// expect: refuted
// a scalable mask selects lane by lane, so select does not commute with a prefix sum
func.func @f(%arg0: vector<[4]xi1>, %arg1: vector<[4]xi32>, %arg2: vector<[4]xi32>, %arg3: vector<i32>) -> vector<[4]xi32> {
  %0 = arith.select %arg0, %arg1, %arg2 : vector<[4]xi1>, vector<[4]xi32>
  %dest, %accumulated_value = vector.scan <add>, %0, %arg3 {inclusive = true, reduction_dim = 0 : i64} : vector<[4]xi32>, vector<i32>
  %dest_0, %accumulated_value_1 = vector.scan <add>, %arg1, %arg3 {inclusive = true, reduction_dim = 0 : i64} : vector<[4]xi32>, vector<i32>
  %dest_2, %accumulated_value_3 = vector.scan <add>, %arg2, %arg3 {inclusive = true, reduction_dim = 0 : i64} : vector<[4]xi32>, vector<i32>
  %1 = arith.select %arg0, %dest_0, %dest_2 : vector<[4]xi1>, vector<[4]xi32>
  return %dest : vector<[4]xi32>
}
