// RUN: mlir-opt %s --canonicalize
func.func @f(%x: f32) -> f32 {
  %a = complex.create %x, %x : complex<f32>
  %zero = scf.execute_region -> complex<f32> {
    %z = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
    scf.yield %z : complex<f32>
  }
  %s = complex.add %a, %zero : complex<f32>
  %r = complex.re %s : complex<f32>
  return %r : f32
}
