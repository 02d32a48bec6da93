// RUN: shapewright infer %s --entry stored | FileCheck %s --check-prefix=STORED
// RUN: shapewright infer %s --entry stored --shape image=3,_ --dim n=2 | FileCheck %s --check-prefix=GIVEN
// RUN: not shapewright infer %s --entry stored --shape 0=3,_ --shape 1=4 2>&1 | FileCheck %s --check-prefix=CLASH
// RUN: not shapewright infer %s --entry stored --shape 0=3,5 2>&1 | FileCheck %s --check-prefix=FORM
// RUN: not shapewright infer %s --entry stored --dim n=9 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: shapewright refine %s --entry stored --dim batch=3 2>/dev/null | FileCheck %s --check-prefix=REFINED
// RUN: shapewright infer %s --entry jax | FileCheck %s --check-prefix=JAX

// STORED: 0 image [batch, 2*n]
// STORED: 1 label [batch]
// STORED: n <= 8
// GIVEN: 0 image [3, 4]
// GIVEN: 1 label [3]
// CLASH: error: argument 1, axis 0 is given as 4, and must be batch, which is 3
// FORM: error: argument 0, axis 1 is given as 5, and must be of the form 2*n
// RANGE: error: the program declares n <= 8
// REFINED: @stored(%arg0: tensor<3x?xf32> {shapewright.name = "image", shapewright.shape = "3, 2*n"}, %arg1: tensor<3xi32>)
// REFINED-SAME: shapewright.requires = ["n <= 8"]
func.func @stored(%x: tensor<?x?xf32> {shapewright.name = "image", shapewright.shape = "batch, 2*n"},
                  %label: tensor<?xi32> {shapewright.shape = "batch"})
    attributes {shapewright.requires = ["n <= 8"]} {
  return
}

// JAX's names follow from what it computes and asserts, not from its messages.
// One that formulas reserve gets an underscore.
// JAX: 0 new [in_]
// JAX: 1 whole [{{in_ \+ past|past \+ in_}}]
// JAX: 2 other [n0]
func.func @jax(%new: tensor<?xf32>, %whole: tensor<?xf32>, %other: tensor<?xf32>) {
  %t = stablehlo.get_dimension_size %new, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %total = stablehlo.get_dimension_size %whole, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %past = stablehlo.subtract %total, %t : tensor<i32>
  call @wrapped(%past, %t) : (tensor<i32>, tensor<i32>) -> ()
  return
}

func.func private @wrapped(%past: tensor<i32> {jax.global_constant = "past"}, %t: tensor<i32> {jax.global_constant = "in"}) {
  return
}
