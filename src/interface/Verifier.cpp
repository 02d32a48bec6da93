//===- Verifier.cpp - Running one op's rule on its declared types ---------===//

#include "interface/PassedOps.h"
#include "interface/RuleHost.h"
#include "shapewright/interface/ShapeRule.h"

#include "mlir/IR/Dialect.h"
#include "mlir/IR/Matchers.h"

#include <atomic>

using namespace mlir;
using namespace shapewright;

namespace {

class OneOpHost final : public RuleHost {
public:
  const ValueInfo &lookup(Value value) override {
    if (const ValueInfo *known = operands.lookup(value))
      return *known;
    ValueInfo info = fromType(value, sym::SymbolKind::Input);
    Attribute constant;
    if (isTrackedElementType(info.elementType) &&
        matchPattern(value, m_Constant(&constant))) {
      ValueInfo given = fromConstant(constant);
      if (given.shape == info.shape)
        info.contents = given.contents;
    }
    return amend(value, info);
  }
  void define(Value, const ValueInfo &) override {}
  const ValueInfo &amend(Value value, const ValueInfo &info) override {
    return *(operands[value] = keep(info));
  }

  sym::Expr makeSize(Value, unsigned, sym::SymbolKind kind) override {
    return context.makeSymbol("?", kind);
  }
  sym::Expr makeElement(Value, unsigned, sym::Sign sign) override {
    return context.makeSymbol("?", sym::SymbolKind::Data, sign);
  }

  void reject(Operation *op, const Twine &message, rules::ShapeRef) override {
    op->emitOpError(message);
  }
  bool require(Operation *op, sym::Cond cond, const Twine &rule,
               rules::ShapeRef shown) override {
    if (succeeded(facts.assume(cond)))
      return true;
    reject(op, describeViolation(rule, shown), shown);
    return false;
  }

private:
  llvm::SmallDenseMap<Value, const ValueInfo *, 8> operands;
};

/// Has no ops. It is where a context remembers that rules are deferred, and it
/// owns the `shapewright.` prefix of attributes.
class ShapewrightDialect final : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ShapewrightDialect)

  explicit ShapewrightDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                TypeID::get<ShapewrightDialect>()) {}
  static constexpr StringLiteral getDialectNamespace() { return "shapewright"; }

  std::atomic<unsigned> numDeferrals = 0;
};

} // namespace

LogicalResult shapewright::verifyShapeRule(Operation *op) {
  auto ruled = dyn_cast<ShapeRuleOpInterface>(op);
  if (!ruled)
    return success();
  auto runRule = [&] {
    OneOpHost host;
    RuleContext ctx(host, op);
    ruled.inferShapes(ctx);
    return ctx.finish();
  };
  auto *passed = dyn_cast_if_present<PassedOps>(op->getDialect());
  return passed ? passed->verify(op, runRule) : runRule();
}

LogicalResult shapewright::detail::verifyRuleTrait(Operation *op) {
  auto *dialect = op->getContext()->getLoadedDialect<ShapewrightDialect>();
  return dialect && dialect->numDeferrals ? success() : verifyShapeRule(op);
}

DeferShapeRules::DeferShapeRules(MLIRContext *context) : context(context) {
  ++context->getOrLoadDialect<ShapewrightDialect>()->numDeferrals;
}

DeferShapeRules::~DeferShapeRules() {
  --context->getLoadedDialect<ShapewrightDialect>()->numDeferrals;
}
