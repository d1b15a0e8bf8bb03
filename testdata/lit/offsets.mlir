// RUN: toy-opt %s -verify-diagnostics | FileCheck %s

// expected-remark @below {{'noisy' is @noisy}}
func.func @noisy(%x: i32) {
  // CHECK: toy.last {{.*}}:[[@LINE+4]]:3)
  // expected-error @+2 {{second}}
  %first = toy.first %x : i32
  %second = toy.second %x : i32
  toy.last %x : i32
  // expected-note @above {{last}}
  return
}
