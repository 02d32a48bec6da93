//===- Window.h - Sliding windows and convolutions --------------*- C++ -*-===//

#ifndef SHAPEWRIGHT_RULES_WINDOW_H
#define SHAPEWRIGHT_RULES_WINDOW_H

#include "shapewright/rules/Axes.h"

namespace shapewright::rules {

/// How a window slides along one axis. The input is dilated, then padded.
struct WindowAxis {
  sym::Expr size = 1, stride = 1;
  /// Negative padding crops.
  sym::Expr padLow = 0, padHigh = 0;
  /// The distance between neighbouring elements of the input, and of the
  /// window.
  sym::Expr inputDilation = 1, windowDilation = 1;
};
using Window = llvm::SmallVector<WindowAxis, 4>;

/// What to do with input that the windows do not cover exactly.
enum class WindowFit : std::uint8_t {
  /// The rest is dropped, and an input shorter than the window gives 0. As in
  /// StableHLO.
  Clamped,
  /// The last window must end where the input does. As in TOSA.
  Exact,
};

/// The distance from the first to the last of `size` elements, inclusive.
sym::Expr getDilatedSize(Checker &checker, sym::Expr size, sym::Expr dilation);

/// The number of positions of the window.
sym::Expr countWindows(Checker &checker, sym::Expr input,
                       const WindowAxis &axis,
                       WindowFit fit = WindowFit::Clamped);
Shape countWindows(Checker &checker, ShapeRef input,
                   llvm::ArrayRef<WindowAxis> window,
                   WindowFit fit = WindowFit::Clamped);

/// The inverse of an exact window: the size that a transposed convolution
/// spreads `input` over. Here padding adds to the result.
sym::Expr spreadWindows(Checker &checker, sym::Expr input,
                        const WindowAxis &axis);

/// The roles of the axes of one of a convolution's tensors.
struct ConvolutionLayout {
  /// In the kernel, the output features.
  int64_t batch;
  /// In the kernel, the input features.
  int64_t feature;
  AxesRef spatial;
};

struct Convolution {
  ConvolutionLayout input, kernel, output;
  /// One for each spatial axis. Their sizes are not read: the kernel gives
  /// those.
  llvm::ArrayRef<WindowAxis> window;
  int64_t featureGroups = 1, batchGroups = 1;
  WindowFit fit = WindowFit::Clamped;
};

Shape convolve(Checker &checker, ShapeRef input, ShapeRef kernel,
               const Convolution &convolution);

} // namespace shapewright::rules

#endif // SHAPEWRIGHT_RULES_WINDOW_H
