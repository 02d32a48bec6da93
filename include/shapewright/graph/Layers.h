//===- Layers.h - Convolution, pooling, resizing and norms ------*- C++ -*-===//
//
// Layouts are PyTorch's: an image is `[batch, channels, spatial...]`. A stride,
// padding or dilation is one number, or one for each spatial axis. A window is
// required to fit in its padded input at least once.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_LAYERS_H
#define SHAPEWRIGHT_GRAPH_LAYERS_H

#include "shapewright/graph/Tensor.h"

namespace shapewright {

struct ConvOptions {
  /// `[out]`
  std::optional<Tensor> bias = std::nullopt;
  Ints stride = 1;
  /// On both sides. Or two for each axis: `{top, bottom, left, right}`.
  Ints padding = 0;
  Ints dilation = 1;
  int64_t groups = 1;
};

/// `weight` is `[out, in/groups, kernel...]`.
Tensor conv1d(const Tensor &x, const Tensor &weight,
              const ConvOptions &options = {}, SourceLocation at = {});
Tensor conv2d(const Tensor &x, const Tensor &weight,
              const ConvOptions &options = {}, SourceLocation at = {});
Tensor conv3d(const Tensor &x, const Tensor &weight,
              const ConvOptions &options = {}, SourceLocation at = {});

struct ConvTransposeOptions {
  std::optional<Tensor> bias = std::nullopt;
  Ints stride = 1;
  /// Is taken off both sides of the result.
  Ints padding = 0;
  /// Is added to the end of the result.
  Ints outputPadding = 0;
  Ints dilation = 1;
  int64_t groups = 1;
};

/// `weight` is `[in, out/groups, kernel...]`, with a constant kernel size.
Tensor convTranspose1d(const Tensor &x, const Tensor &weight,
                       const ConvTransposeOptions &options = {},
                       SourceLocation at = {});
Tensor convTranspose2d(const Tensor &x, const Tensor &weight,
                       const ConvTransposeOptions &options = {},
                       SourceLocation at = {});
Tensor convTranspose3d(const Tensor &x, const Tensor &weight,
                       const ConvTransposeOptions &options = {},
                       SourceLocation at = {});

struct PoolOptions {
  /// By default the size of the window.
  Ints stride = {};
  /// As for a convolution, and less than the window.
  Ints padding = 0;
  /// Whether an average counts padding, as zeros.
  bool countPadding = true;
};

Tensor maxPool1d(const Tensor &x, const Ints &window,
                 const PoolOptions &options = {}, SourceLocation at = {});
Tensor maxPool2d(const Tensor &x, const Ints &window,
                 const PoolOptions &options = {}, SourceLocation at = {});
Tensor maxPool3d(const Tensor &x, const Ints &window,
                 const PoolOptions &options = {}, SourceLocation at = {});
Tensor avgPool1d(const Tensor &x, const Ints &window,
                 const PoolOptions &options = {}, SourceLocation at = {});
Tensor avgPool2d(const Tensor &x, const Ints &window,
                 const PoolOptions &options = {}, SourceLocation at = {});
Tensor avgPool3d(const Tensor &x, const Ints &window,
                 const PoolOptions &options = {}, SourceLocation at = {});
/// Each spatial axis stays, with size 1.
Tensor globalMaxPool(const Tensor &x, SourceLocation at = {});
Tensor globalAvgPool(const Tensor &x, SourceLocation at = {});

/// `Linear` works along each spatial axis, so it is bilinear for an image.
enum class Interpolation : uint8_t { Nearest, Linear };

struct ResizeOptions {
  Interpolation mode = Interpolation::Nearest;
  /// For `Linear`: whether the centres of the corner elements stay in place.
  /// Otherwise their outer edges do.
  bool alignCorners = false;
};

/// Multiplies the spatial sizes.
Tensor upsample(const Tensor &x, const Ints &scale,
                const ResizeOptions &options = {}, SourceLocation at = {});
/// To these spatial sizes.
Tensor resize(const Tensor &x, const Shape &sizes,
              const ResizeOptions &options = {}, SourceLocation at = {});

/// Norms of f16 and bf16 are computed in f32.
struct NormOptions {
  std::optional<Tensor> weight = std::nullopt;
  std::optional<Tensor> bias = std::nullopt;
  double epsilon = 1e-5;
};

/// Over the last axis, or over as many last axes as the weight has.
Tensor layerNorm(const Tensor &x, const NormOptions &options = {},
                 SourceLocation at = {});
Tensor rmsNorm(const Tensor &x, const NormOptions &options = {},
               SourceLocation at = {});
/// With stored statistics. They, the weight and the bias are `[channels]`.
Tensor batchNorm(const Tensor &x, const Tensor &mean, const Tensor &variance,
                 const NormOptions &options = {}, SourceLocation at = {});
/// Over each of `groups` runs of channels, with all spatial axes. The weight
/// and the bias are `[channels]`.
Tensor groupNorm(const Tensor &x, int64_t groups,
                 const NormOptions &options = {}, SourceLocation at = {});

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_LAYERS_H
