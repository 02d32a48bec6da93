//===- Sizes.cpp - Symbolic sizes and conditions --------------------------===//

#include "Bind.h"

using namespace shapewright;
using namespace shapewright::python;

using Size = Parameter<Dim>::Python;

Size python::toPython(const Dim &size) {
  std::optional<int64_t> constant = size.constant();
  return constant ? Size(*constant) : Size(size);
}

template <typename T>
[[noreturn]] static void throwNotConstant(const T &value, const char *advice) {
  SourceLocation at = getCaller();
  throw ShapeError("'" + toString(value) + "' depends on the input sizes; " +
                       advice,
                   std::string(at.file), at.line);
}

/// Defines `__name__`, and `__rname__` if it has a name.
template <typename Result>
static void defineOperator(nb::class_<Dim> &type, const char *name,
                           Result (*apply)(const Dim &, const Dim &),
                           const char *reflected = nullptr) {
  auto define = [&](const char *method, bool swapped) {
    type.def(
        method,
        [=](const Dim &self, const Size &size) {
          Dim other = Parameter<Dim>::convert(size, {});
          return swapped ? apply(other, self) : apply(self, other);
        },
        nb::is_operator());
  };
  define(name, /*swapped=*/false);
  if (reflected)
    define(reflected, /*swapped=*/true);
}

void python::bindSizes(nb::module_ &module) {
  nb::class_<Condition>(module, "Condition",
                        "A statement about sizes, for `Graph.require`. Combine "
                        "them with `&`, `|` and `~`.")
      .def("__and__",
           [](const Condition &a, const Condition &b) { return a && b; })
      .def("__or__",
           [](const Condition &a, const Condition &b) { return a || b; })
      .def("__invert__", [](const Condition &self) { return !self; })
      .def("__bool__",
           [](const Condition &self) {
             if (std::optional<bool> truth = self.constant())
               return *truth;
             throwNotConstant(self, "pass it to Graph.require");
           })
      .def("__repr__", [](const Condition &self) { return toString(self); });

  nb::class_<Dim> dim(module, "Dim",
                      "A formula over the named sizes of one graph.");
  defineOperator<Dim>(dim, "__add__", operator+, "__radd__");
  defineOperator<Dim>(dim, "__sub__", operator-, "__rsub__");
  defineOperator<Dim>(dim, "__mul__", operator*, "__rmul__");
  defineOperator<Dim>(dim, "__floordiv__", operator/, "__rfloordiv__");
  defineOperator<Dim>(dim, "__mod__", operator%, "__rmod__");
  defineOperator<Condition>(dim, "__eq__", operator==);
  defineOperator<Condition>(dim, "__ne__", operator!=);
  defineOperator<Condition>(dim, "__lt__", operator<);
  defineOperator<Condition>(dim, "__le__", operator<=);
  defineOperator<Condition>(dim, "__gt__", operator>);
  defineOperator<Condition>(dim, "__ge__", operator>=);
  dim.def("__neg__", [](const Dim &self) { return -self; })
      .def("__bool__",
           [](const Dim &self) {
             if (std::optional<bool> truth = (self != 0).constant())
               return *truth;
             throwNotConstant(self, "it cannot decide an `if`");
           })
      .def("constant", &Dim::constant,
           "The value, if all legal inputs give the same one.")
      .def("__repr__", [](const Dim &self) { return toString(self); });

  auto defineFunction = [&](const char *name,
                            Dim (*apply)(const Dim &, const Dim &),
                            const char *doc) {
    module.def(
        name,
        [apply](const Size &a, const Size &b) {
          return toPython(apply(Parameter<Dim>::convert(a, {}),
                                Parameter<Dim>::convert(b, {})));
        },
        "a"_a, "b"_a, doc);
  };
  defineFunction("ceil_div", ceilDiv, "The quotient of two sizes, rounded up.");
  defineFunction("min_dim", min, "The smaller of two sizes.");
  defineFunction("max_dim", max, "The larger of two sizes.");
}
