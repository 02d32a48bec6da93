// Valid programs at the edges of each dialect, none of which a rule may refuse.
// RUN: shapewright check %s 2>&1 | count 0

!q = !quant.uniform<i8:f32, 0.5:3>
!r = !quant.uniform<i8:f32, 0.25>

func.func @rank_zero(%x: tensor<f32>, %i: tensor<i64>, %unit: tensor<1x?xf32>) -> tensor<f32> {
  %0 = linalg.add ins(%x, %x : tensor<f32>, tensor<f32>) outs(%x : tensor<f32>) -> tensor<f32>
  %1 = linalg.mul ins(%i, %i : tensor<i64>, tensor<i64>) outs(%i : tensor<i64>) -> tensor<i64>
  %2 = tensor.expand_shape %0 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %3 = tensor.collapse_shape %2 [] : tensor<1x1xf32> into tensor<f32>
  %4 = tensor.extract_slice %unit[0, 0] [1, 1] [1, 1] : tensor<1x?xf32> to tensor<f32>
  %5 = tensor.insert_slice %4 into %unit[0, 0] [1, 1] [1, 1] : tensor<f32> into tensor<1x?xf32>
  %none = tensor.from_elements : tensor<0xindex>
  %6 = tensor.reshape %2(%none) : (tensor<1x1xf32>, tensor<0xindex>) -> tensor<f32>
  %empty = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %7 = tosa.reshape %2, %empty : (tensor<1x1xf32>, !tosa.shape<0>) -> tensor<f32>
  return %7 : tensor<f32>
}

func.func @other_elements(%v: vector<[4]xi32>, %wide: i128, %z: complex<f32>, %buffer: memref<2xi32>,
                          %vectors: tensor<?xvector<4xf32>>, %one: vector<4xf32>, %nested: memref<2xmemref<?xf32>>) {
  %c0 = arith.constant 0 : index
  %ones = arith.constant dense<1> : vector<[4]xi32>
  %0 = arith.divsi %v, %ones : vector<[4]xi32>
  %big = arith.constant 170141183460469231731687303715884105727 : i128
  %1 = arith.divui %wide, %big : i128
  %2 = arith.trunci %1 : i128 to i64
  %3 = arith.extui %2 : i64 to i128
  %4 = tensor.from_elements %1, %3 : tensor<2xi128>
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %5 = complex.mul %z, %i : complex<f32>
  %6 = complex.abs %5 : complex<f32>
  %7 = arith.index_cast %buffer : memref<2xi32> to memref<2xindex>
  %8 = tensor.extract %vectors[%c0] : tensor<?xvector<4xf32>>
  %9 = tensor.insert %8 into %vectors[%c0] : tensor<?xvector<4xf32>>
  %10 = linalg.fill ins(%one : vector<4xf32>) outs(%9 : tensor<?xvector<4xf32>>) -> tensor<?xvector<4xf32>>
  %11 = tensor.from_elements %one : tensor<1xvector<4xf32>>
  %12 = memref.load %nested[%c0] : memref<2xmemref<?xf32>>
  %13 = ub.poison : tensor<?xf32>
  %sum, %carry = arith.addui_extended %2, %2 : i64, i1
  %14 = arith.select %carry, %z, %5 : complex<f32>
  %15 = arith.select %carry, %v, %0 : vector<[4]xi32>
  return
}

func.func @unknown_ranks(%x: tensor<*xf32>, %shape: !shape.shape, %size: !shape.size, %value: !shape.value_shape,
                         %witness: !shape.witness, %buffer: memref<*xf32>, %sizes: memref<?xindex>, %list: tensor<?xi32>) {
  %c1 = arith.constant 1 : index
  %0 = shape.shape_of %x : tensor<*xf32> -> !shape.shape
  %1 = shape.broadcast %0, %shape : !shape.shape, !shape.shape -> !shape.shape
  %2 = shape.max %1, %shape : !shape.shape, !shape.shape -> !shape.shape
  %3 = shape.meet %size, %size : !shape.size, !shape.size -> !shape.size
  %4:2 = "shape.split_at"(%2, %3) : (!shape.shape, !shape.size) -> (!shape.shape, !shape.shape)
  %5 = shape.concat %4#1, %4#0 : !shape.shape, !shape.shape -> !shape.shape
  %6 = shape.any %5, %0 : !shape.shape, !shape.shape -> !shape.shape
  %7 = shape.with_shape %value, %6 : !shape.value_shape, !shape.shape
  %8 = shape.shape_of %7 : !shape.value_shape -> !shape.shape
  %9 = shape.value_as_shape %value : !shape.value_shape -> !shape.shape
  %10 = shape.value_as_shape %list : tensor<?xi32> -> !shape.shape
  %11 = shape.cstr_eq %8, %9, %10 : !shape.shape, !shape.shape, !shape.shape
  %12 = shape.assuming_all %11, %witness
  shape.assuming %12 {}
  %13 = shape.dim %x, %size : tensor<*xf32>, !shape.size -> !shape.size
  %14 = "shape.debug_print"(%13) : (!shape.size) -> !shape.size
  %15 = "shape.from_extents"() : () -> !shape.shape
  %16 = shape.const_shape [] : tensor<0xindex>
  %17 = shape.num_elements %16 : tensor<0xindex> -> index
  %18 = shape.min %14, %size : !shape.size, !shape.size -> !shape.size
  %19 = tensor.reshape %x(%list) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %20 = memref.reshape %buffer(%sizes) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  %21 = memref.rank %20 : memref<*xf32>
  memref.copy %buffer, %20 : memref<*xf32> to memref<*xf32>
  %22 = tosa.add %x, %19 : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %23 = tosa.reduce_sum %22 {axis = 3 : i32} : (tensor<*xf32>) -> tensor<*xf32>
  %24 = tosa.concat %23, %x {axis = 1 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %25 = tosa.argmax %24 {axis = 0 : i32} : (tensor<*xf32>) -> tensor<*xi32>
  %rows = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %26 = tosa.reshape %24, %rows : (tensor<*xf32>, !tosa.shape<2>) -> tensor<?x4xf32>
  return
}

func.func @quantised(%x: tensor<1x4x4x2x!q>, %bias: tensor<3xi32>, %zp: tensor<1xi8>, %scales: tensor<3xi32>,
                     %shifts: tensor<3xi8>, %table: tensor<256xi8>, %bytes: tensor<?xi8>) {
  %weight = "tosa.const"() <{values = dense<1> : tensor<3x1x1x2xi8>}> : () -> tensor<3x1x1x2x!r>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.conv2d %x, %weight, %bias, %zp, %zp {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2x!q>, tensor<3x1x1x2x!r>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x3xi32>
  %1 = tosa.rescale %0, %scales, %shifts, %zero, %zp {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x4x4x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x4x4x3x!r>
  %2 = tosa.avg_pool2d %1, %zp, %zp {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3x!r>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x3x!q>
  %3 = tosa.clamp %2 {min_val = 0 : i8, max_val = 9 : i8} : (tensor<1x2x2x3x!q>) -> tensor<1x2x2x3x!q>
  %4 = tosa.table %bytes, %table : (tensor<?xi8>, tensor<256xi8>) -> tensor<?xi8>
  %5 = tosa.mul %4, %4, %zp : (tensor<?xi8>, tensor<?xi8>, tensor<1xi8>) -> tensor<?xi32>
  %6 = tosa.apply_scale %5, %5, %4 {rounding_mode = SINGLE_ROUND} : (tensor<?xi32>, tensor<?xi32>, tensor<?xi8>) -> tensor<?xi32>
  %7 = quant.dcast %3 : tensor<1x2x2x3x!q> to tensor<1x2x2x3xf32>
  return
}

tosa.variable @state = dense<0.0> : tensor<2x4xf32>
func.func @state_and_branches(%x: tensor<?x4xf32>, %flag: tensor<1xi1>) -> tensor<?x4xf32> {
  tosa.variable_write @state, %x : tensor<?x4xf32>
  %0 = tosa.variable_read @state : tensor<?x4xf32>
  %1 = "tosa.cond_if"(%flag) ({
    tosa.yield %0 : tensor<?x4xf32>
  }, {
    %custom = tosa.custom %x {operator_name = "a", domain_name = "b", implementation_attrs = ""} : (tensor<?x4xf32>) -> tensor<?x4xf32>
    tosa.yield %custom : tensor<?x4xf32>
  }) : (tensor<1xi1>) -> tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

func.func @loops(%x: memref<?x?xf32>, %n: index, %flag: i1, %selector: i32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %0 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%zero) -> f32 {
    %element = memref.load %x[%i, %i] : memref<?x?xf32>
    scf.reduce(%element : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  affine.parallel (%i, %j) = (0, 0) to (symbol(%n), min(4, symbol(%n))) step (2, 1) {
    affine.if affine_set<(i, j) : (i - j - 1 >= 0)>(%i, %j) {
      affine.store %0, %x[%i - 1, %j] : memref<?x?xf32>
    }
  }
  scf.for unsigned %i = %n to %c1 step %c1 {
    scf.if %flag {
      memref.alloca_scope {
        %scratch = memref.alloca(%n) : memref<?xf32>
      }
    }
  }
  scf.for %i = %c1 to %c0 step %c1 {
    %never = arith.divsi %n, %c0 : index
  }
  %1:2 = scf.while (%i = %c0) : (index) -> (f32, index) {
    %more = arith.cmpi ult, %i, %c1 : index
    scf.condition(%more) %0, %i : f32, index
  } do {
  ^bb0(%unused: f32, %i: index):
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  %callee = func.constant @rank_zero : (tensor<f32>, tensor<i64>, tensor<1x?xf32>) -> tensor<f32>
  cf.switch %selector : i32, [default: ^start]
^start:
  cf.cond_br %flag, ^left(%n : index), ^right(%c1 : index)
^left(%l: index):
  cf.cond_br %flag, ^right(%l : index), ^done
^right(%r: index):
  cf.cond_br %flag, ^done, ^left(%r : index)
^done:
  return %1#0 : f32
}
