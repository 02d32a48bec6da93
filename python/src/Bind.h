//===- Bind.h - What the binding's files share ------------------*- C++ -*-===//
//
// `wrap` turns a function of the DSL into one that Python can call: it converts
// the arguments, and passes the line of the Python caller as the last one.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPEWRIGHT_PYTHON_BIND_H
#define SHAPEWRIGHT_PYTHON_BIND_H

#include "shapewright/shapewright.h"

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

namespace shapewright::python {

namespace nb = nanobind;
using namespace nb::literals;

void bindRuntime(nb::module_ &module);
void bindSizes(nb::module_ &module);
void bindGraph(nb::module_ &module);
void bindMathOps(nb::module_ &module);
void bindLayoutOps(nb::module_ &module);
void bindLayers(nb::module_ &module);
void bindCommands(nb::module_ &module);

/// The line of the innermost Python frame outside this package.
SourceLocation getCaller();

/// `Python` is what a parameter of type T takes.
template <typename T>
struct Parameter {
  using Python = T;
  static T convert(const T &value, SourceLocation) { return value; }
};

/// For a T that can be made from any of the alternatives.
template <typename T, typename... Alternatives>
struct AnyOf {
  using Python = std::variant<Alternatives...>;
  static T convert(const Python &value, SourceLocation at) {
    return std::visit(
        [&](const auto &given) {
          if constexpr (std::is_same_v<T, Operand>)
            return T(given, at);
          else
            return T(given);
        },
        value);
  }
};

template <>
struct Parameter<Dim> : AnyOf<Dim, int64_t, Dim> {};
template <>
struct Parameter<Ints> : AnyOf<Ints, int64_t, std::vector<int64_t>> {};
template <>
struct Parameter<Operand> : AnyOf<Operand, Tensor, int64_t, Dim, double> {};

template <typename T>
struct Parameter<std::vector<T>> {
  using Python = std::vector<typename Parameter<T>::Python>;
  static std::vector<T> convert(const Python &values, SourceLocation at) {
    std::vector<T> converted;
    converted.reserve(values.size());
    for (const auto &value : values)
      converted.push_back(Parameter<T>::convert(value, at));
    return converted;
  }
};

template <typename Result, typename... Parameters>
auto wrap(Result (*function)(Parameters...)) {
  using All = std::tuple<Parameter<std::remove_cvref_t<Parameters>>...>;
  return [&]<size_t... I>(std::index_sequence<I...>) {
    return [function](
               const typename std::tuple_element_t<I, All>::Python &...given) {
      SourceLocation at = getCaller();
      return function(std::tuple_element_t<I, All>::convert(given, at)..., at);
    };
  }(std::make_index_sequence<sizeof...(Parameters) - 1>());
}

/// A file's name, and the strings in it, need not be UTF-8.
nb::str toText(std::string_view bytes);

/// A constant size is a plain `int` in Python.
Parameter<Dim>::Python toPython(const Dim &size);

} // namespace shapewright::python

#endif // SHAPEWRIGHT_PYTHON_BIND_H
