// RUN: shapewright infer %s --entry windows --shape 0=n,h,w,3 --shape 1=o,3,3,3 | FileCheck %s --check-prefix=WINDOWS
// RUN: shapewright infer %s --entry layout --shape 0=n,6 | FileCheck %s --check-prefix=LAYOUT
// RUN: shapewright infer %s --entry shapes --shape 0=n,m | FileCheck %s --check-prefix=SHAPES
// RUN: shapewright infer %s --entry products --shape 0=b,h,c --shape 1=d,k,w --shape 2=e,i | FileCheck %s --check-prefix=PRODUCTS
// RUN: shapewright infer %s --entry blocks --shape 0=n,h,c | FileCheck %s --check-prefix=BLOCKS
// RUN: shapewright infer %s --entry spectrum --shape 0=n,8,16 | FileCheck %s --check-prefix=SPECTRUM
// RUN: not shapewright check %s --entry spectrum --shape 0=n,8,12 2>&1 | FileCheck %s --check-prefix=TWELVE
// RUN: shapewright infer %s --entry unranked --shape 0=n,4 | FileCheck %s --check-prefix=UNRANKED
// RUN: shapewright infer %s --entry control --shape 0=n | FileCheck %s --check-prefix=CONTROL

// The channels come from the weight, as a bias of one element says nothing.
// WINDOWS:      results
// WINDOWS-NEXT: 0 [n, h - 2, w - 2, o] f32
// WINDOWS-NEXT: 1 [n, h, w, 6] f32
// WINDOWS-NEXT: 2 [n, 2*h + 1, 2*w + 1, o] f32
// WINDOWS-NEXT: 3 [n, h//2, w, 3] f32
// WINDOWS-NEXT: 4 [n, 2*h, 2*w, 3] f32
// WINDOWS-NEXT: requires
// WINDOWS-NEXT: h >= 3 tosa.conv2d
// WINDOWS-NEXT: w >= 3 tosa.conv2d
// WINDOWS-NEXT: h % 2 == 0 tosa.avg_pool2d
func.func @windows(%x: tensor<?x?x?x3xf32>, %w: tensor<?x3x3x3xf32>, %each: tensor<1x1x3x2xf32>, %one: tensor<1xf32>)
    -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %one, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x?x3xf32>, tensor<?x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %1 = tosa.depthwise_conv2d %x, %each, %one, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x?x3xf32>, tensor<1x1x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %2 = tosa.transpose_conv2d %x, %w, %one, %zp, %zp {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<?x?x?x3xf32>, tensor<?x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %3 = tosa.avg_pool2d %x, %zp, %zp {acc_type = f32, kernel = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>} : (tensor<?x?x?x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %scale = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR} : (tensor<?x?x?x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return %0, %1, %2, %3, %4 : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// A -1 is the rest of the elements in a reshape, and of the axis in a slice.
// LAYOUT:      results
// LAYOUT-NEXT: 0 [{{3\*n//2|3\*\(n//2\)}}, 4] f32
// LAYOUT-NEXT: 1 [n - 1, 2] f32
// LAYOUT-NEXT: 2 [n + 3, 7] f32
// LAYOUT-NEXT: 3 [2*n, 18] f32
// LAYOUT-NEXT: 4 [1, 6] f32
// LAYOUT-NEXT: 5 [n] i32
// LAYOUT-NEXT: requires
// LAYOUT-NEXT: n % 2 == 0 tosa.reshape
// LAYOUT-NEXT: n >= 2 tosa.slice
// LAYOUT-NOT:  {{ tosa\.[a-z]}}
func.func @layout(%x: tensor<?x6xf32>, %value: tensor<1xf32>)
    -> (tensor<?x4xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?xi32>) {
  %rows = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %rows : (tensor<?x6xf32>, !tosa.shape<2>) -> tensor<?x4xf32>
  %start = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.slice %x, %start, %size : (tensor<?x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?xf32>
  %edges = tosa.const_shape {values = dense<[1, 2, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %2 = tosa.pad %x, %edges, %value : (tensor<?x6xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x?xf32>
  %times = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.tile %x, %times : (tensor<?x6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  %4 = tosa.reduce_max %x {axis = 0 : i32} : (tensor<?x6xf32>) -> tensor<?x?xf32>
  %5 = tosa.argmax %x {axis = 1 : i32} : (tensor<?x6xf32>) -> tensor<?xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<?x4xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?xi32>
}

// SHAPES:      results
// SHAPES-NEXT: 0 [{{n\*m|m\*n}}//8, 8] f32
// SHAPES-NEXT: requires
// SHAPES-NEXT: {{.*}} % 8 == 0 tosa.reshape
func.func @shapes(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?x?xf32>) -> !tosa.shape<1>
  %m = tosa.dim %x {axis = 1 : i32} : (tensor<?x?xf32>) -> !tosa.shape<1>
  %three = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %eight = tosa.exp2_shape %three : (!tosa.shape<1>) -> !tosa.shape<1>
  %count = tosa.mul_shape %n, %m : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %rows = tosa.div_floor_shape %count, %eight : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %all = tosa.concat_shape %n, %rows, %eight : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<3>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shape = tosa.slice_shape %all, %one, %two : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// PRODUCTS:      results
// PRODUCTS-NEXT: 0 [b, h, w] i32
// PRODUCTS-NEXT: 1 [b, i, c] i8
// PRODUCTS-NEXT: 2 [b, h, c] i8
// PRODUCTS-NEXT: requires
// PRODUCTS-NEXT: b == d tosa.matmul
// PRODUCTS-NEXT: c == k tosa.matmul
// PRODUCTS-NEXT: b == e tosa.gather
// PRODUCTS-NEXT: {{h >= i|i <= h}} tosa.scatter
func.func @products(%a: tensor<?x?x?xi8>, %b: tensor<?x?x?xi8>, %at: tensor<?x?xi32>, %zp: tensor<1xi8>)
    -> (tensor<?x?x?xi32>, tensor<?x?x?xi8>, tensor<?x?x?xi8>) {
  %0 = tosa.matmul %a, %b, %zp, %zp : (tensor<?x?x?xi8>, tensor<?x?x?xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x?x?xi32>
  %1 = tosa.gather %a, %at : (tensor<?x?x?xi8>, tensor<?x?xi32>) -> tensor<?x?x?xi8>
  %2 = tosa.scatter %a, %at, %1 : (tensor<?x?x?xi8>, tensor<?x?xi32>, tensor<?x?x?xi8>) -> tensor<?x?x?xi8>
  return %0, %1, %2 : tensor<?x?x?xi32>, tensor<?x?x?xi8>, tensor<?x?x?xi8>
}

// BLOCKS:      results
// BLOCKS-NEXT: 0 [n, h, c//32] f8E8M0FNU
// BLOCKS-NEXT: 1 [n, h, h] f32
// BLOCKS-NEXT: 2 [n, h, c] f32
// BLOCKS-NEXT: requires
// BLOCKS-NEXT: c % 32 == 0 tosa.cast_to_block_scaled
// BLOCKS-NOT:  {{ tosa\.[a-z]}}
func.func @blocks(%x: tensor<?x?x?xf32>) -> (tensor<?x?x?xf8E8M0FNU>, tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %data, %scales = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf8E5M2>, tensor<?x?x?xf8E8M0FNU>)
  %0 = tosa.matmul_t_block_scaled %data, %scales, %data, %scales {block_size = BLOCK_SIZE_32} : (tensor<?x?x?xf8E5M2>, tensor<?x?x?xf8E8M0FNU>, tensor<?x?x?xf8E5M2>, tensor<?x?x?xf8E8M0FNU>) -> tensor<?x?x?xf32>
  %1 = tosa.cast_from_block_scaled %data, %scales {block_size = BLOCK_SIZE_32} : (tensor<?x?x?xf8E5M2>, tensor<?x?x?xf8E8M0FNU>) -> tensor<?x?x?xf32>
  return %scales, %0, %1 : tensor<?x?x?xf8E8M0FNU>, tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// SPECTRUM:      results
// SPECTRUM-NEXT: 0 [n, 8, 9] f32
// TWELVE: error: 'tosa.rfft2d' op a side must be a power of 2, but got 12
func.func @spectrum(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %real, %imaginary = tosa.rfft2d %x : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  return %imaginary : tensor<?x?x?xf32>
}

// Operands have one rank, so the second argument gains one.
// UNRANKED:      arguments
// UNRANKED:      1 y [{{[a-z0-9]+}}, {{[a-z0-9]+}}] f32
// UNRANKED:      results
// UNRANKED-NEXT: 0 [4, {{.+}}] i1
func.func @unranked(%x: tensor<?x4xf32>, %y: tensor<*xf32>) -> tensor<*xi1> {
  %0 = tosa.tanh %x : (tensor<?x4xf32>) -> tensor<*xf32>
  %1 = tosa.greater %0, %y : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xi1>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<*xi1>) -> tensor<*xi1>
  return %2 : tensor<*xi1>
}

// The loop counts to 3, and both arms double what it made.
// CONTROL:      results
// CONTROL-NEXT: 0 [2*n + 12] f32
func.func @control(%x: tensor<?xf32>, %pair: tensor<2xf32>) -> tensor<?xf32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %three = "tosa.const"() <{values = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0:2 = "tosa.while_loop"(%zero, %x) ({
  ^bb0(%i: tensor<i32>, %list: tensor<?xf32>):
    %more = tosa.greater %three, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  }, {
  ^bb0(%i: tensor<i32>, %list: tensor<?xf32>):
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %longer = tosa.concat %list, %pair {axis = 0 : i32} : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
    tosa.yield %next, %longer : tensor<i32>, tensor<?xf32>
  }) : (tensor<i32>, tensor<?xf32>) -> (tensor<i32>, tensor<?xf32>)
  %done = tosa.equal %0#0, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %1 = "tosa.cond_if"(%done, %0#1) ({
  ^bb0(%list: tensor<?xf32>):
    %twice = tosa.concat %list, %list {axis = 0 : i32} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %twice : tensor<?xf32>
  }, {
  ^bb0(%list: tensor<?xf32>):
    %times = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
    %twice = tosa.tile %list, %times : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
    tosa.yield %twice : tensor<?xf32>
  }) : (tensor<i1>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
