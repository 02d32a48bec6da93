//===- Functions.cpp - Functions of one element, and activations ----------===//

#include "graph/ops/Support.h"

#include <numbers>

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::StringRef;

Tensor shapewright::abs(const Tensor &x, SourceLocation at) {
  Call call("abs", at, {x});
  call.requireKind(x, Kind::Numbers);
  return call.finish(isUnsigned(x.dtype()) ? x
                                           : prim::elementwise(call, "abs", x));
}

Tensor shapewright::sign(const Tensor &x, SourceLocation at) {
  Call call("sign", at, {x});
  call.requireKind(x, Kind::Numbers);
  return call.finish(isUnsigned(x.dtype())
                         ? minimum(x, 1)
                         : prim::elementwise(call, "sign", x));
}

/// A function of floats that is one op of StableHLO.
static Tensor apply(StringRef name, StringRef op, const Tensor &x,
                    SourceLocation at) {
  Call call(name, at, {x});
  call.requireKind(x, Kind::Floats);
  return call.finish(prim::elementwise(call, op, x));
}

/// One that takes several, between which narrow floats are not rounded.
static Tensor compose(StringRef name, const Tensor &x, SourceLocation at,
                      llvm::function_ref<Tensor(const Tensor &)> function) {
  Call call(name, at, {x});
  call.requireKind(x, Kind::Floats);
  return call.finish(cast(function(widen(x)), x.dtype()));
}

Tensor shapewright::floor(const Tensor &x, SourceLocation at) {
  return apply("floor", "floor", x, at);
}
Tensor shapewright::ceil(const Tensor &x, SourceLocation at) {
  return apply("ceil", "ceil", x, at);
}
Tensor shapewright::round(const Tensor &x, SourceLocation at) {
  return apply("round", "round_nearest_even", x, at);
}
Tensor shapewright::sqrt(const Tensor &x, SourceLocation at) {
  return apply("sqrt", "sqrt", x, at);
}
Tensor shapewright::rsqrt(const Tensor &x, SourceLocation at) {
  return apply("rsqrt", "rsqrt", x, at);
}
Tensor shapewright::exp(const Tensor &x, SourceLocation at) {
  return apply("exp", "exponential", x, at);
}
Tensor shapewright::expm1(const Tensor &x, SourceLocation at) {
  return apply("expm1", "exponential_minus_one", x, at);
}
Tensor shapewright::log(const Tensor &x, SourceLocation at) {
  return apply("log", "log", x, at);
}
Tensor shapewright::log1p(const Tensor &x, SourceLocation at) {
  return apply("log1p", "log_plus_one", x, at);
}
Tensor shapewright::sin(const Tensor &x, SourceLocation at) {
  return apply("sin", "sine", x, at);
}
Tensor shapewright::cos(const Tensor &x, SourceLocation at) {
  return apply("cos", "cosine", x, at);
}
Tensor shapewright::tanh(const Tensor &x, SourceLocation at) {
  return apply("tanh", "tanh", x, at);
}
Tensor shapewright::sigmoid(const Tensor &x, SourceLocation at) {
  return apply("sigmoid", "logistic", x, at);
}

Tensor shapewright::log2(const Tensor &x, SourceLocation at) {
  return compose("log2", x, at,
                 [](const Tensor &y) { return log(y) / std::numbers::ln2; });
}
Tensor shapewright::log10(const Tensor &x, SourceLocation at) {
  return compose("log10", x, at,
                 [](const Tensor &y) { return log(y) / std::numbers::ln10; });
}

//===----------------------------------------------------------------------===//
// The error function, which StableHLO lacks
//===----------------------------------------------------------------------===//

/// The constant term comes first.
static Tensor evaluatePolynomial(const Tensor &x,
                                 llvm::ArrayRef<double> coefficients) {
  Tensor total = x * coefficients.back();
  for (double coefficient :
       llvm::reverse(coefficients.drop_front().drop_back()))
    total = (total + coefficient) * x;
  return total + coefficients.front();
}

/// erf(x) = tanh(x P(x^2)). P is a minimax fit on [0, 4] for the relative error
/// of the result, which is below 1e-7 before rounding. Past 4 that rounds to 1.
static Tensor getSingleErf(const Tensor &x) {
  static constexpr double kFit[] = {
      1.1283792732,    1.0276906478e-1,  -1.9184881668e-4, -6.1977113199e-4,
      8.7632952880e-5, -5.6678692596e-6, 1.4182323084e-7};
  Tensor near = clamp(x, -4, 4);
  return tanh(near * evaluatePolynomial(near * near, kFit));
}

/// erf(x) = 2/sqrt(pi) x exp(-x^2) sum (2x^2)^n / (2n+1)!!, whose terms are all
/// positive. At 6, past which the result rounds to 1, it needs 100 of them.
static Tensor getDoubleErf(const Tensor &x) {
  llvm::SmallVector<double> series = {2 * std::numbers::inv_sqrtpi};
  for (int n = 1; n < 100; ++n)
    series.push_back(series.back() * 2 / (2 * n + 1));
  Tensor near = clamp(x, -6, 6), square = near * near;
  return clamp(near * exp(-square) * evaluatePolynomial(square, series), -1, 1);
}

Tensor shapewright::erf(const Tensor &x, SourceLocation at) {
  return compose("erf", x, at, [](const Tensor &y) {
    return y.dtype() == f64 ? getDoubleErf(y) : getSingleErf(y);
  });
}

//===----------------------------------------------------------------------===//
// Activations
//===----------------------------------------------------------------------===//

Tensor shapewright::relu(const Tensor &x, SourceLocation at) {
  Call call("relu", at, {x});
  call.requireKind(x, Kind::Numbers);
  return call.finish(maximum(x, 0));
}

Tensor shapewright::leakyRelu(const Tensor &x, double slope,
                              SourceLocation at) {
  return compose("leakyRelu", x, at,
                 [&](const Tensor &y) { return where(y < 0, y * slope, y); });
}

Tensor shapewright::elu(const Tensor &x, double alpha, SourceLocation at) {
  return compose("elu", x, at, [&](const Tensor &y) {
    return where(y < 0, expm1(y) * alpha, y);
  });
}

Tensor shapewright::gelu(const Tensor &x, SourceLocation at) {
  return compose("gelu", x, at, [](const Tensor &y) {
    return (erf(y * (std::numbers::sqrt2 / 2)) + 1) * 0.5 * y;
  });
}

Tensor shapewright::geluTanh(const Tensor &x, SourceLocation at) {
  return compose("geluTanh", x, at, [](const Tensor &y) {
    constexpr double scale = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
    return (tanh((y * y * (0.044715 * scale) + scale) * y) + 1) * 0.5 * y;
  });
}

Tensor shapewright::silu(const Tensor &x, SourceLocation at) {
  return compose("silu", x, at, [](const Tensor &y) { return y * sigmoid(y); });
}
