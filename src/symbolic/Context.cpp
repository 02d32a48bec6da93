//===- Context.cpp - Symbols, interning and the size budget ---------------===//
//
// Every node is made here, so this is also where a formula that has outgrown
// the budget is swapped for a derived symbol.
//
//===----------------------------------------------------------------------===//

#include "symbolic/Algebra.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

#include <atomic>

using namespace shapewright::sym;
using namespace shapewright::sym::detail;

/// The limits within which a derived symbol is transparent.
static constexpr unsigned kMaxVisibleHeight = 4;
static constexpr unsigned kMaxVisibleSymbols = 2 * kMaxTerms;

static constexpr llvm::StringLiteral kDerivedPrefix = "_e";

static constexpr SumNode kUndefinedSum;

namespace {
/// The words that tell a node from all others.
class Key {
public:
  enum Tag : std::uint8_t { OfSum, OfAtom, OfCond, OfDerived };
  explicit Key(Tag tag, unsigned kind = 0) : words{tag + 4 * kind} {}

  void add(const void *node) {
    words.push_back(reinterpret_cast<uintptr_t>(node));
  }
  void add(int64_t number) { words.push_back(number); }
  void add(Cond cond) { words.push_back(Access::getBits(cond)); }
  void add(Expr expr) {
    add(getNode(expr));
    add(getOffset(expr));
  }

  /// The node with this key, which `create` makes if there is none yet.
  template <typename Create>
  auto intern(ContextImpl &context, Create create) const {
    using Result = const std::remove_pointer_t<decltype(create())> *;
    ArrayRef<uint64_t> key = words;
    if (const Node *known = context.nodes.lookup(key))
      return static_cast<Result>(known);
    Result node = create();
    context.nodes[key.copy(context.allocator)] = node;
    return node;
  }

private:
  SmallVector<uint64_t, 16> words;
};
} // namespace

template <typename T>
static T *allocate(ContextImpl &context) {
  T *node = new (context.allocator.Allocate<T>()) T();
  node->context = &context;
  return node;
}

static void addPart(Node &whole, const Node *part, unsigned size) {
  whole.size += size;
  if (!part)
    return;
  whole.newest = std::max(whole.newest, part->newest);
  whole.traits |= part->traits;
}

static SumNode *createSum(ArrayRef<Term> terms) {
  ContextImpl &context = *terms[0].atom->context;
  auto *sum = allocate<SumNode>(context);
  sum->terms = terms.copy(context.allocator);
  sum->range = Interval::point(0);
  for (auto [atom, coefficient] : terms) {
    addPart(*sum, atom, atom->size + 1 + (std::abs(coefficient) != 1));
    sum->range = sum->range + atom->range * Interval::point(coefficient);
  }
  return sum;
}

/// Completes an atom whose other members are set.
static void finishAtom(Atom *atom) {
  ContextImpl &context = *atom->context;
  atom->id = context.numAtoms++;
  if (atom->factors.empty())
    atom->factors = ArrayRef<const Atom *>(atom).copy(context.allocator);
  if (atom->kind != AtomKind::Symbol)
    atom->range = combineRanges(*atom, getPlainRange);
  atom->expr = Access::makeExpr(createSum(Term{atom, 1}), 0);
}

static SymbolNode *createSymbol(ContextImpl &context, llvm::StringRef name,
                                SymbolKind kind) {
  auto *symbol = allocate<SymbolNode>(context);
  symbol->newest = symbol->index = context.symbols.size();
  symbol->size = 1;
  symbol->name = name.copy(context.allocator);
  symbol->symbolKind = kind;
  context.symbols.push_back(symbol);
  return symbol;
}

static SymbolNode *createDerived(Expr definition) {
  ContextImpl &context = *getNode(definition)->context;
  std::string name = (kDerivedPrefix + llvm::Twine(context.numDerived++)).str();
  SymbolNode *symbol = createSymbol(context, name, SymbolKind::Derived);
  symbol->newest = getNode(definition)->newest;
  symbol->traits = HasDerived | (getNode(definition)->traits & RestsOnUnknown);
  symbol->operands = ArrayRef(definition).copy(context.allocator);
  symbol->range = getPlainRange(definition);
  ArrayRef<const SymbolNode *> below = getVisibleSymbols(definition);
  for (const SymbolNode *other : below)
    symbol->height = std::max(symbol->height, other->height + 1);
  symbol->isTransparent =
      symbol->height <= kMaxVisibleHeight && below.size() <= kMaxVisibleSymbols;
  finishAtom(symbol);
  return symbol;
}

Expr detail::makeDerived(Expr expr) {
  ContextImpl &context = *getNode(expr)->context;
  if (context.scratchSize)
    return makeUndefined();
  // A definition is evaluated ahead of the guards around its uses.
  if (hasTrait(expr, MayTrap)) {
    expr = guardDivisors(expr);
    if (!isSymbolic(expr) || getSize(expr) <= 3)
      return expr;
  }
  Key key(Key::OfDerived);
  key.add(getNode(expr));
  const SymbolNode *symbol =
      key.intern(context, [&] { return createDerived(dropOffset(expr)); });
  return symbol->expr + getOffset(expr);
}

static bool isPastBudget(const Node &node, size_t numTerms) {
  if (unsigned scratchSize = node.context->scratchSize)
    return node.size > scratchSize;
  return node.size > kMaxSize || numTerms > kMaxTerms;
}

static Expr applyBudget(Expr expr) {
  return isPastBudget(*getNode(expr), getTerms(expr).size()) ? makeDerived(expr)
                                                             : expr;
}

Expr detail::makeUndefined() {
  static std::atomic<int64_t> count = 0;
  return Access::makeExpr(&kUndefinedSum, ++count);
}

Cond detail::makeUndefinedCond() {
  static const CondNode node;
  return Access::makeCond(reinterpret_cast<uintptr_t>(&node));
}

Expr detail::makeSum(ArrayRef<Term> terms, int64_t offset) {
  if (terms.empty())
    return offset;
  const SumNode *node = getNode(terms[0].atom->expr);
  if (terms.size() > 1 || terms[0].coefficient != 1) {
    Key key(Key::OfSum);
    for (Term term : terms) {
      key.add(term.atom);
      key.add(term.coefficient);
    }
    node = key.intern(*node->context, [&] { return createSum(terms); });
  }
  return applyBudget(Access::makeExpr(node, offset));
}

const Atom *detail::makeProduct(ArrayRef<const Atom *> factors) {
  if (factors.size() == 1)
    return factors[0];
  ContextImpl &context = *factors[0]->context;
  Key key(Key::OfAtom, llvm::to_underlying(AtomKind::Product));
  for (const Atom *factor : factors)
    key.add(factor);
  return key.intern(context, [&] {
    auto *atom = allocate<Atom>(context);
    atom->kind = AtomKind::Product;
    atom->traits = IsNonLinear;
    atom->factors = factors.copy(context.allocator);
    for (const Atom *factor : factors)
      addPart(*atom, factor, factor->size + 1);
    finishAtom(atom);
    return atom;
  });
}

static std::uint8_t getOwnTraits(AtomKind kind, ArrayRef<Expr> operands) {
  if (kind != AtomKind::Floor)
    return HasChoice;
  if (operands[1].isConstant())
    return HasFloor;
  return HasFloor | IsNonLinear | (isPlainlyNonZero(operands[1]) ? 0 : MayTrap);
}

Expr detail::makeAtom(AtomKind kind, ArrayRef<Expr> operands, Cond cond) {
  const Node *part = getNode(cond);
  Key key(Key::OfAtom, llvm::to_underlying(kind));
  key.add(cond);
  for (Expr operand : operands) {
    key.add(operand);
    part = part ? part : getNode(operand);
  }
  assert(part && "an operation on constants is folded");
  ContextImpl &context = *part->context;
  const Atom *result = key.intern(context, [&] {
    auto *atom = allocate<Atom>(context);
    atom->kind = kind;
    atom->traits = getOwnTraits(kind, operands);
    atom->operands = operands.copy(context.allocator);
    atom->cond = cond;
    addPart(*atom, getNode(cond), getSize(cond));
    // A broadcast prints its arms twice.
    unsigned repeats = kind == AtomKind::Broadcast ? 2 : 1;
    for (Expr operand : operands)
      addPart(*atom, getNode(operand), repeats * getSize(operand));
    finishAtom(atom);
    return atom;
  });
  return applyBudget(result->expr);
}

Cond detail::makeCond(CondKind kind, Expr difference, ArrayRef<Cond> arms) {
  ContextImpl &context = *(arms.empty() ? getNode(difference)->context
                                        : getNode(arms[0])->context);
  Key key(Key::OfCond, llvm::to_underlying(kind));
  key.add(difference);
  for (Cond arm : arms)
    key.add(arm);
  const CondNode *result = key.intern(context, [&] {
    auto *node = allocate<CondNode>(context);
    node->kind = kind;
    node->difference = difference;
    node->arms = arms.copy(context.allocator);
    addPart(*node, getNode(difference), getSize(dropOffset(difference)) + 1);
    for (Cond arm : arms)
      addPart(*node, getNode(arm), getSize(arm));
    return node;
  });
  Cond cond = Access::makeCond(reinterpret_cast<uintptr_t>(result));
  if (arms.empty() || !isPastBudget(*result, 0))
    return cond;
  // The indicator is past the budget too, so it comes back derived.
  return isTrue(makeAtom(AtomKind::Select, {1, 0}, cond));
}

//===----------------------------------------------------------------------===//
// Context, Symbol and Expr
//===----------------------------------------------------------------------===//

Context::Context() = default;
Context::~Context() = default;

Symbol Context::makeSymbol(llvm::StringRef name, SymbolKind kind, Sign sign) {
  assert(kind != SymbolKind::Derived && "only the engine derives symbols");
  if (!impl)
    impl = std::make_unique<ContextImpl>();
  SymbolNode *symbol = createSymbol(*impl, name, kind);
  // No later derived symbol takes this name.
  if (unsigned number = 0;
      name.consume_front(kDerivedPrefix) && !name.getAsInteger(10, number))
    impl->numDerived = std::max<uint64_t>(impl->numDerived, number + 1ULL);
  if (kind != SymbolKind::Input)
    symbol->traits = RestsOnUnknown;
  if (sign == Sign::NonNegative)
    symbol->range = Interval::atLeast(0);
  finishAtom(symbol);
  return Access::makeSymbol(symbol);
}

void Context::rename(Symbol symbol, llvm::StringRef name) {
  impl->symbols[symbol.getIndex()]->name = name.copy(impl->allocator);
}

unsigned Context::getNumSymbols() const {
  return impl ? impl->symbols.size() : 0;
}

Symbol Context::getSymbol(unsigned index) const {
  return Access::makeSymbol(impl->symbols[index]);
}

unsigned Symbol::getIndex() const { return node->index; }
llvm::StringRef Symbol::getName() const { return node->name; }
SymbolKind Symbol::getKind() const { return node->symbolKind; }

Sign Symbol::getSign() const {
  return node->range.lo >= 0 ? Sign::NonNegative : Sign::Any;
}

Expr Symbol::getDefinition() const {
  assert(getKind() == SymbolKind::Derived && "only these have a definition");
  return node->operands[0];
}

Expr::Expr(Symbol symbol) : Expr(Access::getNode(symbol)->expr) {}

std::optional<Symbol> Expr::getSymbol() const {
  const Atom *atom = getAtom(*this);
  if (!atom || !atom->asSymbol())
    return std::nullopt;
  return Access::makeSymbol(atom->asSymbol());
}

bool Expr::isDefined() const { return terms != &kUndefinedSum; }
