//===- Products.cpp - Matrix products and einsum --------------------------===//

#include "graph/ops/Support.h"

#include "llvm/ADT/StringExtras.h"

using namespace shapewright;
using namespace shapewright::dsl;
using llvm::StringRef;

/// Narrow floats are summed in f32.
static Tensor contract(Call &call, const Tensor &lhs, const Tensor &rhs,
                       const rules::Contraction &contraction) {
  call.requireKind(lhs, Kind::Numbers);
  call.requireType(rhs, lhs.dtype());
  Tensor wide = widen(lhs);
  return cast(prim::dot(call, wide, widen(rhs), contraction), lhs.dtype());
}

Tensor shapewright::matmul(const Tensor &lhs, const Tensor &rhs,
                           SourceLocation at) {
  Call call("matmul", at, {lhs, rhs});
  call.requireLeastRank(lhs, 1, "the left operand");
  call.requireLeastRank(rhs, 1, "the right operand");
  if (lhs.rank() == 1 || rhs.rank() <= 2)
    return call.finish(
        contract(call, lhs, rhs,
                 {.lhsContracted = lhs.rank() - 1,
                  .rhsContracted = std::max<int64_t>(rhs.rank() - 2, 0)}));

  Extents left = call.getShape(lhs), right = call.getShape(rhs);
  Extents batch = getCommonShape(call, ExtentsRef(left).drop_back(2),
                                 ExtentsRef(right).drop_back(2));
  auto toBatch = [&](const Tensor &x, ExtentsRef own) {
    Extents shape = batch;
    llvm::append_range(shape, own.take_back(2));
    return stretch(call, x, shape);
  };
  Tensor rows = toBatch(lhs, left), columns = toBatch(rhs, right);
  int64_t count = std::ssize(batch);
  Axes batchAxes = rules::getOtherAxes(count, {});
  return call.finish(
      contract(call, rows, columns, {batchAxes, batchAxes, count + 1, count}));
}

Tensor shapewright::linear(const Tensor &x, const Tensor &weight,
                           const std::optional<Tensor> &bias,
                           SourceLocation at) {
  Call call("linear", at, {x, weight});
  call.addOptional(bias);
  call.requireLeastRank(x, 1, "the input");
  call.requireRank(weight, 2, "the weight");
  Tensor product = contract(
      call, x, weight, {.lhsContracted = x.rank() - 1, .rhsContracted = {1}});
  if (!bias)
    return call.finish(product);
  call.requireSameShape(call.getShape(*bias), call.getShape(weight)[0],
                        "the bias must have one entry for each output");
  return call.finish(product + *bias);
}

//===----------------------------------------------------------------------===//
// Einsum
//===----------------------------------------------------------------------===//

namespace {
/// A tensor, and a character for each of its axes.
struct Term {
  Tensor tensor;
  std::string labels;

  Axes find(StringRef wanted) const {
    return llvm::map_to_vector<6>(
        wanted, [&](char label) { return int64_t(labels.find(label)); });
  }
};
} // namespace

static std::string filter(StringRef labels,
                          llvm::function_ref<bool(char)> keep) {
  std::string kept;
  llvm::copy_if(labels, std::back_inserter(kept), keep);
  return kept;
}

/// The axes under `...` get characters below the letters, from the last one up.
static std::string expandEllipsis(StringRef subscripts, int64_t rank) {
  auto [before, after] = subscripts.split("...");
  std::string labels = before.str();
  for (int64_t left = rank - std::ssize(before) - std::ssize(after); left > 0;
       --left)
    labels += char(left);
  return labels + after.str();
}

/// The terms, with the axes under `...` broadcast to their common sizes.
static llvm::SmallVector<Term, 2> readTerms(Call &call, StringRef subscripts,
                                            const Tensors &operands) {
  llvm::SmallVector<Term, 2> terms;
  Extents common;
  llvm::SmallVector<StringRef, 2> texts;
  subscripts.split(texts, ',');
  for (auto [text, operand] : llvm::zip_equal(texts, operands)) {
    call.requireType(operand, operands.front().dtype());
    call.check(operand.rank() < 'A', "the rank is too high");
    Term &term =
        terms.emplace_back(Term{operand, expandEllipsis(text, operand.rank())});
    Axes unnamed = term.find(filter(term.labels, std::not_fn(llvm::isAlpha)));
    common = getCommonShape(call, common,
                            rules::getSizesAt(call.getShape(operand), unnamed));
  }
  for (Term &term : terms) {
    Extents shape = call.getShape(term.tensor);
    for (auto [size, label] : llvm::zip_equal(shape, term.labels))
      if (!llvm::isAlpha(label))
        size = common.end()[-label];
    term.tensor = stretch(call, term.tensor, shape);
  }
  return terms;
}

/// Takes the diagonal where a label repeats, and sums over the unneeded ones.
static Term simplify(Call &call, Term term, StringRef needed) {
  Extents shape = call.getShape(term.tensor);
  std::string kept;
  Axes summed;
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    char label = term.labels[axis];
    auto first = int64_t(term.labels.find(label));
    if (first != axis) {
      Tensor along = prim::iota(call, i32, shape, first);
      term.tensor =
          where(along == prim::iota(call, i32, shape, axis), term.tensor, 0);
    }
    if (first == axis && needed.contains(label))
      kept += label;
    else
      summed.push_back(axis);
  }
  if (summed.empty())
    return term;
  return {sum(term.tensor, std::vector(summed.begin(), summed.end())), kept};
}

static Term multiply(Call &call, Term lhs, Term rhs,
                     const std::string &needed) {
  lhs = simplify(call, lhs, needed + rhs.labels);
  rhs = simplify(call, rhs, needed + lhs.labels);
  auto isIn = [](StringRef labels) {
    return [labels](char label) { return labels.contains(label); };
  };
  std::string shared = filter(lhs.labels, isIn(rhs.labels));
  std::string batch = filter(shared, isIn(needed)),
              summed = filter(shared, std::not_fn(isIn(needed)));
  return {contract(call, lhs.tensor, rhs.tensor,
                   {lhs.find(batch), rhs.find(batch), lhs.find(summed),
                    rhs.find(summed)}),
          batch + filter(lhs.labels + rhs.labels, std::not_fn(isIn(shared)))};
}

Tensor shapewright::einsum(std::string_view equation, const Tensors &operands,
                           SourceLocation at) {
  Call call("einsum", at, toOperands(operands));
  call.setName(equation);
  call.requireKind(operands.front(), Kind::Numbers);
  auto shapes = llvm::map_to_vector<2>(
      operands, [&](const Tensor &x) { return call.getShape(x); });
  int64_t rank = std::ssize(
      rules::einsum(call, llvm::to_vector_of<ExtentsRef>(shapes), equation));

  std::string text = filter(equation, [](char c) { return c != ' '; });
  auto [inputs, output] = StringRef(text).split("->");
  std::string wanted = output.str();
  if (inputs.size() == text.size()) {
    wanted = filter(inputs, [&](char label) {
      return llvm::isAlpha(label) && llvm::count(text, label) == 1;
    });
    llvm::sort(wanted);
    wanted.insert(0, "...");
  }
  wanted = expandEllipsis(wanted, rank);

  llvm::SmallVector<Term, 2> terms = readTerms(call, inputs, operands);
  Term total = terms.front();
  for (size_t next = 1; next < terms.size(); ++next) {
    std::string needed = wanted;
    for (const Term &later : llvm::drop_begin(terms, next + 1))
      needed += later.labels;
    total = multiply(call, total, terms[next], needed);
  }
  total = simplify(call, total, wanted);
  return call.finish(prim::transpose(call, total.tensor, total.find(wanted)));
}
