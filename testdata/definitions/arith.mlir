#ones = dense<1> : vector<2xi8>

func.func @constants() {
  %a = arith.constant 7 : i16
  %b = arith.constant -3
  %c = arith.constant 1.5e3
  %d = arith.constant {note} true
  %e = arith.constant 0x7FC00000 : f32
  %f = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %g = arith.constant #ones
  return
}

func.func @integers(%a: i32, %b: i32, %v: vector<[4]xi32>) {
  %addi = arith.addi %a, %b : i32
  %subi = arith.subi %a, %b : i32
  %divsi = arith.divsi %a, %b : i32
  %shrsi = arith.shrsi %a, %b : i32
  %andi = arith.andi %a, %b : i32
  %ori = arith.ori %a, %b : i32
  %xori = arith.xori %a, %b : i32
  %remsi = arith.remsi %a, %b : i32
  %remui = arith.remui %a, %b : i32
  %ceildivsi = arith.ceildivsi %a, %b : i32
  %ceildivui = arith.ceildivui %a, %b : i32
  %floordivsi = arith.floordivsi %a, %b : i32
  %maxsi = arith.maxsi %a, %b : i32
  %maxui = arith.maxui %a, %b : i32
  %minsi = arith.minsi %a, %b : i32
  %minui = arith.minui %a, %b : i32
  %muli = arith.muli %a, %b overflow<nsw, nuw> {note} : i32
  %shli = arith.shli %a, %b overflow<nsw, nuw> {note} : i32
  %divui = arith.divui %a, %b exact : i32
  %shrui = arith.shrui %a, %b exact : i32
  %extsi = arith.extsi %a : i32 to i64
  %extui = arith.extui %a : i32 to i64
  %sitofp = arith.sitofp %a : i32 to f32
  %uitofp = arith.uitofp %a : i32 to f32
  %bitcast = arith.bitcast %a : i32 to f32
  %index_cast = arith.index_cast %a : i32 to index
  %index_castui = arith.index_castui %a : i32 to index
  %short = arith.trunci %a : i32 to i8
  %checked = arith.trunci %a overflow<nuw> : i32 to i8
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %signed:2 = arith.mulsi_extended %a, %b : i32
  %unsigned:2 = arith.mului_extended %v, %v : vector<[4]xi32>
  %less = arith.cmpi slt, %a, %b : i32
  %lanes = arith.cmpi "uge", %v, %v : vector<[4]xi32>
  %either = arith.select %less, %a, %b : i32
  %blend = arith.select %lanes, %v, %v {note} : vector<[4]xi1>, vector<[4]xi32>
  return
}

func.func @floats(%x: f32, %y: f32, %t: tensor<?xf32, "encoded">, %scale: f8E8M0FNU) {
  %addf = arith.addf %x, %y : f32
  %subf = arith.subf %x, %y : f32
  %mulf = arith.mulf %x, %y : f32
  %divf = arith.divf %x, %y : f32
  %remf = arith.remf %x, %y : f32
  %maximumf = arith.maximumf %x, %y fastmath<nnan> : f32
  %minimumf = arith.minimumf %x, %y fastmath<nnan> : f32
  %maxnumf = arith.maxnumf %x, %y fastmath<nnan> : f32
  %minnumf = arith.minnumf %x, %y fastmath<nnan> : f32
  %fptosi = arith.fptosi %x : f32 to i32
  %fptoui = arith.fptoui %x : f32 to i32
  %a = arith.negf %x fastmath<fast> : f32
  %b = arith.cmpf une, %t, %t : tensor<?xf32, "encoded">
  %c = arith.cmpf true, %x, %y fastmath<ninf> : f32
  %d = arith.extf %x : f32 to f64
  %e = arith.extf %x fastmath<contract> : f32 to f64
  %f = arith.truncf %x : f32 to f16
  %g = arith.truncf %x toward_zero fastmath<fast> : f32 to bf16
  %h = arith.scaling_truncf %x, %scale upward : f32, f8E8M0FNU to f4E2M1FN
  %i = arith.scaling_extf %h, %scale fastmath<nsz> : f4E2M1FN, f8E8M0FNU to f32
  %j = arith.truncf %x "downward" : f32 to f16
  return
}
