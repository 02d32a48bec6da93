//===- View.cpp - Choosing a format, and running Graphviz -----------------===//

#include "report/view/Outline.h"
#include "shapewright/io/Output.h"
#include "shapewright/io/Program.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace shapewright;
using llvm::createStringError;
using llvm::Error;

/// Graphviz needs minutes for a deep model of twice this size.
static constexpr size_t kMaxNodes = 1000;
static constexpr unsigned kMaxLayoutSeconds = 60;
static constexpr llvm::StringLiteral kAdvice =
    "; write .html, or .dot to lay it out yourself";

llvm::Expected<ViewFormat> shapewright::getViewFormat(StringRef path) {
  std::string extension = llvm::sys::path::extension(path).lower();
  if (path == "-" || extension == ".html")
    return ViewFormat::Html;
  if (extension == ".dot")
    return ViewFormat::Dot;
  if (extension == ".svg")
    return ViewFormat::Svg;
  return createStringError("cannot tell what to write to '" + path +
                           "': the name must end in .html, .dot or .svg");
}

MessageLog::MessageLog(MLIRContext *context)
    : handler(context, [this](Diagnostic &diagnostic) {
        messages.push_back({diagnostic.getSeverity(), diagnostic.getLocation(),
                            diagnostic.str()});
        for (Diagnostic &note : diagnostic.getNotes())
          messages.push_back(
              {note.getSeverity(), note.getLocation(), note.str()});
        return failure();
      }) {}

static Error layOut(raw_ostream &os, StringRef graph) {
  llvm::ErrorOr<std::string> dot = llvm::sys::findProgramByName("dot");
  if (!dot)
    return createStringError(
        "an .svg file needs Graphviz, but its 'dot' is not on the path" +
        kAdvice);

  // Standard input, output and error.
  SmallString<128> paths[3];
  llvm::FileRemover removers[3];
  for (auto [path, remover] : llvm::zip(paths, removers)) {
    if (std::error_code code =
            llvm::sys::fs::createTemporaryFile("shapewright", "", path))
      return createStringError("cannot make a temporary file: " +
                               code.message());
    remover.setFile(path);
  }
  if (Error error = writeFile(paths[0], [&](raw_ostream &in) { in << graph; }))
    return error;

  std::string problem;
  int status = llvm::sys::ExecuteAndWait(
      *dot, {*dot, "-Tsvg"}, /*Env=*/std::nullopt,
      {paths[0].str(), paths[1].str(), paths[2].str()}, kMaxLayoutSeconds,
      /*MemoryLimit=*/0, &problem);
  auto output = readFile(paths[status == 0 ? 1 : 2]);
  if (!output)
    return output.takeError();
  StringRef text = (*output)->getBuffer();
  if (status != 0)
    return createStringError(
        "Graphviz could not lay the graph out (" +
        view::abridge(
            (problem.empty() ? text : StringRef(problem)).rtrim(": \n"), 300) +
        ")" + kAdvice);
  os << text;
  return Error::success();
}

static Error printSvg(raw_ostream &os, const view::Outline &outline) {
  std::string graph;
  llvm::raw_string_ostream stream(graph);
  if (size_t numNodes = printDot(stream, outline); numNodes > kMaxNodes)
    return createStringError("the graph has " + Twine(numNodes) +
                             " nodes, and Graphviz is given at most " +
                             Twine(kMaxNodes) + kAdvice);
  return layOut(os, graph);
}

Error shapewright::printView(raw_ostream &os, const View &view,
                             ViewFormat format) {
  view::Outline outline(view);
  if (format == ViewFormat::Svg)
    return printSvg(os, outline);
  if (format == ViewFormat::Dot)
    printDot(os, outline);
  else
    printHtml(os, outline);
  return Error::success();
}
