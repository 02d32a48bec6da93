//===- Symbols.h - The symbols of an analysis, and their sources -*- C++ -*-==//

#ifndef SHAPEWRIGHT_ANALYSIS_SYMBOLS_H
#define SHAPEWRIGHT_ANALYSIS_SYMBOLS_H

#include "shapewright/analysis/ShapeAnalysis.h"
#include "shapewright/symbolic/Dependence.h"

#include "llvm/ADT/StringSet.h"

namespace shapewright {

/// "argument 0, axis 1", "result 0 of 'my.op', element 2".
std::string describe(const Reading &reading);

class Symbols {
public:
  explicit Symbols(sym::Context &context) : context(context) {}

  /// A symbol with a name from the user or the file.
  sym::Symbol makeNamed(llvm::StringRef name, sym::Sign sign);
  /// A symbol with a short name that no other has.
  sym::Symbol makeFresh(sym::SymbolKind kind, sym::Sign sign,
                        const SymbolSource &source);

  SymbolSource getSource(sym::Symbol symbol) const;
  void setSource(sym::Symbol symbol, const SymbolSource &source);
  std::string describeSource(sym::Symbol symbol) const;

  /// Lets short names be used again, once nothing mentions the old symbols.
  void restartNumbering() { llvm::fill(counts, 0); }
  bool hasOpaque() const { return counts[Opaque] > 0; }

private:
  enum Series : std::uint8_t { InputSize, InputValue, Data, Opaque, NumSeries };

  sym::Context &context;
  /// By index. The engine makes symbols of its own, so there are gaps.
  std::vector<SymbolSource> sources;
  llvm::StringSet<> givenNames;
  unsigned counts[NumSeries] = {};
};

} // namespace shapewright

#endif // SHAPEWRIGHT_ANALYSIS_SYMBOLS_H
