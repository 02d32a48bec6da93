// RUN: shapewright infer %s --entry concrete | FileCheck %s --check-prefix=CONCRETE
// RUN: shapewright infer %s --entry unsigned --shape 0=n | FileCheck %s --check-prefix=UNSIGNED
// RUN: shapewright infer %s --entry divisor --shape 0=n --value 1=k --assume "k >= 0" | FileCheck %s --check-prefix=DIVISOR
// RUN: shapewright infer %s --entry choices --shape 0=n --shape 1=m | FileCheck %s --check-prefix=CHOICES
// RUN: shapewright infer %s --entry affine --shape 0=n | FileCheck %s --check-prefix=AFFINE
// RUN: not shapewright check %s --entry wraps --shape 0=65536 2>&1 | FileCheck %s --check-prefix=WRAPS
// RUN: shapewright infer %s --entry carried_divisor --shape 0=n --value 1=k | FileCheck %s --check-prefix=CARRIED

// Each op reads the bits with its own sign.
// CONCRETE:      results
// CONCRETE-NEXT: 0 [124, 249, 1, 9, 1] f32
func.func @concrete() -> tensor<?x?x?x?x?xf32> {
  %minus_seven = arith.constant -7 : i8
  %two = arith.constant 2 : i8
  %true = arith.constant true
  %false = arith.constant false
  %quotient = arith.divui %minus_seven, %two : i8
  %a = arith.index_cast %quotient : i8 to index
  %b = arith.index_castui %minus_seven : i8 to index
  %below = arith.cmpi slt, %true, %false : i1
  %c = arith.index_castui %below : i1 to index
  %wide = index.constant -7
  %ten = index.constant 10
  %d = index.remu %wide, %ten
  %above = index.cmp ugt(%wide, %ten)
  %e = arith.index_castui %above : i1 to index
  %0 = tensor.empty(%a, %b, %c, %d, %e) : tensor<?x?x?x?x?xf32>
  return %0 : tensor<?x?x?x?x?xf32>
}

// What may be negative has no unsigned quotient worth the name.
// UNSIGNED:      results
// UNSIGNED-NEXT: 0 [n//2, u{{[0-9]+}}] f32
func.func @unsigned(%x: tensor<?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %less = arith.subi %n, %c2 : index
  %a = arith.divui %n, %c2 : index
  %b = arith.divui %less, %c2 : index
  %0 = tensor.empty(%a, %b) : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// DIVISOR:      0 [n//k] f32
// DIVISOR-NEXT: requires
// DIVISOR-NEXT: {{k >= 1|k != 0}} arith.divsi
func.func @divisor(%x: tensor<?xf32>, %k: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %size = arith.divsi %n, %k : index
  %0 = tensor.empty(%size) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// One condition picks between whole tensors, which may differ. Many do not.
// CHOICES:      results
// CHOICES-NEXT: 0 [{{n if n <= 3 else m|m if n >= 4 else n|n if n < 4 else m}}] f32
// CHOICES-NEXT: 1 [u{{[0-9]+}}] f32
// CHOICES-NEXT: 2 [n] f32
// CHOICES-NOT:  requires
func.func @choices(%x: tensor<?xf32>, %y: tensor<?xf32>, %a: f32) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %short = arith.cmpi slt, %n, %c4 : index
  %0 = arith.select %short, %x, %y : tensor<?xf32>
  %finite = math.isfinite %a : f32
  %1 = arith.select %finite, %x, %y : tensor<?xf32>
  %each = arith.cmpf olt, %x, %x : tensor<?xf32>
  %2 = arith.select %each, %x, %x : tensor<?xi1>, tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// AFFINE:      results
// AFFINE-NEXT: 0 [n//12, n % 4, n, min(n, 16), {{2\*n}}] f32
func.func @affine(%x: tensor<?xf32>) -> tensor<?x?x?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %parts:3 = affine.delinearize_index %n into (3, 4) : index, index, index
  %whole = affine.linearize_index [%parts#0, %parts#1, %parts#2] by (3, 4) : index
  %tile = affine.min affine_map<()[s] -> (s, 16)>()[%n]
  %twice = affine.for %i = 0 to %n iter_args(%sum = %c0) -> index {
    %c2 = arith.constant 2 : index
    %next = arith.addi %sum, %c2 : index
    affine.yield %next : index
  }
  %0 = tensor.empty(%parts#0, %parts#2, %whole, %tile, %twice) : tensor<?x?x?x?x?xf32>
  return %0 : tensor<?x?x?x?x?xf32>
}

// WRAPS: error: 'tensor.empty' op the sizes in operand 0 overflow
func.func @wraps(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %narrow = arith.index_cast %n : index to i32
  %square = arith.muli %narrow, %narrow : i32
  %size = arith.index_cast %square : i32 to index
  %0 = tensor.empty(%size) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// A size that a loop carries is a divisor like any other.
// CARRIED:      requires
// CARRIED-NEXT: {{.*(n >= 1|n != 0).*}} arith.remsi
func.func @carried_divisor(%x: tensor<?xf32>, %k: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %0 = scf.for %i = %c0 to %k step %c1 iter_args(%list = %x) -> tensor<?xf32> {
    %size = tensor.dim %list, %c0 : tensor<?xf32>
    %rest = arith.remsi %c9, %size : index
    %longer = tensor.concat dim(0) %list, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %longer : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}
