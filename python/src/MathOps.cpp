//===- MathOps.cpp - Elementwise ops, reductions and products -------------===//

#include "Bind.h"

#include <nanobind/stl/pair.h>

using namespace shapewright;
using namespace shapewright::python;

using At = SourceLocation;
using In = const Tensor &;

template <typename Function>
struct Entry {
  const char *name;
  Function *function;
  const char *doc;
};

static void bindElementwise(nb::module_ &module) {
  namespace sw = shapewright;
  static constexpr Entry<Tensor(In, At)> kUnary[] = {
      {"abs", sw::abs, "The absolute value."},
      {"sign", sw::sign, "-1, 0 or 1."},
      {"floor", sw::floor, "Rounds down."},
      {"ceil", sw::ceil, "Rounds up."},
      {"round", sw::round, "Rounds, with halves going to the even neighbour."},
      {"sqrt", sw::sqrt, "The square root."},
      {"rsqrt", sw::rsqrt, "`1/sqrt(x)`."},
      {"exp", sw::exp, "The exponential."},
      {"expm1", sw::expm1, "`exp(x) - 1`."},
      {"log", sw::log, "The natural logarithm."},
      {"log1p", sw::log1p, "`log(1 + x)`."},
      {"log2", sw::log2, "The logarithm to base 2."},
      {"log10", sw::log10, "The logarithm to base 10."},
      {"sin", sw::sin, "The sine."},
      {"cos", sw::cos, "The cosine."},
      {"tanh", sw::tanh, "The hyperbolic tangent."},
      {"erf", sw::erf, "The error function."},
      {"relu", relu, "`maximum(x, 0)`."},
      {"gelu", gelu, "The exact GELU, with `erf`."},
      {"gelu_tanh", geluTanh, "GELU's approximation with `tanh`."},
      {"silu", silu, "`x * sigmoid(x)`."},
      {"sigmoid", sigmoid, "`1/(1 + exp(-x))`."},
  };
  for (const auto &[name, function, doc] : kUnary)
    module.def(name, wrap(function), "x"_a, doc);

  static constexpr Entry<Tensor(const Operand &, const Operand &, At)>
      kBinary[] = {
          {"floor_divide", floorDivide, "`a // b`."},
          {"remainder", sw::remainder, "`a % b`, with the sign of `b`."},
          {"pow", sw::pow, "`a ** b`."},
          {"minimum", minimum, "The smaller of each pair."},
          {"maximum", maximum, "The larger of each pair."},
      };
  for (const auto &[name, function, doc] : kBinary)
    module.def(name, wrap(function), "a"_a, "b"_a, doc);

  module.def("clamp", wrap(clamp), "x"_a, "low"_a, "high"_a,
             "`minimum(maximum(x, low), high)`.");
  module.def("where", wrap(where), "condition"_a, "if_true"_a, "if_false"_a,
             "Chooses each element. One of the choices must be a tensor.");
  module.def("cast", wrap(cast), "x"_a, "dtype"_a,
             "Converts. Floats become integers by rounding towards 0.");
  module.def("leaky_relu", wrap(leakyRelu), "x"_a, "slope"_a = 0.01,
             "`x` if positive, and else `slope * x`.");
  module.def("elu", wrap(elu), "x"_a, "alpha"_a = 1.0,
             "`x` if positive, and else `alpha * expm1(x)`.");
}

/// `None` is all axes.
using Axes = std::optional<Parameter<Ints>::Python>;

static Ints toInts(const Axes &axes) {
  return axes ? Parameter<Ints>::convert(*axes, {}) : Ints();
}

static void bindReductions(nb::module_ &module) {
  static constexpr Entry<Tensor(In, const Ints &, const ReduceOptions &, At)>
      kReductions[] = {
          {"sum", sum, "The sum over the axes, or over all."},
          {"mean", mean, "The mean over the axes, or over all."},
          {"max", max, "The largest element. No reduced axis may be empty."},
          {"min", min, "The smallest element. No reduced axis may be empty."},
          {"argmax", argmax,
           "The first position of the largest element, as i32."},
          {"argmin", argmin,
           "The first position of the smallest element, as i32."},
      };
  for (const auto &entry : kReductions)
    module.def(
        entry.name,
        [reduce = entry.function](In x, const Axes &axes, bool keepDims) {
          return reduce(x, toInts(axes), {keepDims}, getCaller());
        },
        "x"_a, "axis"_a = nb::none(), nb::kw_only(), "keepdims"_a = false,
        entry.doc);
  module.def(
      "variance",
      wrap(+[](In x, const Axes &axes, bool keepDims, int64_t ddof, At at) {
        return variance(x, toInts(axes), {keepDims, ddof}, at);
      }),
      "x"_a, "axis"_a = nb::none(), nb::kw_only(), "keepdims"_a = false,
      "ddof"_a = 0,
      "The variance. `ddof` is taken off the count in the divisor.");

  module.def("softmax", wrap(softmax), "x"_a, "axis"_a = -1,
             "Exponentials that sum to 1 along the axis.");
  module.def("log_softmax", wrap(logSoftmax), "x"_a, "axis"_a = -1,
             "The logarithm of `softmax`.");
  module.def("cumsum", wrap(cumsum), "x"_a, "axis"_a, "The running sum.");
  module.def("sort", wrap(+[](In x, int64_t axis, bool descending, At at) {
               return sort(x, axis, {descending}, at);
             }),
             "x"_a, "axis"_a = -1, nb::kw_only(), "descending"_a = false,
             "A stable sort. NaN counts as the largest.");
  module.def("argsort", wrap(+[](In x, int64_t axis, bool descending, At at) {
               return argsort(x, axis, {descending}, at);
             }),
             "x"_a, "axis"_a = -1, nb::kw_only(), "descending"_a = false,
             "The positions that `sort` takes its elements from.");
  module.def(
      "top_k", wrap(+[](In x, const Dim &k, int64_t axis, At at) {
        TopK top = topK(x, k, axis, at);
        return std::pair(top.values, top.indices);
      }),
      "x"_a, "k"_a, "axis"_a = -1,
      "The `k` largest elements in descending order, and their positions.");
}

void python::bindMathOps(nb::module_ &module) {
  bindElementwise(module);
  bindReductions(module);
  module.def("matmul", wrap(matmul), "a"_a, "b"_a,
             "NumPy's matrix product: `a @ b`.");
  module.def(
      "einsum",
      [](std::string_view equation, const nb::args &operands) {
        Tensors tensors;
        if (!nb::try_cast(operands, tensors))
          throw nb::type_error("the operands of einsum must be tensors");
        return einsum(equation, tensors, getCaller());
      },
      "equation"_a, "operands"_a, "NumPy's: `einsum('bij,bjk->bik', a, b)`.");
}
