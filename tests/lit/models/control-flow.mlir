// RUN: shapewright infer %s --entry tiled --shape 0=n | FileCheck %s --check-prefix=TILED
// RUN: shapewright infer %s --entry parallel --shape 0=n --shape 1=m | FileCheck %s --check-prefix=PARALLEL
// RUN: shapewright infer %s --entry switch --shape 0=n --value 1=1 | FileCheck %s --check-prefix=CASE
// RUN: shapewright infer %s --entry switch --shape 0=n --value 1=7 | FileCheck %s --check-prefix=DEFAULT
// RUN: shapewright infer %s --entry diamond --shape 0=n --shape 1=m | FileCheck %s --check-prefix=DIAMOND
// RUN: shapewright infer %s --entry exits --shape 0=n --value 1=k | FileCheck %s --check-prefix=EXITS
// RUN: shapewright infer %s --entry cycle --shape 0=n | FileCheck %s --check-prefix=CYCLE
// RUN: shapewright infer %s --entry doubling --shape 0=n | FileCheck %s --check-prefix=DOUBLING
// RUN: shapewright infer %s --entry never_runs --shape 0=n --shape 1=m --value 2=k | FileCheck %s --check-prefix=NEVER

// Only the last tile can stick out.
// TILED:      results
// TILED-NEXT: 0 [n] f32
// TILED-NEXT: requires
// TILED:      n % 4 == 0 tensor.insert_slice
// TILED-NOT:  checks
func.func @tiled(%x: tensor<?xf32>, %tile: tensor<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %c4 iter_args(%all = %x) -> tensor<?xf32> {
    %next = tensor.insert_slice %tile into %all[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// PARALLEL:      results
// PARALLEL-NEXT: 0 [m] f32
// PARALLEL-NEXT: requires
// PARALLEL-NEXT: {{.*(m >= n|n <= m).*}} tensor.parallel_insert_slice
// PARALLEL-NOT:  checks
func.func @parallel(%x: tensor<?xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %0 = scf.forall (%i) in (%n) shared_outs(%shared = %out) -> tensor<?xf32> {
    %one = tensor.extract_slice %x[%i] [1] [1] : tensor<?xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %shared[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %0 : tensor<?xf32>
}

// CASE:         results
// CASE-NEXT:    0 [2*n] f32
// DEFAULT:      results
// DEFAULT-NEXT: 0 [n] f32
func.func @switch(%x: tensor<?xf32>, %k: index) -> tensor<?xf32> {
  %0 = scf.index_switch %k -> tensor<?xf32>
  case 1 {
    %twice = scf.execute_region -> tensor<?xf32> {
      %joined = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
      cf.br ^done(%joined : tensor<?xf32>)
    ^done(%value: tensor<?xf32>):
      scf.yield %value : tensor<?xf32>
    }
    scf.yield %twice : tensor<?xf32>
  }
  default {
    scf.yield %x : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// What a block needs holds only if it is entered, and where paths meet, always.
// DIAMOND:      results
// DIAMOND-NEXT: 0 [{{.* if .* else .*}}] f32
// DIAMOND-NEXT: requires
// DIAMOND-NEXT: {{n >= 4 or n == m|n == m or n >= 4}} arith.addf
// DIAMOND-NEXT: m >= 1 tensor.extract
// DIAMOND-NOT:  checks
func.func @diamond(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %short = arith.cmpi slt, %n, %c4 : index
  cf.cond_br %short, ^add, ^double
^add:
  %sum = arith.addf %x, %y : tensor<?xf32>
  cf.br ^meet(%sum : tensor<?xf32>)
^double:
  %twice = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  cf.br ^meet(%twice : tensor<?xf32>)
^meet(%0: tensor<?xf32>):
  %first = tensor.extract %y[%c0] : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// EXITS:      results
// EXITS-NEXT: 0 [{{2\*n if k == 2 else n|n if k != 2 else 2\*n}}] f32
// EXITS-NEXT: requires
// EXITS-NEXT: k != 5
func.func @exits(%x: tensor<?xf32>, %k: i32) -> tensor<?xf32> {
  cf.switch %k : i32, [default: ^same, 2: ^double, 5: ^fail]
^same:
  return %x : tensor<?xf32>
^double:
  %twice = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %twice : tensor<?xf32>
^fail:
  %false = arith.constant false
  cf.assert %false, "five is not allowed"
  cf.br ^same
}

// A size that a cycle may change is not taken from its first iteration.
// CYCLE:      results
// CYCLE-NEXT: 0 [u{{[0-9]+}}] f32
// CYCLE-NEXT: 1 [n] f32
// CYCLE-NOT:  requires
func.func @cycle(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  cf.br ^test(%x, %x : tensor<?xf32>, tensor<?xf32>)
^test(%list: tensor<?xf32>, %steady: tensor<?xf32>):
  %size = tensor.dim %list, %c0 : tensor<?xf32>
  %short = arith.cmpi slt, %size, %c9 : index
  cf.cond_br %short, ^grow, ^done
^grow:
  %longer = tensor.concat dim(0) %list, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %next = math.exp %steady : tensor<?xf32>
  cf.br ^test(%longer, %next : tensor<?xf32>, tensor<?xf32>)
^done:
  return %list, %steady : tensor<?xf32>, tensor<?xf32>
}

// No formula in the count describes a doubling, but a short loop needs none.
// DOUBLING:      results
// DOUBLING-NEXT: 0 [8*n] f32
func.func @doubling(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%list = %x) -> tensor<?xf32> {
    %twice = tensor.concat dim(0) %list, %list : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %twice : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// The body makes the two sizes equal, but only if it runs.
// NEVER:      results
// NEVER-NEXT: 0 [m] f32
func.func @never_runs(%x: tensor<?xf32>, %y: tensor<?xf32>, %k: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %k step %c1 iter_args(%sum = %y) -> tensor<?xf32> {
    %next = arith.addf %sum, %x : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}
