// Ops on known integers. docs/ops.md says that an op's contents are followed if
// the analysis finds them here.

sdy.mesh @mesh = <["x"=2]>

func.func private @same(%v: tensor<2xi32>) -> tensor<2xi32> {
  return %v : tensor<2xi32>
}

func.func @main(%unknown: tensor<i1>) {
  // StableHLO
  %v = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %i = stablehlo.constant dense<1> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %yes = stablehlo.constant dense<true> : tensor<i1>
  %1 = stablehlo.abs %v : tensor<2xi32>
  %2 = stablehlo.count_leading_zeros %v : tensor<2xi32>
  %3 = stablehlo.negate %v : tensor<2xi32>
  %4 = stablehlo.not %v : tensor<2xi32>
  %5 = stablehlo.popcnt %v : tensor<2xi32>
  %6 = stablehlo.sign %v : tensor<2xi32>
  %7 = stablehlo.add %v, %v : tensor<2xi32>
  %8 = stablehlo.and %v, %v : tensor<2xi32>
  %9 = stablehlo.divide %v, %v : tensor<2xi32>
  %10 = stablehlo.maximum %v, %v : tensor<2xi32>
  %11 = stablehlo.minimum %v, %v : tensor<2xi32>
  %12 = stablehlo.multiply %v, %v : tensor<2xi32>
  %13 = stablehlo.or %v, %v : tensor<2xi32>
  %14 = stablehlo.power %v, %v : tensor<2xi32>
  %15 = stablehlo.remainder %v, %v : tensor<2xi32>
  %16 = stablehlo.shift_left %v, %v : tensor<2xi32>
  %17 = stablehlo.shift_right_arithmetic %v, %v : tensor<2xi32>
  %18 = stablehlo.shift_right_logical %v, %v : tensor<2xi32>
  %19 = stablehlo.subtract %v, %v : tensor<2xi32>
  %20 = stablehlo.xor %v, %v : tensor<2xi32>
  %21 = stablehlo.convert %v : (tensor<2xi32>) -> tensor<2xi64>
  %22 = stablehlo.bitcast_convert %v : (tensor<2xi32>) -> tensor<2xui32>
  %23 = stablehlo.compare LT, %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %24 = stablehlo.select %yes, %v, %v : tensor<i1>, tensor<2xi32>
  %25 = stablehlo.clamp %v, %v, %v : tensor<2xi32>
  %26 = stablehlo.iota dim = 0 : tensor<2xi32>
  %27 = stablehlo.dynamic_iota %two, dim = 0 : (tensor<1xi32>) -> tensor<2xi32>
  %28 = stablehlo.get_dimension_size %v, dim = 0 : (tensor<2xi32>) -> tensor<i32>
  %29 = stablehlo.set_dimension_size %v, %i, dim = 0 : (tensor<2xi32>, tensor<i32>) -> tensor<?xi32, #stablehlo.bounds<2>>
  %30 = stablehlo.reshape %i : (tensor<i32>) -> tensor<1xi32>
  %31 = stablehlo.dynamic_reshape %v, %two : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %32 = stablehlo.transpose %v, dims = [0] : (tensor<2xi32>) -> tensor<2xi32>
  %33 = stablehlo.reverse %v, dims = [0] : tensor<2xi32>
  %34 = stablehlo.broadcast %i, sizes = [2] : (tensor<i32>) -> tensor<2xi32>
  %35 = stablehlo.broadcast_in_dim %i, dims = [] : (tensor<i32>) -> tensor<2xi32>
  %36 = stablehlo.dynamic_broadcast_in_dim %i, %two, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<2xi32>
  %37 = stablehlo.concatenate %one, %two, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %38 = stablehlo.pad %one, %i, low = [1], high = [0], interior = [0] : (tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
  %39 = stablehlo.dynamic_pad %one, %i, %one, %two, %one : (tensor<1xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %40 = stablehlo.slice %v [0:1] : (tensor<2xi32>) -> tensor<1xi32>
  %41 = stablehlo.dynamic_slice %v, %i, sizes = [1] : (tensor<2xi32>, tensor<i32>) -> tensor<1xi32>
  %42 = stablehlo.real_dynamic_slice %v, %one, %two, %one : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %43 = stablehlo.dynamic_update_slice %v, %one, %i : (tensor<2xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
  %44 = "stablehlo.gather"(%v, %one) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<2xi32>, tensor<1xi32>) -> tensor<1xi32>
  %45 = "stablehlo.dynamic_gather"(%v, %one, %one) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %46 = "stablehlo.torch_index_select"(%v, %one) <{batch_dims = 0, dim = 0}> : (tensor<2xi32>, tensor<1xi32>) -> tensor<1xi32>
  %47 = stablehlo.dot %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<i32>
  %48 = stablehlo.dot_general %v, %v, contracting_dims = [0] x [0] : (tensor<2xi32>, tensor<2xi32>) -> tensor<i32>
  %49 = stablehlo.reduce(%v init: %i) applies stablehlo.multiply across dimensions = [0] : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
  %50 = "stablehlo.reduce_window"(%v, %i) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<2xi32>, tensor<i32>) -> tensor<1xi32>
  %51 = "stablehlo.scatter"(%v, %one, %two) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %52 = "stablehlo.if"(%yes) ({ stablehlo.return %v : tensor<2xi32> }, { stablehlo.return %v : tensor<2xi32> }) : (tensor<i1>) -> tensor<2xi32>
  %53 = "stablehlo.case"(%i) ({ stablehlo.return %v : tensor<2xi32> }) : (tensor<i32>) -> tensor<2xi32>
  %54 = stablehlo.while(%kept = %v) : tensor<2xi32> cond { stablehlo.return %unknown : tensor<i1> } do { stablehlo.return %kept : tensor<2xi32> }
  %55 = stablehlo.composite "sample.same" %v {decomposition = @same} : (tensor<2xi32>) -> tensor<2xi32>
  %56 = stablehlo.optimization_barrier %v : tensor<2xi32>
  %tuple = stablehlo.tuple %v : tuple<tensor<2xi32>>
  %57 = stablehlo.get_tuple_element %tuple[0] : (tuple<tensor<2xi32>>) -> tensor<2xi32>

  // CHLO
  %58 = chlo.constant dense<1> : tensor<2xi32>
  %59 = "chlo.constant_like"(%v) <{value = 1 : i32}> : (tensor<2xi32>) -> tensor<2xi32>
  %60 = chlo.mulhi %v, %v : tensor<2xi32>, tensor<2xi32> -> tensor<2xi32>
  %61 = chlo.broadcast_add %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %62 = chlo.broadcast_and %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %63 = chlo.broadcast_divide %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %64 = chlo.broadcast_maximum %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %65 = chlo.broadcast_minimum %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %66 = chlo.broadcast_multiply %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %67 = chlo.broadcast_or %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %68 = chlo.broadcast_power %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %69 = chlo.broadcast_remainder %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %70 = chlo.broadcast_shift_left %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %71 = chlo.broadcast_shift_right_arithmetic %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %72 = chlo.broadcast_shift_right_logical %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %73 = chlo.broadcast_subtract %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %74 = chlo.broadcast_xor %v, %i : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %75 = chlo.broadcast_compare %v, %i {comparison_direction = #chlo<comparison_direction LT>} : (tensor<2xi32>, tensor<i32>) -> tensor<2xi1>
  %76 = chlo.broadcast_select %yes, %v, %i : (tensor<i1>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>

  // sdy
  %77 = sdy.constant dense<1> : tensor<2xi32>
  %78 = sdy.reshard %v <@mesh, [{}]> : tensor<2xi32>
  %79 = sdy.sharding_constraint %v <@mesh, [{}]> : tensor<2xi32>
  %80 = sdy.data_flow_edge %v : tensor<2xi32>
  %81 = sdy.func_data_flow_edge %v : tensor<2xi32>
  %82 = sdy.propagation_barrier %v allowed_direction=NONE : tensor<2xi32>
  %83 = sdy.all_gather [{}] %v out_sharding=<@mesh, [{}]> : tensor<2xi32>
  %84 = sdy.all_slice [{}] %v out_sharding=<@mesh, [{}]> : tensor<2xi32>
  %85 = sdy.reduce_scatter [{}] %v out_sharding=<@mesh, [{}]> : tensor<2xi32>
  %86 = sdy.sharded_to_unreduced [{}] %v out_sharding=<@mesh, [{}]> : tensor<2xi32>
  %87 = sdy.all_reduce {} %v out_sharding=<@mesh, [{}]> : tensor<2xi32>
  %88 = sdy.replicated_to_unreduced {} %v out_sharding=<@mesh, [{}]> : tensor<2xi32>
  %89 = sdy.all_to_all [] %v out_sharding=<@mesh, [{}]> : tensor<2xi32>
  %90 = sdy.collective_permute %v out_sharding=<@mesh, [{}]> : tensor<2xi32>
  %91 = sdy.named_computation<"same">(%v) (%a: tensor<2xi32>) { sdy.return %a : tensor<2xi32> } : (tensor<2xi32>) -> tensor<2xi32>

  // MLIR's dialects
  %92 = func.call @same(%v) : (tensor<2xi32>) -> tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1 : i32
  %true = arith.constant true
  %93 = arith.addi %n, %n : i32
  %94 = arith.andi %n, %n : i32
  %95 = arith.ceildivsi %n, %n : i32
  %96 = arith.ceildivui %n, %n : i32
  %97 = arith.divsi %n, %n : i32
  %98 = arith.divui %n, %n : i32
  %99 = arith.floordivsi %n, %n : i32
  %100 = arith.maxsi %n, %n : i32
  %101 = arith.maxui %n, %n : i32
  %102 = arith.minsi %n, %n : i32
  %103 = arith.minui %n, %n : i32
  %104 = arith.muli %n, %n : i32
  %105 = arith.ori %n, %n : i32
  %106 = arith.remsi %n, %n : i32
  %107 = arith.remui %n, %n : i32
  %108 = arith.shli %n, %n : i32
  %109 = arith.shrsi %n, %n : i32
  %110 = arith.shrui %n, %n : i32
  %111 = arith.subi %n, %n : i32
  %112 = arith.xori %n, %n : i32
  %113 = arith.extsi %n : i32 to i64
  %114 = arith.extui %n : i32 to i64
  %115 = arith.index_cast %n : i32 to index
  %116 = arith.index_castui %n : i32 to index
  %117 = arith.trunci %n : i32 to i8
  %118 = arith.bitcast %n : i32 to i32
  %119 = arith.cmpi slt, %n, %n : i32
  %120 = arith.select %true, %n, %n : i32
  %121 = math.absi %n : i32
  %122 = math.ipowi %n, %n : i32
  %123 = index.constant 1
  %124 = index.bool.constant true
  %125 = index.cmp slt(%c1, %c1)
  %126 = index.casts %c1 : index to i32
  %127 = index.castu %c1 : index to i32
  %128 = index.add %c1, %c1
  %129 = index.and %c1, %c1
  %130 = index.ceildivs %c1, %c1
  %131 = index.ceildivu %c1, %c1
  %132 = index.divs %c1, %c1
  %133 = index.divu %c1, %c1
  %134 = index.floordivs %c1, %c1
  %135 = index.maxs %c1, %c1
  %136 = index.maxu %c1, %c1
  %137 = index.mins %c1, %c1
  %138 = index.minu %c1, %c1
  %139 = index.mul %c1, %c1
  %140 = index.or %c1, %c1
  %141 = index.rems %c1, %c1
  %142 = index.remu %c1, %c1
  %143 = index.shl %c1, %c1
  %144 = index.shrs %c1, %c1
  %145 = index.shru %c1, %c1
  %146 = index.sub %c1, %c1
  %147 = index.xor %c1, %c1
  %148 = affine.apply affine_map<(x) -> (x + 1)>(%c1)
  %149 = affine.max affine_map<(x) -> (x + 1)>(%c1)
  %150 = affine.min affine_map<(x) -> (x + 1)>(%c1)
  %151 = affine.linearize_index [%c1, %c1] by (2, 2) : index
  %152:2 = affine.delinearize_index %c1 into (2, 2) : index, index
  %153 = affine.for %step = 0 to 2 iter_args(%kept = %n) -> i32 { affine.yield %kept : i32 }
  %154 = affine.if affine_set<(x) : (x >= 0)>(%c1) -> i32 { affine.yield %n : i32 } else { affine.yield %n : i32 }
  %155 = scf.if %true -> i32 { scf.yield %n : i32 } else { scf.yield %n : i32 }
  %156 = scf.index_switch %c1 -> i32 default { scf.yield %n : i32 }
  %157 = scf.execute_region -> i32 { scf.yield %n : i32 }
  %158 = scf.for %step = %c0 to %c1 step %c1 iter_args(%kept = %n) -> i32 { scf.yield %kept : i32 }
  %159 = scf.while (%kept = %n) : (i32) -> i32 { %go = tensor.extract %unknown[] : tensor<i1> scf.condition(%go) %kept : i32 } do { ^bb0(%kept: i32): scf.yield %kept : i32 }
  %160 = tensor.dim %v, %c0 : tensor<2xi32>
  %161 = tensor.rank %v : tensor<2xi32>
  %162 = tensor.extract %v[%c0] : tensor<2xi32>
  %163 = tensor.insert %n into %v[%c0] : tensor<2xi32>
  %164 = tensor.from_elements %n : tensor<1xi32>
  %165 = tensor.splat %n : tensor<2xi32>
  %166 = tensor.cast %v : tensor<2xi32> to tensor<?xi32>
  %167 = tensor.bitcast %v : tensor<2xi32> to tensor<2xui32>
  %168 = tensor.concat dim(0) %one, %two : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %169 = tensor.reshape %v(%two) : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %170 = tensor.collapse_shape %one [] : tensor<1xi32> into tensor<i32>
  %171 = tensor.expand_shape %i [] output_shape [1] : tensor<i32> into tensor<1xi32>
  %172 = tensor.extract_slice %v[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
  %173 = tensor.insert_slice %one into %v[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
  %174 = tensor.pad %one low[1] high[0] { ^bb0(%at: index): tensor.yield %n : i32 } : tensor<1xi32> to tensor<2xi32>
  %175 = tensor.generate { ^bb0(%at: index): tensor.yield %n : i32 } : tensor<2xi32>
  %176 = linalg.fill ins(%n : i32) outs(%v : tensor<2xi32>) -> tensor<2xi32>
  %buffer = memref.alloc() : memref<2xi32>
  %177 = memref.dim %buffer, %c0 : memref<2xi32>
  %178 = memref.rank %buffer : memref<2xi32>
  %size = shape.const_size 1
  %shape = shape.const_shape [1] : !shape.shape
  %extents = shape.shape_of %v : tensor<2xi32> -> tensor<1xindex>
  %179 = shape.add %size, %size : !shape.size, !shape.size -> !shape.size
  %180 = shape.div %size, %size : !shape.size, !shape.size -> !shape.size
  %181 = shape.max %size, %size : !shape.size, !shape.size -> !shape.size
  %182 = shape.meet %size, %size : !shape.size, !shape.size -> !shape.size
  %183 = shape.min %size, %size : !shape.size, !shape.size -> !shape.size
  %184 = shape.mul %size, %size : !shape.size, !shape.size -> !shape.size
  %185 = shape.any %shape, %shape : !shape.shape, !shape.shape -> !shape.shape
  %186 = shape.broadcast %shape, %shape : !shape.shape, !shape.shape -> !shape.shape
  %187 = shape.concat %shape, %shape : !shape.shape, !shape.shape -> !shape.shape
  %188 = shape.num_elements %shape : !shape.shape -> !shape.size
  %189 = shape.rank %shape : !shape.shape -> !shape.size
  %190 = shape.cstr_broadcastable %shape, %shape : !shape.shape, !shape.shape
  %191 = shape.cstr_eq %shape, %shape : !shape.shape, !shape.shape
  %192 = shape.is_broadcastable %shape, %shape : !shape.shape, !shape.shape
  %193 = shape.shape_eq %shape, %shape : !shape.shape, !shape.shape
  %witness = shape.const_witness true
  %194 = shape.cstr_require %true, "holds"
  %195 = shape.assuming_all %witness, %witness
  %196 = shape.assuming %witness -> (i32) { shape.assuming_yield %n : i32 }
  %197 = shape.dim %v, %c0 : tensor<2xi32>, index -> index
  %198 = shape.get_extent %extents, %c0 : tensor<1xindex>, index -> index
  %199 = shape.from_extents %size : !shape.size
  %200 = shape.from_extent_tensor %extents : tensor<1xindex>
  %201 = shape.to_extent_tensor %shape : !shape.shape -> tensor<1xindex>
  %202 = shape.index_to_size %c1
  %203 = shape.size_to_index %size : !shape.size
  %204 = shape.value_as_shape %v : tensor<2xi32> -> !shape.shape
  %205 = "shape.debug_print"(%shape) : (!shape.shape) -> !shape.shape
  %206:2 = "shape.split_at"(%shape, %size) : (!shape.shape, !shape.size) -> (!shape.shape, !shape.shape)
  %207 = shape.reduce(%shape, %size) : !shape.shape -> !shape.size { ^bb0(%at: index, %extent: !shape.size, %kept: !shape.size): shape.yield %kept : !shape.size }
  %sizes = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %flags = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %208 = tosa.add_shape %sizes, %sizes : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %209 = tosa.div_ceil_shape %sizes, %sizes : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %210 = tosa.div_floor_shape %sizes, %sizes : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %211 = tosa.max_shape %sizes, %sizes : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %212 = tosa.min_shape %sizes, %sizes : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %213 = tosa.mod_shape %sizes, %sizes : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %214 = tosa.mul_shape %sizes, %sizes : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %215 = tosa.sub_shape %sizes, %sizes : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %216 = tosa.concat_shape %sizes : (!tosa.shape<1>) -> !tosa.shape<1>
  %217 = tosa.exp2_shape %sizes : (!tosa.shape<1>) -> !tosa.shape<1>
  %218 = tosa.log2_ceil_shape %sizes : (!tosa.shape<1>) -> !tosa.shape<1>
  %219 = tosa.log2_floor_shape %sizes : (!tosa.shape<1>) -> !tosa.shape<1>
  %220 = tosa.add %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %221 = tosa.bitwise_and %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %222 = tosa.bitwise_or %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %223 = tosa.bitwise_xor %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %224 = tosa.intdiv %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %225 = tosa.logical_left_shift %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %226 = tosa.logical_right_shift %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %227 = tosa.maximum %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %228 = tosa.minimum %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %229 = tosa.sub %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %230 = tosa.equal %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %231 = tosa.greater %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %232 = tosa.greater_equal %v, %v : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %233 = tosa.abs %v : (tensor<2xi32>) -> tensor<2xi32>
  %234 = tosa.bitwise_not %v : (tensor<2xi32>) -> tensor<2xi32>
  %235 = tosa.cast %v : (tensor<2xi32>) -> tensor<2xi32>
  %236 = tosa.identity %v : (tensor<2xi32>) -> tensor<2xi32>
  %237 = tosa.logical_and %flags, %flags : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %238 = tosa.logical_or %flags, %flags : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %239 = tosa.logical_xor %flags, %flags : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %240 = tosa.reduce_max %v {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  %241 = tosa.reduce_min %v {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  %242 = tosa.reduce_product %v {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  %243 = tosa.reduce_sum %v {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  %244 = tosa.reshape %one, %sizes : (tensor<1xi32>, !tosa.shape<1>) -> tensor<1xi32>
  %245 = tosa.tile %one, %sizes : (tensor<1xi32>, !tosa.shape<1>) -> tensor<1xi32>
  %246 = tosa.logical_not %flags : (tensor<2xi1>) -> tensor<2xi1>
  %247 = tosa.select %flags, %v, %v : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %248 = tosa.mul %v, %v, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %249 = tosa.negate %v, %zero, %zero : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %250 = tosa.concat %one, %two {axis = 0 : i32} : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %251 = tosa.reverse %v {axis = 0 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  %252 = tosa.transpose %v {perms = array<i32: 0>} : (tensor<2xi32>) -> tensor<2xi32>
  %253 = tosa.slice %v, %sizes, %sizes : (tensor<2xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi32>
  %254 = tosa.dim %v {axis = 0 : i32} : (tensor<2xi32>) -> !tosa.shape<1>
  %255 = tosa.slice_shape %sizes, %zero, %one : (!tosa.shape<1>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %256 = "tosa.cond_if"(%yes) ({ tosa.yield %v : tensor<2xi32> }, { tosa.yield %v : tensor<2xi32> }) : (tensor<i1>) -> tensor<2xi32>
  %257 = "tosa.while_loop"(%v) ({ ^bb0(%kept: tensor<2xi32>): tosa.yield %unknown : tensor<i1> }, { ^bb0(%kept: tensor<2xi32>): tosa.yield %kept : tensor<2xi32> }) : (tensor<2xi32>) -> tensor<2xi32>
  return
}
