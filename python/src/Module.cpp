//===- Module.cpp - The extension module shapewright._core ----------------===//

#include "Bind.h"

#include <unordered_set>

using namespace shapewright;
using namespace shapewright::python;

/// The folder of the package's own Python files.
static std::string &getPackageFolder() {
  static std::string folder;
  return folder;
}

SourceLocation python::getCaller() {
  // A location outlives the call's frame, so each file's name is kept for good.
  static std::unordered_set<std::string> files;
  auto asObject = [](auto *pointer) {
    return nb::steal(reinterpret_cast<PyObject *>(pointer));
  };
  nb::object held = nb::borrow(reinterpret_cast<PyObject *>(PyEval_GetFrame()));
  while (held.is_valid()) {
    auto *frame = reinterpret_cast<PyFrameObject *>(held.ptr());
    nb::object name = asObject(PyFrame_GetCode(frame)).attr("co_filename");
    std::string file;
    if (nb::try_cast(name, file) && !file.starts_with(getPackageFolder()))
      return {*files.insert(std::move(file)).first,
              unsigned(PyFrame_GetLineNumber(frame))};
    held = asObject(PyFrame_GetBack(frame));
  }
  return {"<python>", 0};
}

nb::str python::toText(std::string_view bytes) {
  return nb::steal<nb::str>(
      PyUnicode_DecodeUTF8(bytes.data(), Py_ssize_t(bytes.size()), "replace"));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
NB_MODULE(_core, module) {
  module.attr("__version__") = SHAPEWRIGHT_VERSION;
  module.def("_set_package_folder",
             [](const std::string &folder) { getPackageFolder() = folder; });
  module.def(
      "_at_caller",
      [](const std::string &message) {
        SourceLocation at = getCaller();
        ShapeError error(message, std::string(at.file), at.line);
        return nb::module_::import_("shapewright._core")
            .attr("ShapeError")(error.what());
      },
      nb::sig("def _at_caller(message: str, /) -> ShapeError"));
  bindRuntime(module);
  bindSizes(module);
  bindGraph(module);
  bindMathOps(module);
  bindLayoutOps(module);
  bindLayers(module);
  bindCommands(module);
}
