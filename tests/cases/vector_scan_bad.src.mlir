// expect: refuted
// An exclusive scan takes in the lane itself.
func.func @f(%v: vector<2xi8>, %s: vector<i8>) -> i8 {
  %all, %last = vector.scan <add>, %v, %s {inclusive = false, reduction_dim = 0} : vector<2xi8>, vector<i8>
  %r = vector.extract %all[1] : i8 from vector<2xi8>
  return %r : i8
}
