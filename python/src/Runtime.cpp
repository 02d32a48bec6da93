//===- Runtime.cpp - Errors, element types and compiled modules -----------===//

#include "Bind.h"
#include "iree/Layout.h"

using namespace shapewright;
using namespace shapewright::python;

template <typename T>
static nb::handle bindError(nb::module_ &module, const char *name,
                            nb::handle base, const char *doc) {
  nb::exception<T> type(module, name, base);
  type.attr("__doc__") = doc;
  // This goes before nanobind's own, which takes the message to be UTF-8.
  nb::register_exception_translator(
      [](const std::exception_ptr &thrown, void *kind) {
        try {
          std::rethrow_exception(thrown);
        } catch (const T &error) {
          PyErr_SetObject(static_cast<PyObject *>(kind),
                          toText(error.what()).ptr());
        }
      },
      type.ptr());
  return type;
}

void python::bindRuntime(nb::module_ &module) {
  nb::handle base = bindError<Error>(
      module, "Error", PyExc_Exception,
      "The base of all that Shapewright raises. By itself, a wrong call.");
  bindError<ShapeError>(module, "ShapeError", base,
                        "A program is invalid, or sizes are illegal.");
  bindError<FileError>(module, "FileError", base,
                       "A file cannot be read or written, or is damaged.");
  bindError<IreeError>(module, "IreeError", base,
                       "IREE is not installed, or has failed.");

  nb::enum_<DType> types(module, "DType", "The type of a tensor's elements.");
  for (int index = 0; index <= int(complex128); ++index) {
    auto type = DType(index);
    types.value(type == boolean ? "boolean"
                                : std::string(toString(type)).c_str(),
                type);
  }
  types.export_values();

  nb::class_<Port>(module, "Port",
                   "An argument or a result of a compiled function.")
      .def_ro("name", &Port::name, "Empty if the program gives none.")
      .def_ro("dtype", &Port::dtype)
      .def_ro("shape", &Port::shape, "-1 stands for a dynamic size.")
      .def("__repr__", [](const Port &port) {
        return toText((port.name.empty() ? "" : port.name + ": ") +
                      runtime::describe(port.dtype, port.shape));
      });

  nb::class_<CompileOptions>(module, "CompileOptions")
      .def(nb::init<std::filesystem::path, std::vector<std::string>,
                    std::filesystem::path>(),
           "parameters"_a, "flags"_a, "iree_directory"_a);

  nb::class_<Executable>(module, "Executable")
      .def_prop_ro("inputs", &Executable::inputs, nb::rv_policy::copy)
      .def_prop_ro("outputs", &Executable::outputs, nb::rv_policy::copy)
      .def_prop_ro("path", &Executable::path)
      .def_prop_ro("entry", &Executable::entry)
      .def_prop_ro("parameter_files", &Executable::parameterFiles);
}
