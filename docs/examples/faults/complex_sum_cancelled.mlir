// RUN: mlir-opt %s --canonicalize
func.func @f(%x: f32, %y: f32) -> f32 {
  %a = complex.create %x, %x : complex<f32>
  %b = complex.create %y, %y : complex<f32>
  %sum = scf.execute_region -> complex<f32> {
    %s = complex.add %a, %b : complex<f32>
    scf.yield %s : complex<f32>
  }
  %d = complex.sub %sum, %b : complex<f32>
  %r = complex.re %d : complex<f32>
  return %r : f32
}
