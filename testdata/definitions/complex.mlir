func.func @numbers(%x: f32, %y: f32, %n: i32) {
  %z = complex.create %x, %y : complex<f32>
  %w = complex.constant [1.0 : f32, -0.5 : f32] : complex<f32>
  %wide = complex.constant [0.0, 2.0] {note} : complex<f64>
  %bits = complex.bitcast %z : complex<f32> to i64
  %powi = complex.powi %z, %n fastmath<fast> : complex<f32>, i32
  %add = complex.add %z, %w : complex<f32>
  %sub = complex.sub %z, %w : complex<f32>
  %mul = complex.mul %z, %w : complex<f32>
  %eq = complex.eq %z, %w : complex<f32>
  %neq = complex.neq %z, %w : complex<f32>
  %div = complex.div %z, %w fastmath<nnan> : complex<f32>
  %pow = complex.pow %z, %w fastmath<nnan> : complex<f32>
  %atan2 = complex.atan2 %z, %w fastmath<nnan> : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %neg = complex.neg %z : complex<f32>
  %conj = complex.conj %z : complex<f32>
  %sign = complex.sign %z : complex<f32>
  %sqrt = complex.sqrt %z : complex<f32>
  %rsqrt = complex.rsqrt %z : complex<f32>
  %exp = complex.exp %z : complex<f32>
  %expm1 = complex.expm1 %z : complex<f32>
  %log = complex.log %z : complex<f32>
  %log1p = complex.log1p %z : complex<f32>
  %abs = complex.abs %wide fastmath<afn> {note} : complex<f64>
  %angle = complex.angle %wide fastmath<afn> {note} : complex<f64>
  %sin = complex.sin %wide fastmath<afn> {note} : complex<f64>
  %cos = complex.cos %wide fastmath<afn> {note} : complex<f64>
  %tan = complex.tan %wide fastmath<afn> {note} : complex<f64>
  %tanh = complex.tanh %wide fastmath<afn> {note} : complex<f64>
  return
}
