func.func @floats(%x: f32, %v: vector<[2]xf64>, %t: tensor<?xf16>, %n: i32) {
  %exp = math.exp %x : f32
  %exp2 = math.exp2 %x : f32
  %expm1 = math.expm1 %x : f32
  %log = math.log %x : f32
  %log2 = math.log2 %x : f32
  %log10 = math.log10 %x : f32
  %log1p = math.log1p %x : f32
  %absf = math.absf %x : f32
  %sqrt = math.sqrt %x : f32
  %rsqrt = math.rsqrt %x : f32
  %cbrt = math.cbrt %x : f32
  %erf = math.erf %x : f32
  %erfc = math.erfc %x : f32
  %sin = math.sin %x : f32
  %cos = math.cos %x : f32
  %tan = math.tan %x : f32
  %asin = math.asin %x : f32
  %acos = math.acos %x : f32
  %atan = math.atan %x : f32
  %sinh = math.sinh %x : f32
  %cosh = math.cosh %x : f32
  %tanh = math.tanh %x : f32
  %asinh = math.asinh %x : f32
  %acosh = math.acosh %x : f32
  %atanh = math.atanh %x : f32
  %ceil = math.ceil %v fastmath<nnan, ninf> {note} : vector<[2]xf64>
  %floor = math.floor %v fastmath<nnan, ninf> {note} : vector<[2]xf64>
  %round = math.round %v fastmath<nnan, ninf> {note} : vector<[2]xf64>
  %roundeven = math.roundeven %v fastmath<nnan, ninf> {note} : vector<[2]xf64>
  %trunc = math.trunc %v fastmath<nnan, ninf> {note} : vector<[2]xf64>
  %powf = math.powf %x, %x fastmath<fast> : f32
  %atan2 = math.atan2 %x, %x fastmath<fast> : f32
  %copysign = math.copysign %x, %x fastmath<fast> : f32
  %isfinite = math.isfinite %t : tensor<?xf16>
  %isinf = math.isinf %t : tensor<?xf16>
  %isnan = math.isnan %x {fastmath = #arith.fastmath<afn>} : f32
  %isnormal = math.isnormal %x {fastmath = #arith.fastmath<afn>} : f32
  %fpowi = math.fpowi %x, %n : f32, i32
  %fma = math.fma %x, %exp, %log fastmath<contract> : f32
  %clampf = math.clampf %x to [%sin, %cos] fastmath<nsz> : f32
  %sine, %cosine = math.sincos %t : tensor<?xf16>
  return
}

func.func @integers(%n: i32) {
  %absi = math.absi %n : i32
  %ctlz = math.ctlz %n : i32
  %cttz = math.cttz %n : i32
  %ctpop = math.ctpop %n : i32
  %ipowi = math.ipowi %n, %absi : i32
  return
}
