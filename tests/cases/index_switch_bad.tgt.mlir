func.func @f(%k: index, %a: i8, %b: i8) -> i8 {
  %r = scf.index_switch %k -> i8
  case 6 {
    %same = scf.execute_region -> i8 {
      scf.yield %a : i8
    }
    scf.yield %same : i8
  }
  default {
    scf.yield %b : i8
  }
  return %r : i8
}
