//===- Graph.h - A tensor program with named sizes --------------*- C++ -*-===//
//
//   Graph g;
//   Tensor x = g.input("x", f32, {g.dim("batch"), 4});
//   g.output("y", relu(x));
//   g.save("relu.mlir");
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_GRAPH_GRAPH_H
#define SHAPEWRIGHT_GRAPH_GRAPH_H

#include "shapewright/graph/Tensor.h"
#include "shapewright/runtime/Executable.h"

namespace shapewright {

/// Inclusive bounds on a named size.
struct DimOptions {
  int64_t min = 0;
  std::optional<int64_t> max = std::nullopt;
  int64_t multipleOf = 1;
};

struct ExportOptions {
  /// Whether each op carries its name scope, and the line that made it.
  bool locations = true;
};

/// One call that the user made.
struct Node {
  /// The function's name: `input`, `matmul`, `add`, `output`.
  std::string op;
  /// The name of an input, a parameter, an output or a sub-graph.
  std::string name;
  /// The name scopes around the call, joined by dots.
  std::string scope;
  std::vector<Operand> operands;
  Tensors results;
  /// The number of `cond`, `whileLoop` and `subgraph` calls that it is inside.
  /// Those come after the nodes inside them.
  unsigned depth;
  /// Valid while the graph lives.
  SourceLocation at;
};

/// A handle: copies are the same graph. Only one thread at a time may use a
/// graph, its tensors and its sizes.
class Graph {
public:
  Graph();

  /// A size that is known only at run time. Before an op needs its value, an
  /// input must have it as a size, alone or as in `2*n + 1` or `past + n`.
  Dim dim(std::string_view name, const DimOptions &options = {},
          SourceLocation at = {});
  /// Makes sizes that break the condition illegal. Ops do so for their own
  /// rules.
  void require(const Condition &condition, SourceLocation at = {});

  Tensor input(std::string_view name, DType type, const Shape &shape,
               SourceLocation at = {});
  /// A weight that `compile` finds in a safetensors file. Its key is the name,
  /// after the open name scopes. Its sizes must be constant. Asking for a key
  /// again gives the same weight.
  Tensor parameter(std::string_view name, DType type, const Shape &shape,
                   SourceLocation at = {});
  void output(std::string_view name, const Tensor &tensor,
              SourceLocation at = {});

  /// Constants are written into the export. `values` are in row-major order.
  Tensor constant(const Array &array, SourceLocation at = {});
  Tensor constant(DType type, const Shape &shape,
                  const std::vector<double> &values, SourceLocation at = {});
  /// Each element is `value`, a number or a size.
  Tensor full(DType type, const Shape &shape, const Operand &value,
              SourceLocation at = {});
  /// Each element is its own position along `axis`.
  Tensor iota(DType type, const Shape &shape, int64_t axis = 0,
              SourceLocation at = {});

  /// In the order in which the calls returned.
  std::vector<Node> nodes() const;
  /// What legal sizes satisfy, each given those before it.
  std::vector<Condition> requirements() const;

  /// StableHLO text with what the outputs need. `@main` takes all inputs, and
  /// then the parameters that it uses.
  std::string toMlir(const ExportOptions &options = {},
                     SourceLocation at = {}) const;
  /// Writes `toMlir`, whole or not at all.
  void save(const std::string &path, const ExportOptions &options = {},
            SourceLocation at = {}) const;

private:
  friend struct dsl::Access;
  explicit Graph(std::shared_ptr<dsl::Builder> builder)
      : builder(std::move(builder)) {}
  std::shared_ptr<dsl::Builder> builder;
};

/// One line for each node, and then the requirements.
std::string toString(const Graph &graph);
std::ostream &operator<<(std::ostream &os, const Graph &graph);

/// While it lives, `name.` goes before the key of each parameter, and nodes
/// record it. Scopes nest.
class NameScope {
public:
  NameScope(Graph graph, std::string_view name);
  ~NameScope();
  NameScope(const NameScope &) = delete;
  NameScope &operator=(const NameScope &) = delete;

private:
  Graph graph;
  std::string outer;
};

/// Compiles the graph with IREE, once for all legal sizes. First checks each
/// parameter against the header of `options.parameters`, and throws FileError
/// at the line of one that is missing or different.
Executable compile(const Graph &graph, const CompileOptions &options = {},
                   SourceLocation at = {});

} // namespace shapewright

#endif // SHAPEWRIGHT_GRAPH_GRAPH_H
