!value = !torch.vtensor<[2,?],f32>
!object = !torch.nn.Module<"counter">

func.func @constants() {
  %none = torch.constant.none
  %true = torch.constant.bool true
  %false = torch.constant.bool 0
  %int-3 = torch.constant.int -3
  %int7 = torch.constant.int 7 {note}
  %half = torch.constant.float 5.000000e-01
  %infinity = torch.constant.float 0x7FF0000000000000
  %str = torch.constant.str "mean"
  %cpu = torch.constant.device "cpu"
  %0 = torch.vtensor.literal(dense<[1, 2]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.tensor.literal(dense<0.5> : tensor<f32>) {note} : !torch.tensor
  return
}

func.func @generated(%x: !value, %n: !torch.int, %b: !torch.bool, %f: !torch.float, %s: !torch.str,
                     %list: !torch.list<int>, %packed: !torch.LinearParams) {
  %0 = torch.aten.add.Tensor %x, %x, %n : !value, !value, !torch.int -> !value
  %values, %indices = torch.aten.max.dim %x, %n, %b {note} : !value, !torch.int, !torch.bool -> !torch.vtensor, !torch.vtensor<*,si64>
  torch.aten.sort.int %list, %b : !torch.list<int>, !torch.bool
  torch.aten.relu %x : !value -> !value
  %1 = torch.prim.Uninitialized : !torch.int
  %2 = torch.prim.dtype %x : !value -> !torch.int
  %3 = torch.prims.convert_element_type %x, %2 : !value, !torch.int -> !value
  %4 = torch.valsem.aten.bernoulli.float %x, %f, %n : !value, !torch.float, !torch.int -> !value
  %5 = torch.quantized.linear %x, %packed, %f, %n : !value, !torch.LinearParams, !torch.float, !torch.int -> !value
  %6 = torch.quantized_decomposed.quantize_per_tensor %x, %f, %n, %n, %n, %n
      : !value, !torch.float, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,?],si8>
  %7 = torch.torchvision.nms %x, %0, %f : !value, !value, !torch.float -> !torch.vtensor<[?],si64>
  %8:3 = torch.hop_flex_attention %x, %x, %x, %f, %b, %b {score_mod_fn = @constants} : !value, !value, !value, !torch.float, !torch.bool, !torch.bool -> !value, !torch.none, !torch.none
  %9 = torch.onnx.rotary_embedding %x, %x, %x, %x, %n, %n, %n, %n, %f : !value, !value, !value, !value, !torch.int, !torch.int, !torch.int, !torch.int, !torch.float -> !value
  %10 = torch.aten.format(%s, %n) : !torch.str, !torch.int -> !torch.str
  torch.prim.Print(%10, %f) : !torch.str, !torch.float
  %11 = torch.prim.tolist(%x, %n, %n) : !value, !torch.int, !torch.int -> !torch.list<float>
  return
}

func.func @operators(%x: !value, %c: !torch.vtensor<[],i1>) {
  %0:2 = torch.operator "onnx.Split"(%x) {torch.onnx.axis = 1 : si64} : (!value) -> (!value, !value)
  %1 = torch.operator "custom.seed"() : () -> !torch.int
  %2 = torch.operator "onnx.If"(%c) : (!torch.vtensor<[],i1>) -> !value {
    torch.operator_terminator %0#0 : !value
  }, {
    torch.operator_terminator %0#1 : !value
  }
  return
}

func.func @copies(%x: !value, %any: !torch.vtensor) {
  %0 = torch.derefine %x : !value to !torch.optional<vtensor>
  %1 = torch.tensor_static_info_cast %x : !value to !torch.vtensor
  %2 = torch.copy.to_tensor %x : !torch.tensor<[2,?],f32>
  %3 = torch.copy.to_tensor %any : !torch.tensor
  %4 = torch.copy.to_vtensor %2 : !value
  %5 = torch.copy.to_vtensor %3 : !torch.vtensor
  torch.overwrite.tensor.contents %4 overwrites %2 : !value, !torch.tensor<[2,?],f32>
  return
}

func.func @containers(%n: !torch.int, %f: !torch.float, %s: !torch.str, %t: !torch.tensor) {
  %0 = torch.prim.ListConstruct : () -> !torch.list<int>
  %1 = torch.prim.ListConstruct %n, %n : (!torch.int, !torch.int) -> !torch.list<int>
  %2:2 = torch.prim.ListUnpack %1 : !torch.list<int> -> !torch.int, !torch.int
  %3 = torch.prim.TupleConstruct %n, %f : !torch.int, !torch.float -> !torch.tuple<int, float>
  %4 = torch.prim.DictConstruct keys(%s : !torch.str) values(%n : !torch.int) -> !torch.dict<str, int>
  %5 = torch.prim.DictConstruct keys() values() -> !torch.dict<str, int>
  %6 = torch.linear_params.create %t : !torch.tensor
  %7 = torch.linear_params.create %t, %t : !torch.tensor, !torch.tensor
  %8 = torch.per_tensor_affine.create %t, %f, %n : !torch.tensor, !torch.float, !torch.int -> !torch.tensor<*,!torch.qint8>
  return
}

func.func @control(%b: !torch.bool, %n: !torch.int, %f: !torch.float) {
  torch.runtime.assert %b, "must hold"
  %0 = torch.prim.If %b -> (!torch.int) {
    torch.prim.If.yield %n : !torch.int
  } else {
    torch.prim.If.yield %n : !torch.int
  }
  torch.prim.If %b -> () {
    torch.prim.If.yield
  } else {
    torch.prim.If.yield
  } {note}
  %1 = torch.prim.Loop %n, %b, init(%f) {
  ^bb0(%i: !torch.int, %sum: !torch.float):
    torch.prim.Loop.condition %b, iter(%sum : !torch.float)
  } : (!torch.int, !torch.bool, !torch.float) -> !torch.float
  torch.prim.Loop %n, %b, init() {
  ^bb0(%i: !torch.int):
    torch.prim.Loop.condition %b, iter()
  } : (!torch.int, !torch.bool) -> ()
  return
}

func.func @shapes(%x: !value, %sizes: !torch.list<int>, %ranks: !torch.list<optional<int>>) {
  %s0 = torch.symbolic_int "s0" {min_val = 1, max_val = 64} : !torch.int
  torch.bind_symbolic_shape %x, [%s0], affine_map<()[s0] -> (2, s0)> : !value
  %0 = torch.shape.calculate {
    torch.shape.calculate.yield %x : !value
  } shapes {
    torch.shape.calculate.yield.shapes %sizes : !torch.list<int>
  } : !value
  %1 = torch.dtype.calculate {
    torch.dtype.calculate.yield %x : !value
  } dtypes {
    %2 = torch.promote_dtypes %ranks, %sizes : (!torch.list<optional<int>>, !torch.list<int>) -> !torch.int
    torch.dtype.calculate.yield.dtypes %2 : !torch.int
  } : !value
  return
}

torch.class_type @empty {}
torch.class_type @counter {
  torch.attr "count" : !torch.int
  torch.attr private "step" : !torch.int
  torch.method "advance", @objects
  torch.method private "again", @objects
  torch.class_type_terminator
}

func.func private @objects(%self: !object, %n: !torch.int) {
  %0 = torch.nn_module {} : !torch.nn.Module<"empty">
  %1 = torch.nn_module {
    torch.slot "count", %n : !torch.int
    torch.slot "step", %n : !torch.int
    torch.nn_module_terminator
  } : !object
  %2 = torch.prim.CreateObject !torch.nn.Module<"counter">
  %3 = torch.prim.GetAttr %self["count"] : !object -> !torch.int
  torch.prim.SetAttr %self["count"] = %3 : !object, !torch.int
  %4 = torch.prim.CallMethod %self["again"] (%n) : !object, (!torch.int) -> !torch.none
  %5 = torch.prim.Enter %self : !object
  torch.prim.Store "saved", %n : !torch.int
  %6 = torch.prim.Load "saved" : !torch.int
  %7 = torch.global_slot.get @total : !torch.int
  torch.global_slot.set @total = %6 : !torch.int
  return
}

torch.global_slot @total : !torch.int
torch.global_slot "private" @name : !torch.str
torch.global_slot.module_initializer {
  %0 = torch.constant.int 0
  %1 = torch.constant.str "none"
  torch.initialize.global_slots [
    @total(%0 : !torch.int)
    @name(%1 : !torch.str)
  ]
}
