//===- Calls.cpp - Walking into a callee ----------------------------------===//
//
// A callee is walked with the shapes and contents of the call's arguments, so
// what it requires is stated in the caller's own symbols, and two calls never
// tie their sizes together. Calls with equal arguments share one walk.
//
//===----------------------------------------------------------------------===//

#include "analysis/Stack.h"
#include "analysis/Walker.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace shapewright;
using rules::ShapeRef;

/// Functions that each call the next at two shapes need exponentially many
/// walks. Past this many values, further calls get their declared types.
static constexpr size_t kMaxValuesWalkedAgain = 4'000'000;

static llvm::hash_code hashInfo(const ValueInfo &info) {
  return llvm::hash_combine(info.shape.value_or(ShapeRef()),
                            info.contents.value_or(ShapeRef()));
}

static bool areEqual(const ValueInfo *lhs, const ValueInfo *rhs) {
  return lhs->shape == rhs->shape && lhs->contents == rhs->contents &&
         lhs->elementType == rhs->elementType &&
         lhs->provenance == rhs->provenance &&
         llvm::equal(lhs->members, rhs->members, areEqual);
}

unsigned CallKeyInfo::getHashValue(const CallKey &key) {
  llvm::hash_code hash = llvm::hash_value(key.callee);
  for (const ValueInfo *argument : key.arguments)
    hash = llvm::hash_combine(hash, hashInfo(*argument));
  return hash;
}

bool CallKeyInfo::isEqual(const CallKey &lhs, const CallKey &rhs) {
  return lhs.callee == rhs.callee &&
         llvm::equal(lhs.arguments, rhs.arguments, areEqual);
}

static bool isInfoOlderThan(const ValueInfo &info, unsigned first) {
  auto isOlder = [&](sym::Expr formula) { return isOlderThan(formula, first); };
  return llvm::all_of(info.shape.value_or(ShapeRef()), isOlder) &&
         llvm::all_of(info.contents.value_or(ShapeRef()), isOlder) &&
         llvm::all_of(info.members, [&](const ValueInfo *member) {
           return isInfoOlderThan(*member, first);
         });
}

LogicalResult Walker::walkCall(Operation *op, SymbolRefAttr callee,
                               ValueRange arguments, Results &results) {
  auto function =
      symbolTables.lookupNearestSymbolFrom<FunctionOpInterface>(op, callee);
  if (!function || function.getNumArguments() != arguments.size()) {
    reject(op,
           "needs a function @" + callee.getLeafReference().getValue() +
               " with " + Twine(arguments.size()) + " arguments",
           {});
    return failure();
  }

  SmallVector<const ValueInfo *> infos;
  for (Value argument : arguments)
    infos.push_back(&lookup(argument));
  const Frame *walked = sharedWalks.lookup({function, infos});
  if (!walked) {
    auto [state, isFirstWalk] = inProgress.try_emplace(function, false);
    if (!options.followsCalls || function.isExternal() || state->second ||
        (!isFirstWalk && numValuesWalkedAgain > kMaxValuesWalkedAgain)) {
      unknownRequirements = true;
      return success();
    }

    unsigned firstInner = context.getNumSymbols();
    Frame &fresh = frames.emplace_back();
    fresh.function = function;
    fresh.number = frames.size();
    if (failed(walkCallee(op, fresh, infos))) {
      failedCalls.push_back({frame, op, &fresh});
      return failure();
    }
    if (!isFirstWalk)
      numValuesWalkedAgain += fresh.values.size();
    // An unknown made in this walk would be another one in the next.
    if (llvm::all_of(fresh.results, [&](const ValueInfo *result) {
          return isInfoOlderThan(*result, firstInner);
        }))
      sharedWalks.insert({{function, keep(ArrayRef(infos))}, &fresh});
    walked = &fresh;
  }
  frame->callees[op] = walked;
  llvm::append_range(results, walked->results);
  return success();
}

void Walker::linkFailedCalls() {
  for (auto [caller, call, callee] : failedCalls)
    caller->callees[call] = callee;
}

LogicalResult Walker::walkCallee(Operation *call, Frame &callee,
                                 ArrayRef<const ValueInfo *> arguments) {
  calls.emplace_back(call, frame);
  inProgress[callee.function] = true;
  llvm::scope_exit leave([&] {
    calls.pop_back();
    inProgress[callee.function] = false;
  });
  llvm::SaveAndRestore enter(frame, &callee);

  for (auto [argument, info] :
       llvm::zip(callee.function.getArguments(), arguments))
    if (!bindArgument(call, argument, *info))
      return failure();
  LogicalResult walked = failure();
  withAmpleStack([&] { walked = walkFrame(callee); });
  return walked;
}
