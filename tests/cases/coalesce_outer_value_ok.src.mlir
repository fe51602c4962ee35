// expect: proved
// why: The inner body reads only its own iter_arg and an argument.
func.func @f(%seed: i32, %rows: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %rows step %c1 iter_args(%before = %seed) -> (i32) {
    %row = scf.for %j = %c0 to %c3 step %c1 iter_args(%now = %before) -> (i32) {
      %x = arith.xori %now, %seed : i32
      %n = arith.addi %x, %one : i32
      scf.yield %n : i32
    }
    scf.yield %row : i32
  }
  return %r : i32
}
