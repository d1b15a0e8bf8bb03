func.func @making(%n: index, %v: f16) {
  %a = tensor.empty() : tensor<3xf16>
  %b = tensor.empty(%n, %n) {note} : tensor<?x?xf16, "encoded">
  %c = tensor.splat %v : tensor<5xf16>
  %d = tensor.splat %v[%n] : tensor<?x5xf16>
  %e = tensor.from_elements %v, %v : tensor<2x1xf16>
  %f = tensor.from_elements : tensor<0xf16>
  %g = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %v : f16
  } : tensor<?xf16>
  %h = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %i : index
  } {note} : tensor<2xindex>
  %j = tensor.pad %a low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : f16
  } : tensor<3xf16> to tensor<?xf16>
  %k = tensor.pad %a nofold low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f16
  } {note} : tensor<3xf16> to tensor<5xf16>
  %l = tensor.concat dim(0) %a, %c : (tensor<3xf16>, tensor<5xf16>) -> tensor<8xf16>
  return
}

func.func @parts(%t: tensor<?x6xi32>, %z: tensor<i32>, %at: tensor<3x1xindex>, %i: index) {
  %a = tensor.extract %t[%i, %i] : tensor<?x6xi32>
  %b = tensor.insert %a into %z[] : tensor<i32>
  %c = tensor.extract_slice %t[%i, 0] [1, %i] [1, 2] : tensor<?x6xi32> to tensor<?xi32>
  %d = tensor.insert_slice %c into %t[0, %i] [1, %i] [%i, 1] : tensor<?xi32> into tensor<?x6xi32>
  %e = tensor.extract_slice %z[] [] [] : tensor<i32> to tensor<i32>
  %f = tensor.gather %t[%at] gather_dims([0]) : (tensor<?x6xi32>, tensor<3x1xindex>) -> tensor<3x6xi32>
  %g = tensor.gather %t[%at] gather_dims([0]) unique : (tensor<?x6xi32>, tensor<3x1xindex>) -> tensor<3x1x6xi32>
  %h = tensor.scatter %f into %t[%at] scatter_dims([0]) unique
      : (tensor<3x6xi32>, tensor<?x6xi32>, tensor<3x1xindex>) -> tensor<?x6xi32>
  %j = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>,
      staticStep = array<i64: 1>, staticUpperBound = array<i64: 2>}> ({
  ^bb0(%row: index, %out: tensor<?x6xi32>):
    "scf.forall.in_parallel"() ({
      tensor.parallel_insert_slice %c into %out[%row, 0] [1, %i] [1, 1] : tensor<?xi32> into tensor<?x6xi32>
    }) : () -> ()
  }) : (tensor<?x6xi32>) -> tensor<?x6xi32>
  return
}

func.func @shapes(%t: tensor<?x6xi32>, %one: tensor<1xi32>, %shape: tensor<1xi64>, %i: index) {
  %a = tensor.cast %t : tensor<?x6xi32> to tensor<*xi32>
  %b = tensor.bitcast %t : tensor<?x6xi32> to tensor<?x6xf32>
  %c = tensor.dim %t, %i : tensor<?x6xi32>
  %d = tensor.rank %a : tensor<*xi32>
  %e = tensor.collapse_shape %one [] : tensor<1xi32> into tensor<i32>
  %f = tensor.expand_shape %t [[0], [1, 2]] output_shape [%i, 2, 3] : tensor<?x6xi32> into tensor<?x2x3xi32>
  %g = tensor.reshape %t(%shape) : (tensor<?x6xi32>, tensor<1xi64>) -> tensor<?xi32>
  return
}
