!box = !async.value<f32>
func.func @run(%input: !box) -> f32 {
  %done, %output = async.execute (%input as %x: !box) -> !box {
    %y = arith.negf %x : f32
    async.yield %y : f32
  }
  // Waits.
  %result = async.await %output : !box loc("wait.py":3:1)
  %idle = async.execute [%done] {
    affine.for %i = 0 to 2 {
    }
    async.yield
  }
  return %result : f32
}
