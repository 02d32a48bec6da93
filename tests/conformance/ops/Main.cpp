//===- Main.cpp - Exports every case of the op suite ----------------------===//
//
// `conformance-ops FOLDER` writes ops/NAME.mlir and ops-dynamic/NAME.mlir
// there, and prints one line of JSON for each, with what the graph says of
// itself.
//
//===----------------------------------------------------------------------===//

#include "Case.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>

using namespace shapewright;
namespace json = llvm::json;

static json::Object describe(const std::string &name, const Tensor &tensor) {
  json::Array shape;
  for (const Dim &size : tensor.shape())
    shape.push_back(toString(size));
  return json::Object{{"name", name},
                      {"type", std::string(toString(tensor.dtype()))},
                      {"shape", std::move(shape)}};
}

static json::Object describe(const Case &built) {
  json::Array inputs, outputs, requirements;
  for (const Node &node : built.graph.nodes()) {
    if (node.op == "input")
      inputs.push_back(describe(node.name, node.results[0]));
    if (node.op == "output")
      outputs.push_back(
          describe(node.name, std::get<Tensor>(node.operands[0].value)));
  }
  for (const Condition &condition : built.graph.requirements())
    requirements.push_back(toString(condition));
  json::Object samples;
  for (const auto &[name, values] : built.samples)
    samples[std::string(name)] = json::Array(values);
  return json::Object{{"inputs", std::move(inputs)},
                      {"outputs", std::move(outputs)},
                      {"requires", std::move(requirements)},
                      {"samples", std::move(samples)}};
}

static void exportCase(const std::string &name, void (*build)(Case &),
                       bool isDynamic, const std::filesystem::path &folder) {
  std::string path = folder / (name + ".mlir");
  json::Object line;
  try {
    Case built(isDynamic);
    build(built);
    built.graph.save(path);
    line = describe(built);
  } catch (const Error &error) {
    line["error"] = std::string(error.what());
  }
  line["name"] = name;
  line["path"] = path;
  line["dynamic"] = isDynamic;
  llvm::outs() << json::Value(std::move(line)) << '\n';
}

int main(int argc, char **argv) try {
  if (argc != 2) {
    llvm::errs() << "usage: conformance-ops FOLDER\n";
    return 2;
  }
  for (bool isDynamic : {false, true}) {
    auto folder =
        std::filesystem::path(argv[1]) / (isDynamic ? "ops-dynamic" : "ops");
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    for (auto getCases : {getElementwiseCases, getLayoutCases, getLayerCases})
      for (auto [name, build] : getCases())
        exportCase(name, build, isDynamic, folder);
  }
} catch (const std::exception &error) {
  llvm::errs() << error.what() << '\n';
  return 1;
}
