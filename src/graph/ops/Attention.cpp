//===- Attention.cpp - Attention and rotary positions ---------------------===//

#include "graph/ops/Support.h"

#include <cfloat>
#include <cmath>

using namespace shapewright;
using namespace shapewright::dsl;

/// The number of query heads that share a key head.
static Expr checkOperands(Call &call, const Tensor &query, const Tensor &key,
                          const Tensor &value) {
  call.requireKind(query, Kind::Floats);
  call.requireLeastRank(query, 3, "the query");
  for (const Tensor *other : {&key, &value}) {
    call.requireType(*other, query.dtype());
    call.requireRank(*other, query.rank(), "the key and the value");
  }
  Extents queries = call.getShape(query), keys = call.getShape(key);
  call.requireSameShape(ExtentsRef(queries).drop_back(3),
                        ExtentsRef(keys).drop_back(3),
                        "query and key must have the same batch sizes");
  call.requireEqual(queries.back(), keys.back(),
                    "query and key must have the same depth");
  call.requireSameShape(ExtentsRef(keys).drop_back(),
                        ExtentsRef(call.getShape(value)).drop_back(),
                        "key and value must agree on all but the last axis");
  Expr heads = queries.end()[-3], keyHeads = keys.end()[-3];
  if (call.proves(eq(heads, keyHeads)))
    return 1;
  call.requireAtLeast(keyHeads, 1, "there must be a key head");
  call.require(eq(mod(heads, keyHeads), 0),
               "the query's heads must be a multiple of the key's",
               {heads, keyHeads});
  return floorDiv(heads, keyHeads);
}

/// Which keys each query sees by their positions: `[queries, keys]`.
static Tensor getVisible(Call &call, ExtentsRef square,
                         const AttentionOptions &options) {
  Tensor queries = prim::iota(call, i32, square, 0);
  Tensor distance = queries - prim::iota(call, i32, square, 1);
  // The last query stands where the last key does.
  Dim level = call.toDim(square[0] - square[1]);
  if (!options.window)
    return distance >= level;
  call.check(*options.window >= 1, "the window must be positive");
  Tensor isRecent = distance < level + *options.window;
  return options.causal ? isRecent & (distance >= level) : isRecent;
}

static Tensor applyMasks(Call &call, Tensor scores,
                         const AttentionOptions &options) {
  // A finite score keeps NaN out of a row that is all hidden.
  double hidden = scores.dtype() == f64 ? -DBL_MAX : -FLT_MAX;
  Extents shape = call.getShape(scores);
  if (options.mask) {
    Tensor mask = stretch(call, *options.mask, shape);
    scores = mask.dtype() == boolean ? where(mask, scores, hidden)
                                     : maximum(scores + widen(mask), hidden);
  }
  if (!options.causal && !options.window)
    return scores;
  return where(getVisible(call, ExtentsRef(shape).take_back(2), options),
               scores, hidden);
}

/// Multiplies each head of `lhs` by the head of `rhs` that its group shares,
/// along the last axis of `lhs` and `rhsAxis`.
static Tensor multiplyHeads(Call &call, const Tensor &lhs, const Tensor &rhs,
                            int64_t rhsAxis, Expr groupSize) {
  int64_t headAxis = lhs.rank() - 3;
  Extents shape = call.getShape(lhs), grouped = shape;
  if (groupSize != 1) {
    grouped[headAxis] = groupSize;
    grouped.insert(grouped.begin() + headAxis, call.getShape(rhs)[headAxis]);
  }
  Axes batch = rules::getOtherAxes(headAxis + 1, {});
  Tensor rows = prim::reshape(call, widen(lhs), grouped);
  Tensor product = prim::dot(call, rows, widen(rhs),
                             {batch, batch, rows.rank() - 1, rhsAxis});
  shape.back() = call.getShape(product).back();
  return prim::reshape(call, product, shape);
}

Tensor shapewright::attention(const Tensor &query, const Tensor &key,
                              const Tensor &value,
                              const AttentionOptions &options,
                              SourceLocation at) {
  Call call("attention", at, {query, key, value});
  call.addOptional(options.mask);
  Expr groupSize = checkOperands(call, query, key, value);
  DType type = query.dtype();
  if (options.mask && options.mask->dtype() != boolean)
    call.requireType(*options.mask, type);

  Tensor scores = multiplyHeads(call, query, key, key.rank() - 1, groupSize);
  Expr depth = call.getShape(query).back();
  if (options.scale)
    scores = scores * *options.scale;
  else if (std::optional<int64_t> known = depth.getConstant())
    scores = scores * (1 / std::sqrt(double(*known)));
  else
    scores = scores * rsqrt(prim::scalar(call, scores.dtype(), depth));
  Tensor weights = softmax(applyMasks(call, scores, options));
  return call.finish(cast(
      multiplyHeads(call, weights, value, value.rank() - 2, groupSize), type));
}

Tensor shapewright::rope(const Tensor &x, const Tensor &positions,
                         const RopeOptions &options, SourceLocation at) {
  Call call("rope", at, {x, positions});
  call.requireKind(x, Kind::Floats);
  call.requireKind(positions.dtype(), Kind::Numbers, "the positions");
  call.requireLeastRank(x, 2, "the input");
  call.check(options.base > 0, "the base must be positive");
  Extents shape = call.getShape(x);
  int64_t depth = shape.back().getConstant().value_or(0), half = depth / 2;
  call.check(depth > 0 && depth % 2 == 0,
             "the last size must be an even and positive constant");

  DType wide = getWideType(x.dtype());
  llvm::SmallVector<double> frequencies;
  for (int64_t pair = 0; pair < half; ++pair)
    frequencies.push_back(std::pow(options.base, -double(pair) / double(half)));
  Tensor turns = insertAxes(call, cast(positions, wide), positions.rank());
  Tensor angles = turns * prim::constant(call, wide, {half}, frequencies);

  int64_t last = x.rank() - 1, step = options.interleaved ? 2 : 1;
  Tensor real = widen(prim::slice(call, x, last, 0, step * half, step));
  Tensor imaginary = widen(
      prim::slice(call, x, last, options.interleaved ? 1 : half, depth, step));
  Tensor cosine = stretch(call, cos(angles), call.getShape(real));
  Tensor sine = stretch(call, sin(angles), call.getShape(real));
  Tensor turned[] = {real * cosine, imaginary * sine, imaginary * cosine,
                     real * sine};
  Tensors parts = {turned[0] - turned[1], turned[2] + turned[3]};
  Tensor joined = options.interleaved ? stack(parts, -1) : concat(parts, -1);
  return call.finish(cast(prim::reshape(call, joined, shape), x.dtype()));
}
