//===- Random.cpp - Random bits -------------------------------------------===//
//
// Philox 4x32-10 (Salmon et al., "Parallel random numbers: as easy as 1, 2,
// 3"), with the layout that XLA gives it on a CPU, so that the numbers are
// JAX's. The state is a key and a 128-bit counter. Each count gives four words,
// and each word one element, or half of a 64-bit one.
//
//===----------------------------------------------------------------------===//

#include "shapewright/dialect/Stablehlo.h"
#include "transforms/iree/Families.h"

#include "mlir/IR/TypeUtilities.h"

#include <array>

using namespace mlir;
using namespace shapewright;
using namespace shapewright::lowering;

using Pair = std::array<Value, 2>;

/// The low and the high word.
static Pair splitWords(Lowering &b, Value wide) {
  Value high = arith::ShRUIOp::create(b, wide, b.integer(b.getI64Type(), 32));
  return {arith::TruncIOp::create(b, b.getI32Type(), wide),
          arith::TruncIOp::create(b, b.getI32Type(), high)};
}

static Value widen(Lowering &b, Value word) {
  return arith::ExtUIOp::create(b, b.getI64Type(), word);
}

/// The counter, `steps` later. A state of two elements lends it the key as its
/// high half.
static Pair advance(Lowering &b, const Tensor &state, Value steps) {
  Type i64 = b.getI64Type();
  Value start = b.at(state, b.index(1));
  Value low = b.add(start, b.convert(steps, b.getIndexType(), i64));
  Value carry = widen(b, b.compare(Predicate::ult, low, start));
  return {low, b.add(b.at(state, b.index(state.shape[0] == 2 ? 0 : 2)), carry)};
}

static Scalars encrypt(Lowering &b, Pair counter, Value wideKey) {
  constexpr int kRounds = 10;
  constexpr int64_t kMultipliers[] = {0xD2511F53, 0xCD9E8D57};
  constexpr int64_t kKeySteps[] = {0x9E3779B9, 0xBB67AE85};
  Pair key = splitWords(b, wideKey);
  Scalars x;
  for (Value half : counter)
    llvm::append_range(x, splitWords(b, half));
  for (int round = 0; round < kRounds; ++round) {
    Scalars next;
    for (size_t i : {0, 1}) {
      Value factor = b.integer(b.getI64Type(), kMultipliers[1 - i]);
      auto [low, high] =
          splitWords(b, b.multiply(widen(b, x[2 - 2 * i]), factor));
      Value mixed = arith::XOrIOp::create(b, high, x[2 * i + 1]);
      next.append({arith::XOrIOp::create(b, mixed, key[i]), low});
      key[i] = b.add(key[i], b.integer(b.getI32Type(), kKeySteps[i]));
    }
    x = next;
  }
  return x;
}

static Value pick(Lowering &b, ValueRange choices, Value index) {
  Value chosen = choices.front();
  for (int64_t i = 1; i < std::ssize(choices); ++i)
    chosen = b.select(b.compare(Predicate::eq, index, b.index(i)), choices[i],
                      chosen);
  return chosen;
}

/// Two words make a 64-bit element, and one is cut down to a narrower one.
static Scalars toElements(Lowering &b, ValueRange words, IntegerType type) {
  Scalars elements;
  for (size_t i = 0; i < words.size(); ++i) {
    if (type.getWidth() < 64) {
      elements.push_back(b.convert(words[i], b.getI32Type(), type));
    } else if (i % 2) {
      Value high =
          arith::ShLIOp::create(b, widen(b, words[i]), b.integer(type, 32));
      elements.push_back(b.add(high, widen(b, words[i - 1])));
    }
  }
  return elements;
}

void lowering::lowerRandomBits(Lowering &b, Operation *op) {
  auto algorithm =
      op->getAttrOfType<stablehlo::RngAlgorithmAttr>("rng_algorithm");
  Tensor state = b.get(op->getOperand(0));
  Shape shape = b.getShape(op->getResult(1));
  Type type = getSignless(getElementTypeOrSelf(op->getResult(1)));
  if (!algorithm ||
      algorithm.getValue() == stablehlo::RngAlgorithm::THREE_FRY ||
      !state.getElementType().isInteger(64) || !type.isIntOrFloat() ||
      (state.shape != Shape{2} && state.shape != Shape{3})) {
    if (isa<stablehlo::RngBitGeneratorOp>(op) &&
        sym::product(shape).isConstant())
      return keepOp(b, op);
    return b.refuse(op, "dynamic sizes need the Philox algorithm, with a state "
                        "of two or three 64-bit integers");
  }

  IntegerType bits = b.getIntegerType(type.getIntOrFloatBitWidth());
  int64_t perCount = bits.getWidth() == 64 ? 2 : 4;
  Expr size = sym::product(shape);
  Tensor flat = b.generate(size, type, [&](ValueRange at) -> Value {
    Value count = arith::DivUIOp::create(b, at[0], b.index(perCount));
    Scalars words =
        encrypt(b, advance(b, state, count), b.at(state, b.index(0)));
    Value element = pick(b, toElements(b, words, bits),
                         arith::RemUIOp::create(b, at[0], b.index(perCount)));
    return type == bits ? element : arith::BitcastOp::create(b, type, element);
  });
  Tensor next = b.generate(state.shape, b.getI64Type(), [&](ValueRange at) {
    auto [low, high] = advance(b, state, b.index(ceilDiv(size, perCount)));
    return pick(b, {b.at(state, b.index(0)), low, high}, at[0]);
  });
  b.replace(op->getResults(), {next, b.reshape(flat, shape)});
}
