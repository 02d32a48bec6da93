//===- Listing.cpp - A graph in the user's own terms ----------------------===//

#include "graph/Listing.h"

#include "graph/Builder.h"

#include "llvm/Support/Format.h"

#include <ostream>

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::raw_ostream;
using sym::Expr;

/// An error lists at most this many requirements.
static constexpr size_t kMaxReasons = 4;

static void printNumber(raw_ostream &os, const OperandRecord &operand) {
  if (const auto *formula = std::get_if<Expr>(&operand))
    os << *formula;
  else
    os << llvm::format("%g", std::get<double>(operand));
}

//===----------------------------------------------------------------------===//
// In errors
//===----------------------------------------------------------------------===//

static void printOrigin(raw_ostream &os, const NodeRecord &node) {
  os << node.op;
  if (!node.name.empty())
    os << " '" << node.name << "'";
  os << " at " << node.position.getFilename().getValue() << ':'
     << node.position.getLine();
}

static void printTensor(raw_ostream &os, Builder &builder, unsigned id) {
  const TensorRecord &record = builder.getRecord(id);
  os << toString(record.type) << rules::toString(record.shape);
  for (const NodeRecord &producer : llvm::reverse(builder.getNodes()))
    if (llvm::is_contained(producer.results, id))
      return printOrigin(os << ", from ", producer);
}

/// The latest requirements of earlier calls that mention one of the symbols.
static void printReasons(raw_ostream &os, Builder &builder,
                         llvm::ArrayRef<sym::Symbol> symbols) {
  llvm::SmallVector<std::pair<sym::Cond, const NodeRecord *>> reasons;
  llvm::ArrayRef<Requirement> all = builder.getAnalysis().getRequirements();
  size_t next = 0;
  for (const NodeRecord &node : builder.getNodes())
    for (; next < node.numRequirements; ++next)
      if (llvm::any_of(getSymbols(all[next].condition), [&](sym::Symbol used) {
            return llvm::is_contained(symbols, used);
          }))
        reasons.emplace_back(all[next].condition, &node);
  for (auto [cond, node] : llvm::ArrayRef(reasons).take_back(kMaxReasons))
    printOrigin(os << "\n  " << cond << " is required by ", *node);
}

std::string dsl::describeOperands(Builder &builder, const NodeRecord &node) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::SmallVector<sym::Symbol> symbols;
  for (auto [index, operand] : llvm::enumerate(node.operands)) {
    os << "\n  operand " << index + 1 << " is ";
    const auto *tensor = std::get_if<TensorId>(&operand);
    if (!tensor) {
      printNumber(os, operand);
      continue;
    }
    printTensor(os, builder, tensor->id);
    for (Expr size : builder.getRecord(tensor->id).shape)
      symbols.append(getSymbols(size));
  }
  printReasons(os, builder, symbols);
  return text;
}

//===----------------------------------------------------------------------===//
// As a value
//===----------------------------------------------------------------------===//

std::vector<Node> Graph::nodes() const {
  std::vector<Node> nodes;
  for (const NodeRecord &record : builder->getNodes()) {
    SourceLocation at(record.position.getFilename().getValue(),
                      record.position.getLine(), record.position.getColumn());
    Node node{record.op.str(),
              record.name.str(),
              record.scope.str(),
              {},
              {},
              record.depth,
              at};
    for (const OperandRecord &operand : record.operands) {
      if (const auto *tensor = std::get_if<TensorId>(&operand))
        node.operands.emplace_back(Access::makeTensor(builder, tensor->id), at);
      else if (const auto *formula = std::get_if<Expr>(&operand))
        node.operands.emplace_back(Access::makeDim(builder, *formula), at);
      else
        node.operands.emplace_back(std::get<double>(operand), at);
    }
    for (unsigned result : record.results)
      node.results.push_back(Access::makeTensor(builder, result));
    nodes.push_back(std::move(node));
  }
  return nodes;
}

std::vector<Condition> Graph::requirements() const {
  std::vector<Condition> conditions;
  for (const Requirement &required : builder->getAnalysis().getRequirements())
    conditions.push_back(Access::makeCondition(
        Access::makeDim(builder, indicator(required.condition))));
  return conditions;
}

std::string shapewright::toString(const Graph &graph) {
  const Access::Owner &builder = Access::getOwner(graph);
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::DenseMap<unsigned, unsigned> numbers;
  auto printId = [&](unsigned id) {
    os << '%' << numbers.try_emplace(id, numbers.size()).first->second;
  };
  for (const NodeRecord &node : builder->getNodes()) {
    llvm::interleaveComma(node.results, os.indent(2 * node.depth), printId);
    os << (node.results.empty() ? "" : " = ") << node.op << '(';
    llvm::ListSeparator comma;
    if (!node.name.empty())
      os << comma << '"' << node.name << '"';
    for (const OperandRecord &operand : node.operands) {
      os << comma;
      if (const auto *tensor = std::get_if<TensorId>(&operand))
        printId(tensor->id);
      else
        printNumber(os, operand);
    }
    os << (node.results.empty() ? ")" : ") : ");
    llvm::interleaveComma(node.results, os, [&](unsigned id) {
      os << toString(Access::makeTensor(builder, id));
    });
    os << (node.scope.empty() ? "" : "  in ") << node.scope << '\n';
  }
  for (const Condition &condition : graph.requirements())
    os << "requires " << toString(condition) << '\n';
  return text;
}

std::ostream &shapewright::operator<<(std::ostream &os, const Graph &graph) {
  return os << toString(graph);
}
