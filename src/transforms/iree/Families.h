//===- Families.h - The lowerings that the table names ----------*- C++ -*-===//
//
// One section for each file. A function takes the ops that Table.cpp gives it,
// after their rules have accepted them.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_TRANSFORMS_IREE_FAMILIES_H
#define SHAPEWRIGHT_TRANSFORMS_IREE_FAMILIES_H

#include "transforms/iree/Lowering.h"

namespace shapewright::lowering {

using Lowerer = void(Lowering &, mlir::Operation *);

// ControlFlow.cpp
Lowerer lowerWhile, lowerBranches, lowerComputation, forwardOperands, drop,
    refuseCall;

// Convolution.cpp
Lowerer lowerConvolution;

// Elementwise.cpp
Lowerer keepOp, keepElementwise, lowerBroadcasting, lowerConstant,
    lowerConstantLike, lowerBitcast, lowerHighProduct, lowerMap,
    lowerReducePrecision;

// Fft.cpp
Lowerer lowerFft;

// Householder.cpp
Lowerer lowerLapackQr, lowerLapackReflections;

// Indexing.cpp
Lowerer lowerGather, lowerIndexSelect, lowerScatter;

// Jacobi.cpp
Lowerer lowerLapackEigenvalues, lowerLapackSingularValues;

// Layout.cpp
Lowerer lowerReshape, lowerBroadcast, lowerIota, lowerReverse, lowerConcatenate,
    lowerSlice, lowerUpdateSlice, lowerPad, lowerDimensionSize, lowerResize;

// LinearAlgebra.cpp
Lowerer lowerCholesky, lowerTriangularSolve, lowerLapackCholesky, lowerLapackLu,
    lowerLapackSolve;

// MlirDialects.cpp
Lowerer lowerTensorConcat;

// MlirIndexing.cpp
Lowerer lowerTensorGather, lowerTensorScatter, lowerTosaScatter;

// Normalization.cpp
Lowerer lowerBatchNorm;

// Products.cpp
Lowerer lowerDot, lowerEinsum, lowerRaggedDot;

// Random.cpp
Lowerer lowerRandomBits;

// Sort.cpp
Lowerer lowerSort, lowerTopK, lowerApproximateTopK;

// Tosa.cpp
Lowerer keepTosa, lowerTosaAveragePool, lowerTosaConv, lowerTosaPad,
    lowerTosaResize, lowerTosaSlice, lowerTosaTile, lowerTosaTransposeConv;

// Windows.cpp
Lowerer keepReduce, lowerReduceWindow, lowerSelectAndScatter;

//===----------------------------------------------------------------------===//
// What one family lends to others
//===----------------------------------------------------------------------===//

/// The type in which products are summed for a result of type `element`.
mlir::Type getAccumulatorType(mlir::Type element);

/// The body of the one function that a custom call names. Null, and the op is
/// refused, if that does not take `numArguments` tensors to `numResults`.
mlir::Region *getCalledBody(Lowering &b, mlir::Operation *call,
                            size_t numArguments, size_t numResults);

/// The operands, converted to the types of the leading arguments of `region`.
Tensors promote(Lowering &b, mlir::ValueRange operands, mlir::Region &region);

/// Dilates and pads the axes from `firstAxis` on, as the window says.
Tensor padForWindow(Lowering &b, const Tensor &input, const Tensor &filler,
                    llvm::ArrayRef<rules::WindowAxis> window,
                    int64_t firstAxis = 0);

/// Whether a window over the middle axes of [batch, height, width, channel] may
/// be written with affine maps, given the result's shape. IREE takes such a
/// loop nest for a pooling or a convolution, and compiles those only in that
/// layout.
bool suitsPoolingKernel(ShapeRef shape,
                        llvm::ArrayRef<rules::WindowAxis> window);

/// Takes two elements of each input in turn, and says whether the first ones
/// come strictly before the second.
using Precedes = llvm::function_ref<mlir::Value(mlir::ValueRange)>;
/// For each place of the sorted inputs, where along `axis` its element was.
Tensor findOrder(Lowering &b, llvm::ArrayRef<Tensor> inputs, int64_t axis,
                 Precedes precedes);
/// The elements that `order` names.
Tensor arrange(Lowering &b, const Tensor &input, const Tensor &order,
               int64_t axis);

/// Combines row `i` of `updates` into row `rows[i]` of `targets`, unless that
/// is negative. A row is an element, or runs along a second axis.
Tensors scatterRows(Lowering &b, llvm::ArrayRef<Tensor> targets,
                    const Tensor &rows, llvm::ArrayRef<Tensor> updates,
                    mlir::Region &combiner, bool areUnique);

} // namespace shapewright::lowering

#endif // SHAPEWRIGHT_TRANSFORMS_IREE_FAMILIES_H
