// RUN: shapewright infer %s --entry clipped_tiles --shape 0=n --shape 1=m --value 2=100 | FileCheck %s --check-prefix=CLIPPED-TILES
// RUN: shapewright infer %s --entry chunks --shape 0=n --shape 1=m --value 2=100 | FileCheck %s --check-prefix=CHUNKS
// RUN: shapewright infer %s --entry triangle --shape 0=n --shape 1=m --value 2=100 | FileCheck %s --check-prefix=TRIANGLE
// RUN: shapewright infer %s --entry not_equal --shape 0=n --shape 1=m --value 2=100 | FileCheck %s --check-prefix=NOT-EQUAL
// RUN: shapewright infer %s --entry rotation --shape 0=n --shape 1=m --value 2=100 | FileCheck %s --check-prefix=ROTATION

!V = tensor<?xf32>

// A tile that is clipped to the source must still fit in the destination.
// CLIPPED-TILES: requires
// CLIPPED-TILES: {{(n <= m|m >= n) +tensor.insert_slice}}
// CLIPPED-TILES-NOT: checks
func.func @clipped_tiles(%x: !V, %y: !V, %k: index) -> !V {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : !V
  %0 = scf.for %i = %c0 to %n step %c4 iter_args(%a = %y) -> !V {
    %s = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %t = tensor.extract_slice %x[%i] [%s] [1] : !V to !V
    %r = tensor.insert_slice %t into %a[%i] [%s] [1] : !V into !V
    scf.yield %r : !V
  }
  return %0 : !V
}

// Clipped tiles add up to the whole.
// CHUNKS: results
// CHUNKS-NEXT: 0 [{{n \+ m|m \+ n}}] f32
func.func @chunks(%x: !V, %y: !V, %k: index) -> !V {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : !V
  %0 = scf.for %i = %c0 to %n step %c4 iter_args(%a = %y) -> !V {
    %s = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %t = tensor.extract_slice %x[%i] [%s] [1] : !V to !V
    %r = tensor.concat dim(0) %a, %t : (!V, !V) -> !V
    scf.yield %r : !V
  }
  return %0 : !V
}

// 0 + 1 + ... + 99.
// TRIANGLE: results
// TRIANGLE-NEXT: 0 [n + 4950] f32
func.func @triangle(%x: !V, %y: !V, %k: index) -> !V {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %k step %c1 iter_args(%a = %x) -> !V {
    %t = tensor.empty(%i) : !V
    %r = tensor.concat dim(0) %a, %t : (!V, !V) -> !V
    scf.yield %r : !V
  }
  return %0 : !V
}

// A counter that steps by 1 cannot miss its end.
// NOT-EQUAL: results
// NOT-EQUAL-NEXT: 0 [{{n\*m \+ n|n \+ n\*m|n\*\(m \+ 1\)}}] f32
func.func @not_equal(%x: !V, %y: !V, %k: index) -> !V {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %y, %c0 : !V
  %0:2 = scf.while (%i = %c0, %a = %x) : (index, !V) -> (index, !V) {
    %e = arith.cmpi ne, %i, %m : index
    scf.condition(%e) %i, %a : index, !V
  } do { ^bb0(%i: index, %a: !V):
    %r = tensor.concat dim(0) %a, %x : (!V, !V) -> !V
    %j = arith.addi %i, %c1 : index
    scf.yield %j, %r : index, !V
  }
  return %0#1 : !V
}

// After 100 turns of three, the second is first.
// ROTATION: results
// ROTATION-NEXT: 0 [m] f32
func.func @rotation(%x: !V, %y: !V, %k: index) -> !V {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:3 = scf.for %i = %c0 to %k step %c1 iter_args(%a = %x, %b = %y, %c = %x) -> (!V, !V, !V) {
    scf.yield %b, %c, %a : !V, !V, !V
  }
  return %0#0 : !V
}
