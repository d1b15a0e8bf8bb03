emitc.func private @declared(i32 {test.in}) -> (i32 {test.out}) attributes {specifiers = ["extern"]}

emitc.func nested @idle() {
  emitc.return
}

emitc.func public @bare() {
  call @idle() : () -> ()
  return {note}
}

emitc.func @"odd name"(%x: i32 loc("here"), %unused: f32) -> i32 attributes {test.note} {
  %y = emitc.call @declared(%x) {note} : (i32) -> i32
  emitc.return %y : i32
}

emitc.include "local.h"
emitc.include <"stdint.h">
emitc.verbatim "#pragma once" {note}
emitc.declare_func @bare {note}

emitc.global extern @outside : i32
emitc.global static const @table : !emitc.array<2x2xi8> = dense<[[1, 2], [3, 4]]> {note}
emitc.global @count : i16 = -3
emitc.global @ratio : f32 = 1.5
emitc.global @flag : i1 = true
emitc.global @none : !emitc.ptr<i32> = #emitc.opaque<"NULL">

emitc.file "part" attributes {test.note} {
  include "part.h"
  func @inside() {
    return
  }
}
emitc.file "empty" {
}

emitc.class final @Model attributes {test.note} {
  emitc.field @bias : !emitc.array<2xf32> = dense<0.5> {note}
  emitc.field @steps : i32 = 7
  emitc.field @state : !emitc.array<1xf32>
  emitc.func @read() {
    %0 = emitc.get_field @bias : !emitc.array<2xf32> {note}
    return
  }
}

emitc.func @arithmetic(%a: i32, %b: i32, %c: i1) {
  %0 = emitc.add %a, %b {note} : (i32, i32) -> i32
  %1 = emitc.sub %a, %b : (i32, i32) -> i32
  %2 = emitc.mul %a, %b : (i32, i32) -> i64
  %3 = emitc.div %a, %b : (i32, i32) -> i32
  %4 = emitc.rem %a, %b : (i32, i32) -> i32
  %5 = emitc.bitwise_and %a, %b : (i32, i32) -> i32
  %6 = emitc.bitwise_or %a, %b : (i32, i32) -> i32
  %7 = emitc.bitwise_xor %a, %b : (i32, i32) -> i32
  %8 = emitc.bitwise_left_shift %a, %b : (i32, i32) -> i32
  %9 = emitc.bitwise_right_shift %a, %b : (i32, i32) -> i32
  %10 = emitc.bitwise_not %a : (i32) -> i32
  %11 = emitc.unary_minus %a : (i32) -> i32
  %12 = emitc.unary_plus %a : (i32) -> i32
  %13 = emitc.cmp ge, %a, %b : (i32, i32) -> i1
  %14 = cmp three_way, %a, %b : (i32, i32) -> !emitc.opaque<"order">
  %15 = emitc.logical_and %a, %c : i32, i1
  %16 = emitc.logical_or %c, %a : i1, i32
  %17 = emitc.logical_not %a : i32
  %18 = emitc.conditional %c, %a, %b : i32
  %19 = emitc.cast %a : i32 to f32
  %20 = emitc.literal "M_PI" : f32
  %21:2 = emitc.call_opaque "divmod"(%a, %b) {args = [1 : index, 0 : index]} : (i32, i32) -> (i32, i32)
  call_opaque "abort"() : () -> ()
  verbatim "log({}, {});" args %a, %c : i32, i1
  return
}

emitc.func @memory(%array: !emitc.array<4x2xf32>, %i: index, %x: f32) {
  %element = emitc.subscript %array[%i, %i] : (!emitc.array<4x2xf32>, index, index) -> !emitc.lvalue<f32>
  emitc.assign %x : f32 to %element : <f32> {note}
  assign %x : f32 to %element : !emitc.lvalue<f32>
  %0 = emitc.load %element : <f32>
  %1 = load %element {note} : !emitc.lvalue<f32>
  %pointer = emitc.address_of %element : !emitc.lvalue<f32>
  %again = emitc.dereference %pointer : !emitc.ptr<f32>
  %2 = emitc.apply "&"(%again) : (!emitc.lvalue<f32>) -> !emitc.ptr<f32>
  %3 = emitc.get_global @count : !emitc.lvalue<i16>
  return
}

emitc.func @statements(%n: index, %k: i32, %c: i1) {
  emitc.for %i = %n to %n step %n {
    for %j = %k to %k step %k : i32 {
    } {note}
  }
  emitc.if %c {
    verbatim "then();"
  } else {
    if %c {
      emitc.yield
    } {note}
  }
  emitc.switch %k : i32 {note}
  case -1 {
    verbatim "first();"
    yield
  }
  case 5 {
    yield
  }
  default {
    verbatim "other();"
  }
  %pair:2 = call_opaque "pair"() : () -> (i32, i32)
  emitc.do {
    verbatim "step();"
  } while {
    %more = emitc.expression %pair#1, %k, %pair#0 : (i32, i32, i32) -> i1 {
      %sum = sub %pair#0, %pair#1 : (i32, i32) -> i32
      %less = cmp lt, %sum, %k : (i32, i32) -> i1
      yield %less : i1
    }
    yield %more : i1
  } attributes {note}
  %0 = expression %k noinline : (i32) -> i32 {
    %1 = unary_minus %k : (i32) -> i32
    yield %1 : i32
  }
  return
}
