//===- Linalg.cpp - Rules for the linalg dialect --------------------------===//
//
// A structured op is a nest of loops, and its indexing maps say which element
// of each operand an iteration touches. An axis that one loop indexes by itself
// gives that loop its length. Any other axis must hold the indices that reach
// it, as the input of a convolution must hold the last window.
//
//===----------------------------------------------------------------------===//

#include "analysis/models/Models.h"
#include "analysis/models/Shaped.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::linalg;
using namespace shapewright;
using namespace shapewright::models;
using rules::Shape;
using rules::ShapeRef;
using sym::Cond;
using sym::Expr;

/// Each result is one of the tensors that the op writes into.
static void setDestinations(DestinationStyleOpInterface op, RuleContext &ctx) {
  unsigned result = 0;
  for (Value init : op.getDpsInits())
    if (isa<TensorType>(init.getType()))
      ctx.setResult(result++, ctx.getShape(init), ctx.getElementType(init));
}

//===----------------------------------------------------------------------===//
// Structured ops
//===----------------------------------------------------------------------===//

/// Moves the loops that `expr` mentions to the ends at which it is greatest, or
/// least. Returns whether no other iteration can go further.
static bool findCorner(AffineExpr expr, bool greatest, ShapeRef lengths,
                       MutableArrayRef<Expr> corner,
                       llvm::SmallBitVector &mentioned) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
    unsigned loop = dim.getPosition();
    Expr end = greatest ? lengths[loop] - 1 : Expr(0);
    bool agrees = !mentioned[loop] || corner[loop] == end;
    mentioned.set(loop);
    corner[loop] = end;
    return agrees;
  }
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  bool isSum = expr.getKind() == AffineExprKind::Add;
  bool flips = !isSum && factor && factor.getValue() < 0;
  bool left = findCorner(binary.getLHS(), greatest != flips, lengths, corner,
                         mentioned);
  bool right =
      findCorner(binary.getRHS(), greatest, lengths, corner, mentioned);
  return left && right &&
         (isSum || (factor && expr.getKind() != AffineExprKind::Mod));
}

/// Every index that `expr` gives is below `size`, and none is negative.
static void requireReach(RuleContext &ctx, AffineExpr expr, ShapeRef lengths,
                         Expr size, unsigned operand) {
  for (bool greatest : {false, true}) {
    Shape corner(lengths.size(), 0);
    llvm::SmallBitVector mentioned(lengths.size());
    bool isExtreme = findCorner(expr, greatest, lengths, corner, mentioned);
    Expr index = evaluate(ctx, expr, corner, corner.size());
    // `i mod m` wraps round, having passed m - 1 on the way.
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    if (expr.getKind() == AffineExprKind::Mod &&
        isa<AffineDimExpr>(binary.getLHS()) &&
        isa<AffineConstantExpr>(binary.getRHS()))
      index = min(evaluate(ctx, binary.getLHS(), corner, corner.size()),
                  evaluate(ctx, binary.getRHS(), corner, corner.size()) - 1);
    else if (!isExtreme)
      ctx.markInexact();

    Cond holds = greatest ? lt(index, size) : ge(index, 0);
    if (ctx.proves(holds))
      continue;
    for (auto [loop, length] : llvm::enumerate(lengths))
      if (mentioned[loop] || mentioned.none())
        holds = eq(length, 0) || holds;
    ctx.require(holds,
                "an index into operand " + Twine(operand) +
                    " must be within the size of its axis",
                {index, size});
  }
}

static Shape requireLoops(LinalgOp op, RuleContext &ctx) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  auto forEachAxis = [&](auto visit) {
    for (auto [index, operand, map] : llvm::enumerate(op->getOperands(), maps))
      if (map.getNumResults() > 0 &&
          ctx.requireRank(operand, map.getNumResults()))
        for (auto [expr, size] :
             llvm::zip_equal(map.getResults(), ctx.getShape(operand)))
          visit(unsigned(index), expr, size);
  };

  Shape lengths(maps.empty() ? 0 : maps.front().getNumDims());
  SmallVector<std::optional<unsigned>> givenBy(lengths.size());
  forEachAxis([&](unsigned operand, AffineExpr expr, Expr size) {
    auto dim = dyn_cast<AffineDimExpr>(expr);
    if (!dim)
      return;
    Expr &length = lengths[dim.getPosition()];
    std::optional<unsigned> &first = givenBy[dim.getPosition()];
    if (first)
      ctx.requireEqual(length, size,
                       "operands " + Twine(*first) + " and " + Twine(operand) +
                           " must agree on the length of loop " +
                           Twine(dim.getPosition()));
    if (!first || size.isConstant()) {
      length = size;
      first = operand;
    }
  });
  forEachAxis([&](unsigned operand, AffineExpr expr, Expr size) {
    if (!isa<AffineDimExpr>(expr))
      requireReach(ctx, expr, lengths, size, operand);
  });
  return lengths;
}

/// The first op in the body that reads this loop's counter stands for it.
static IndexOp findCounter(Block &body, uint64_t loop) {
  for (IndexOp index : body.getOps<IndexOp>())
    if (index.getDim() == loop)
      return index;
  return {};
}

static void inferIndex(IndexOp op, RuleContext &ctx) {
  IndexOp counter = findCounter(*op->getBlock(), op.getDim());
  ctx.forward(0, ctx.getInfo(counter->getResult(0)));
}

/// Enough for the sizes of any shape.
static constexpr int64_t kMaxIterations = 16;

/// Runs a tiny op on known integers, one iteration after another.
static void computeContents(LinalgOp op, RuleContext &ctx, ShapeRef lengths) {
  Value init = op->getOperands().back();
  auto isKnown = [&](Value value) { return !!ctx.getInfo(value).contents; };
  if (op->getNumResults() != 1 || !ctx.getElementType(init).isIntOrIndex() ||
      !rules::hasAtMostElements(lengths, kMaxIterations) ||
      !rules::hasAtMostElements(ctx.getShape(init), kMaxIterations) ||
      !llvm::all_of(op->getOperands().drop_back(), isKnown) ||
      op.hasIndexSemantics())
    return;
  // With these maps, the indices are sure to be in bounds.
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (!llvm::all_of(maps,
                    [](AffineMap map) {
                      return map.isProjectedPermutation(
                          /*allowZeroInResults=*/true);
                    }) ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<VectorType>))
    return;

  SmallVector<MaybeExpr> written(
      *sym::product(ctx.getShape(init)).getConstant());
  llvm::copy(ctx.getKnownContents(init).value_or(ShapeRef()), written.begin());
  bool followed = true;
  auto iterate = [&](rules::Index point) -> Expr {
    auto locate = [&](Value operand, AffineMap map) {
      Shape indices = rules::toShape(map.compose(point));
      return *getRowMajorPosition(ctx.getShape(operand), indices).getConstant();
    };
    MaybeExpr &target = written[locate(init, maps.back())];
    SmallVector<ValueInfo> arguments;
    for (auto [input, map] : llvm::zip(op->getOperands().drop_back(), maps))
      arguments.push_back({.shape = ShapeRef(),
                           .contents = ctx.getKnownContents(input)->slice(
                               locate(input, map), 1),
                           .provenance = ctx.getInfo(input).provenance});
    arguments.push_back({.shape = ShapeRef()});
    if (target)
      arguments.back().contents = ShapeRef(*target);
    SmallVector<ValueInfo, 2> yields;
    if (followed)
      yields = evaluateClosed(ctx, op->getRegion(0), arguments);
    followed = !yields.empty() && yields[0].contents;
    if (followed)
      target = yields[0].contents->front();
    return 0;
  };
  rules::tabulate(lengths, iterate);

  rules::Elements elements;
  for (MaybeExpr element : written)
    if (element)
      elements.push_back(*element);
  if (followed && elements.size() == written.size())
    ctx.setContents(0, elements);
}

static void inferStructured(LinalgOp op, RuleContext &ctx) {
  Shape lengths = requireLoops(op, ctx);
  if (ctx.hasFailed())
    return;
  setDestinations(cast<DestinationStyleOpInterface>(*op), ctx);
  computeContents(op, ctx, lengths);
  SmallVector<Grid::Axis> axes;
  for (auto [loop, length] : llvm::enumerate(lengths)) {
    IndexOp counter = findCounter(*op.getBlock(), loop);
    axes.push_back({counter ? counter->getResult(0) : Value(), 0, length, 1});
  }
  ctx.inferGrid({&op->getRegion(0), axes});
}

//===----------------------------------------------------------------------===//
// Other ops
//===----------------------------------------------------------------------===//

static void inferSoftmax(SoftmaxOp op, RuleContext &ctx) {
  if (requireOneShape(ctx, op->getOperands(), "input and output"))
    setDestinations(op, ctx);
}

/// `packed` holds `plain` in as few tiles as it takes. Unless `mayPad`, they
/// are all full.
template <typename Op>
static void requirePacked(Op op, RuleContext &ctx, Value plain, Value packed,
                          bool mayPad) {
  Shape tiles = readSizes(ctx, op.getStaticInnerTiles(), op.getInnerTiles());
  Shape shape(ctx.getShape(plain));
  for (auto [axis, tile] : llvm::zip(op.getInnerDimsPos(), tiles)) {
    if (!ctx.requireAtLeast(tile, 1, "a tile must not be empty"))
      return;
    if (!mayPad)
      ctx.require(eq(mod(shape[axis], tile), 0),
                  "without a padding value, a size must be a multiple of its "
                  "tile",
                  {shape[axis], tile});
    shape[axis] = ceilDiv(shape[axis], tile);
  }
  if (!op.getOuterDimsPerm().empty())
    shape = rules::transpose(ctx, shape, op.getOuterDimsPerm());
  llvm::append_range(shape, tiles);
  ctx.requireSameShape(ctx.getShape(packed), shape,
                       "the packed tensor must hold exactly the tiles needed");
  setDestinations(op, ctx);
}

static void inferPack(PackOp op, RuleContext &ctx) {
  requirePacked(op, ctx, op.getSource(), op.getDest(), !!op.getPaddingValue());
}

static void inferUnPack(UnPackOp op, RuleContext &ctx) {
  requirePacked(op, ctx, op.getDest(), op.getSource(), /*mayPad=*/true);
}

// Winograd's F(m, r) makes m outputs of a filter of r taps from a tile of
// m + r - 1 inputs. An axis on which the tile is 1 long is not transformed.

static void requireTransformed(DestinationStyleOpInterface op, RuleContext &ctx,
                               ShapeRef shape) {
  ctx.requireSameShape(ctx.getShape(op->getOperand(1)), shape,
                       "the output must have the transformed shape");
  setDestinations(op, ctx);
}

static void inferWinogradFilter(WinogradFilterTransformOp op,
                                RuleContext &ctx) {
  auto [m, r] = getFmrFromWinogradConv2DFmr(op.getFmr());
  ShapeRef filter = ctx.getShape(op.getFilter());
  Shape shape;
  for (Expr taps : filter.slice(1, 2))
    shape.push_back(select(eq(taps, r), m + r - 1, 1));
  shape.append({filter[3], filter[0]});
  requireTransformed(op, ctx, shape);
}

static void inferWinogradInput(WinogradInputTransformOp op, RuleContext &ctx) {
  auto [m, r] = getFmrFromWinogradConv2DFmr(op.getFmr());
  ShapeRef input = ctx.getShape(op.getInput());
  Shape shape(ctx.getShape(op.getOutput()).take_front(2));
  for (unsigned axis : {0, 1}) {
    Expr tile = shape[axis], size = input[1 + axis];
    ctx.require(eq(tile, 1) || eq(tile, m + r - 1),
                "a tile must be 1 or m + r - 1 long", tile);
    shape.push_back(select(eq(tile, 1), size, floorDiv(size - (r - 1), m)));
  }
  shape.append({input[0], input[3]});
  requireTransformed(op, ctx, shape);
}

static void inferWinogradOutput(WinogradOutputTransformOp op,
                                RuleContext &ctx) {
  auto [m, r] = getFmrFromWinogradConv2DFmr(op.getFmr());
  ShapeRef tiles = ctx.getShape(op.getValue());
  Shape shape = {tiles[4]};
  for (unsigned axis : {0, 1}) {
    ctx.require(eq(tiles[axis], 1) || eq(tiles[axis], m + r - 1),
                "a tile must be 1 or m + r - 1 long", tiles[axis]);
    shape.push_back(select(eq(tiles[axis], 1), 1, m) * tiles[2 + axis]);
  }
  shape.push_back(tiles[5]);
  requireTransformed(op, ctx, shape);
}

static void addLinalgRules(MLIRContext *, LinalgDialect *dialect) {
  RuleTable table(dialect);
  table.add<inferIndex, IndexOp>();
  table.add<inferPack, PackOp>();
  table.add<inferSoftmax, SoftmaxOp>();
  table.add<inferUnPack, UnPackOp>();
  table.add<inferWinogradFilter, WinogradFilterTransformOp>();
  table.add<inferWinogradInput, WinogradInputTransformOp>();
  table.add<inferWinogradOutput, WinogradOutputTransformOp>();
  table.addWhere<inferStructured>(
      [](OperationName name) { return name.hasInterface<LinalgOp>(); });
}

void shapewright::registerLinalgRules(DialectRegistry &registry) {
  registry.insert<LinalgDialect>();
  registry.addExtension(addLinalgRules);
}
