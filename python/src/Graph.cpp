//===- Graph.cpp - Graphs, tensors and control flow -----------------------===//

#include "Bind.h"

#include <nanobind/ndarray.h>

using namespace shapewright;
using namespace shapewright::python;

using At = SourceLocation;
using Value = Parameter<Operand>::Python;

namespace {
/// A NameScope that opens and closes with a `with` block.
struct Scope {
  Graph graph;
  std::string name;
  std::shared_ptr<NameScope> open;
};
} // namespace

/// A callback that returns the wrong thing is blamed at the call that took it.
template <typename Result, typename... Arguments>
struct python::Parameter<std::function<Result(Arguments...)>> {
  using Python = nb::typed<nb::callable, Result(Arguments...)>;
  static std::function<Result(Arguments...)> convert(const Python &callback,
                                                     At at) {
    return [=](Arguments... arguments) {
      nb::object returned = callback(arguments...);
      if (std::optional<Result> result;
          nb::try_cast(returned, result) && result)
        return *result;
      throw ShapeError(std::string("the callback must return ") +
                           (std::is_same_v<Result, Tensor>
                                ? "a tensor"
                                : "a list of tensors") +
                           ", not " + nb::repr(returned).c_str(),
                       std::string(at.file), at.line);
    };
  }
};

/// Defines `__name__`, and `__rname__` if it has a name.
static void defineOperator(nb::class_<Tensor> &type, const char *name,
                           Tensor (*apply)(const Operand &, const Operand &),
                           const char *reflected = nullptr) {
  auto define = [&](const char *method, bool swapped) {
    type.def(
        method,
        [=](const Tensor &self, const Value &value) {
          At at = getCaller();
          Operand own(self, at), other = Parameter<Operand>::convert(value, at);
          return swapped ? apply(other, own) : apply(own, other);
        },
        nb::is_operator());
  };
  define(name, /*swapped=*/false);
  if (reflected)
    define(reflected, /*swapped=*/true);
}

static void bindOperators(nb::class_<Tensor> &tensor) {
  using In = const Operand &;
  defineOperator(tensor, "__add__", operator+, "__radd__");
  defineOperator(tensor, "__sub__", operator-, "__rsub__");
  defineOperator(tensor, "__mul__", operator*, "__rmul__");
  defineOperator(tensor, "__truediv__", operator/, "__rtruediv__");
  defineOperator(tensor, "__mod__", operator%, "__rmod__");
  defineOperator(
      tensor, "__floordiv__",
      [](In a, In b) { return floorDivide(a, b, a.at); }, "__rfloordiv__");
  defineOperator(
      tensor, "__pow__", [](In a, In b) { return pow(a, b, a.at); },
      "__rpow__");
  defineOperator(tensor, "__and__", operator&, "__rand__");
  defineOperator(tensor, "__or__", operator|, "__ror__");
  defineOperator(tensor, "__xor__", operator^, "__rxor__");
  defineOperator(tensor, "__eq__", operator==);
  defineOperator(tensor, "__ne__", operator!=);
  defineOperator(tensor, "__lt__", operator<);
  defineOperator(tensor, "__le__", operator<=);
  defineOperator(tensor, "__gt__", operator>);
  defineOperator(tensor, "__ge__", operator>=);
  tensor.def("__matmul__", wrap(matmul), nb::is_operator())
      .def("__neg__",
           wrap(+[](const Tensor &x, At at) { return -Operand(x, at); }))
      .def("__invert__",
           wrap(+[](const Tensor &x, At at) { return ~Operand(x, at); }))
      .def("__abs__", wrap(shapewright::abs))
      .def(
          "__getitem__",
          [](const Tensor &self, nb::handle index) {
            return nb::cast<Tensor>(
                nb::module_::import_("shapewright._indexing")
                    .attr("index")(self, index));
          },
          "index"_a.none(),
          "Indexes as NumPy does, with at most one tensor of indices.")
      .def("__hash__", &Tensor::id)
      .def("__bool__", wrap(+[](const Tensor &, At at) -> bool {
             throw ShapeError("a tensor has no value while its graph is built; "
                              "use `where` or `cond`",
                              std::string(at.file), at.line);
           }));
  // Python would otherwise iterate by indexing, which a symbolic axis never
  // ends.
  tensor.attr("__iter__") = nb::none();
  // NumPy's scalars and arrays then leave mixed arithmetic to us.
  tensor.attr("__array_ufunc__") = nb::none();
}

static void bindTensor(nb::class_<Tensor> &tensor) {
  tensor.def_prop_ro("graph", [](const Tensor &self) { return self.graph(); })
      .def_prop_ro("dtype", [](const Tensor &self) { return self.dtype(); })
      .def_prop_ro("ndim", [](const Tensor &self) { return self.rank(); })
      .def_prop_ro(
          "shape",
          [](const Tensor &self) {
            nb::list sizes;
            for (const Dim &size : self.shape())
              sizes.append(toPython(size));
            return nb::typed<nb::tuple, Parameter<Dim>::Python, nb::ellipsis>(
                nb::tuple(sizes));
          },
          "An `int` for each constant size, and a `Dim` for any other.")
      .def_prop_ro("mT", wrap(+[](const Tensor &x, At at) {
                     return transpose(x, -2, -1, at);
                   }),
                   "The tensor with its last two axes swapped.")
      .def("astype", wrap(cast), "dtype"_a, "`cast`.")
      .def("__repr__", [](const Tensor &self) { return toString(self); });
  bindOperators(tensor);
}

static Tensor makeConstant(Graph &graph, nb::handle values,
                           std::optional<DType> type) {
  At at = getCaller();
  nb::tuple parts = nb::tuple(nb::module_::import_("shapewright._arrays")
                                  .attr("to_bytes")(values, type));
  auto bytes = nb::cast<nb::bytes>(parts[2]);
  auto copy = std::make_shared<std::string>(bytes.c_str(), bytes.size());
  return graph.constant(Array(nb::cast<DType>(parts[0]),
                              nb::cast<Sizes>(parts[1]), {copy, copy->data()}),
                        at);
}

static void bindNode(nb::module_ &module) {
  nb::class_<Node>(module, "Node", "One call that built part of a graph.")
      .def_ro("op", &Node::op)
      .def_ro("name", &Node::name)
      .def_ro("scope", &Node::scope)
      .def_prop_ro("operands",
                   [](const Node &node) {
                     std::vector<decltype(Operand::value)> values;
                     values.reserve(node.operands.size());
                     for (const Operand &operand : node.operands)
                       values.push_back(operand.value);
                     return values;
                   })
      .def_ro("results", &Node::results, nb::rv_policy::copy)
      .def_ro(
          "depth", &Node::depth,
          "How many `cond`, `while_loop` and `subgraph` calls it is inside.")
      // The results keep the graph alive, and with it the name of the file.
      .def_prop_ro("file", [](const Node &node) { return node.at.file; })
      .def_prop_ro("line", [](const Node &node) { return node.at.line; })
      .def("__repr__", [](const Node &node) {
        return nb::str("<{} at {}:{}>")
            .format(node.op, node.at.file, node.at.line);
      });

  nb::class_<Scope>(module, "Scope")
      .def("__enter__",
           [](Scope &self) {
             self.open = std::make_shared<NameScope>(self.graph, self.name);
           })
      .def("__exit__",
           [](Scope &self, const nb::args &) { self.open.reset(); });
}

// A Graph is a handle, so the copies that these take are the graph itself.
// NOLINTBEGIN(performance-unnecessary-value-param)
static void bindGraphMethods(nb::class_<Graph> &graph) {
  using Name = std::string_view;
  graph.def(nb::init<>())
      .def("dim",
           wrap(+[](Graph g, Name name, int64_t min, std::optional<int64_t> max,
                    int64_t multipleOf,
                    At at) { return g.dim(name, {min, max, multipleOf}, at); }),
           "name"_a, nb::kw_only(), "min"_a = 0, "max"_a = nb::none(),
           "multiple_of"_a = 1,
           "A size that is known only at run time, with inclusive bounds.")
      .def("require", wrap(+[](Graph g, const Condition &condition, At at) {
             g.require(condition, at);
           }),
           "condition"_a, "Makes sizes that break the condition illegal.")
      .def("input",
           wrap(+[](Graph g, Name name, DType type, const Shape &shape, At at) {
             return g.input(name, type, shape, at);
           }),
           "name"_a, "dtype"_a, "shape"_a, "An argument of the function.")
      .def("parameter",
           wrap(+[](Graph g, Name name, DType type, const Shape &shape, At at) {
             return g.parameter(name, type, shape, at);
           }),
           "name"_a, "dtype"_a, "shape"_a,
           "A weight that `compile` finds in a safetensors file, under the "
           "open scopes and this name.")
      .def("output", wrap(+[](Graph g, Name name, const Tensor &x, At at) {
             g.output(name, x, at);
           }),
           "name"_a, "tensor"_a, "Makes the tensor a result of the function.")
      .def("constant", makeConstant, "values"_a, "dtype"_a = nb::none(),
           "Values that are written into the export. Anything but an array "
           "needs a `dtype`.")
      .def("full",
           wrap(+[](Graph g, DType type, const Shape &shape,
                    const Operand &value,
                    At at) { return g.full(type, shape, value, at); }),
           "dtype"_a, "shape"_a, "value"_a,
           "Each element is `value`, a number or a size.")
      .def("iota",
           wrap(+[](Graph g, DType type, const Shape &shape, int64_t axis,
                    At at) { return g.iota(type, shape, axis, at); }),
           "dtype"_a, "shape"_a, "axis"_a = 0,
           "Each element is its own position along `axis`.")
      .def(
          "scope",
          [](Graph g, const std::string &name) { return Scope{g, name}; },
          "name"_a,
          "In this `with` block, `name.` goes before the key of each "
          "parameter.")
      .def("nodes", &Graph::nodes,
           "The calls so far, in the order in which they returned.")
      .def("requirements", &Graph::requirements, "What legal sizes satisfy.")
      .def("to_mlir", wrap(+[](Graph g, bool locations, At at) {
             nb::gil_scoped_release release;
             return g.toMlir({locations}, at);
           }),
           nb::kw_only(), "locations"_a = true,
           "StableHLO text with what the outputs need.")
      .def("save",
           wrap(+[](Graph g, const std::filesystem::path &path, bool locations,
                    At at) {
             nb::gil_scoped_release release;
             g.save(path, {locations}, at);
           }),
           "path"_a, nb::kw_only(), "locations"_a = true,
           "Writes `to_mlir()`, whole or not at all.")
      .def("_compile", wrap(+[](Graph g, const CompileOptions &options, At at) {
             nb::gil_scoped_release release;
             return compile(g, options, at);
           }))
      .def("__repr__", [](const Graph &self) { return toString(self); });
}
// NOLINTEND(performance-unnecessary-value-param)

void python::bindGraph(nb::module_ &module) {
  nb::class_<Graph> graph(
      module, "Graph",
      "A model under construction. One thread at a time may use it.");
  nb::class_<Tensor> tensor(module, "Tensor", "A value in a graph.");
  bindTensor(tensor);
  bindNode(module);
  bindGraphMethods(graph);

  module.def("cond", wrap(cond), "predicate"_a, "if_true"_a, "if_false"_a,
             "Runs one branch, by a boolean of rank 0. Each returns a list of "
             "tensors.");
  module.def("while_loop", wrap(whileLoop), "initial"_a, "test"_a, "body"_a,
             "Replaces the state, a list of tensors, by `body(state)` while "
             "`test(state)` holds.");
  module.def("subgraph", wrap(subgraph), "name"_a, "inputs"_a, "body"_a,
             "`body(inputs)`, exported as a call. Calls that build the same "
             "ops share one function.");
}
