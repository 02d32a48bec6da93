//===- Window.cpp - Sliding windows and convolutions ----------------------===//

#include "shapewright/rules/Window.h"

#include "llvm/ADT/STLExtras.h"

using namespace shapewright;
using namespace shapewright::rules;
using llvm::Twine;
using sym::Expr;

Expr rules::getDilatedSize(Checker &checker, Expr size, Expr dilation) {
  if (dilation == 1)
    return size;
  // The clamp is for an empty axis.
  return checker.simplify(max((size - 1) * dilation + 1, 0));
}

static bool requirePositive(Checker &checker, const WindowAxis &axis) {
  checker.requireAtLeast(axis.size, 1, "a window must not be empty");
  checker.requireAtLeast(axis.stride, 1, "a stride must be positive");
  checker.requireAtLeast(axis.inputDilation, 1,
                         "an input dilation must be positive");
  return checker.requireAtLeast(axis.windowDilation, 1,
                                "a window dilation must be positive");
}

Expr rules::countWindows(Checker &checker, Expr input, const WindowAxis &axis,
                         WindowFit fit) {
  if (!requirePositive(checker, axis))
    return 0;
  Expr padded = axis.padLow +
                getDilatedSize(checker, input, axis.inputDilation) +
                axis.padHigh;
  Expr extent = getDilatedSize(checker, axis.size, axis.windowDilation);
  Expr travel = padded - extent;
  Expr count = floorDiv(travel, axis.stride) + 1;
  if (fit == WindowFit::Clamped)
    return checker.simplify(max(count, 0));

  checker.requireAtMost(extent, padded,
                        "the window must fit in the padded input");
  checker.require(eq(mod(travel, axis.stride), 0),
                  "the window must travel a multiple of the stride",
                  {travel, axis.stride});
  return checker.simplify(count);
}

Shape rules::countWindows(Checker &checker, ShapeRef input,
                          llvm::ArrayRef<WindowAxis> window, WindowFit fit) {
  if (!checkLength(checker, window.size(), input.size(), "the window"))
    return {};
  Shape result;
  for (auto [size, axis] : llvm::zip_equal(input, window))
    result.push_back(countWindows(checker, size, axis, fit));
  return result;
}

Expr rules::spreadWindows(Checker &checker, Expr input,
                          const WindowAxis &axis) {
  if (!requirePositive(checker, axis))
    return 0;
  Expr size = axis.padLow + (input - 1) * axis.stride +
              getDilatedSize(checker, axis.size, axis.windowDilation) +
              axis.padHigh;
  checker.requireAtLeast(size, 0, "padding must not crop more than there is");
  return size;
}

static bool checkLayout(Checker &checker, const ConvolutionLayout &layout,
                        int64_t rank, const Twine &name) {
  Axes axes = {layout.batch, layout.feature};
  llvm::append_range(axes, layout.spatial);
  return checkPermutation(checker, axes, rank, name);
}

static void requireMultiple(Checker &checker, Expr size, int64_t groups,
                            const Twine &rule) {
  if (groups != 1)
    checker.require(eq(mod(size, groups), 0), rule, {size, groups});
}

// The numbers are those of the constraints of StableHLO's `convolution`.
Shape rules::convolve(Checker &checker, ShapeRef input, ShapeRef kernel,
                      const Convolution &convolution) {
  const auto &[in, weights, out, window, featureGroups, batchGroups, fit] =
      convolution;
  int64_t rank = std::ssize(input);
  // C1
  checker.check(input.size() == kernel.size(),
                "input and kernel must have one rank, not " + Twine(rank) +
                    " and " + Twine(kernel.size()));
  checkLayout(checker, in, rank, "the layout of the input");       // C12, C13
  checkLayout(checker, weights, rank, "the layout of the kernel"); // C17, C18
  checkLayout(checker, out, rank, "the layout of the result");     // C19, C20
  checkLength(checker, window.size(), in.spatial.size(), "the window");
  // C21 to C23
  checker.check(featureGroups > 0 && batchGroups > 0,
                "group counts must be positive");
  if (!checker.check(featureGroups == 1 || batchGroups == 1,
                     "features and batch cannot both be grouped"))
    return {};

  Expr batch = input[in.batch], features = kernel[weights.batch];
  // C10
  requireMultiple(checker, batch, batchGroups,
                  "the batch must split evenly into its groups");
  // C11, C14
  checker.requireEqual(
      input[in.feature], kernel[weights.feature] * featureGroups,
      "the input must have the features that the kernel takes over all groups");
  // C15, C16
  requireMultiple(checker, features, featureGroups * batchGroups,
                  "the output features must split evenly into the groups");

  // C25, C26
  Shape result(rank);
  result[out.batch] = checker.simplify(floorDiv(batch, batchGroups));
  result[out.feature] = features;
  for (size_t i = 0; i < window.size(); ++i) {
    WindowAxis axis = window[i];
    axis.size = kernel[weights.spatial[i]];
    result[out.spatial[i]] =
        countWindows(checker, input[in.spatial[i]], axis, fit);
  }
  return result;
}
