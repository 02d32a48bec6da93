//===- Programs.cpp - Any text as a program, or as its options ------------===//

#include "Targets.h"

#include "shapewright/driver/Session.h"
#include "shapewright/report/View.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace shapewright;
using namespace shapewright::fuzz;
using llvm::raw_ostream;
using llvm::StringRef;

static std::unique_ptr<llvm::MemoryBuffer> asFile(StringRef text) {
  return llvm::MemoryBuffer::getMemBufferCopy(text, "input.mlir");
}

static SizeOptions readOptions(StringRef text, StringRef prefix) {
  SizeOptions options;
  for (StringRef line : llvm::split(text, '\n')) {
    if (!line.consume_front(prefix))
      continue;
    auto [name, value] = line.split(": ");
    if (name == "entry")
      options.entry = value;
    else if (name == "shape")
      options.shapes.emplace_back(value);
    else if (name == "value")
      options.values.emplace_back(value);
    else if (name == "dim")
      options.dims.emplace_back(value);
    else if (name == "assume")
      options.assumptions.emplace_back(value);
  }
  return options;
}

/// Reads a module and prints it again. Fails with what a user would be told.
static llvm::Expected<std::string> reprint(StringRef text) {
  std::string said;
  llvm::raw_string_ostream os(said);
  Program program(os);
  llvm::Error error = program.parse(asFile(text));
  if (!error)
    error = program.verifyStructure();
  if (error)
    return llvm::createStringError(said + toString(std::move(error)));
  said.clear();
  program.print(os);
  return said;
}

static void requireWellFormed(StringRef command, StringRef input,
                              StringRef output) {
  llvm::Error fault = reprint(output).takeError();
  if (!fault)
    return;
  std::string complaint = toString(std::move(fault));
  // MLIR cannot read its own custom syntax of some ops that it verifies.
  std::optional<std::string> unchanged = expectedToOptional(reprint(input));
  require(unchanged && !expectedToOptional(reprint(*unchanged)),
          command + " wrote a malformed module: " + complaint + "\n" + output);
}

static llvm::Error infer(Session &session, raw_ostream &os) {
  llvm::Expected<Report> report = session.infer(/*allValues=*/true);
  if (!report)
    return report.takeError();
  printText(os, *report);
  std::string json;
  llvm::raw_string_ostream jsonStream(json);
  printJson(jsonStream, *report);
  if (llvm::Error error = llvm::json::parse(json).takeError())
    require(false, "infer wrote malformed JSON: " + toString(std::move(error)));
  return llvm::Error::success();
}

namespace {
enum class Health : std::uint8_t { Unreadable, Malformed, WellFormed, Valid };

/// Runs commands on one program, and keeps what they say.
class Trial {
public:
  Trial(StringRef text, SizeOptions options)
      : text(text), options(std::move(options)) {}

  Health view();
  void run(StringRef name,
           llvm::function_ref<llvm::Error(Session &, raw_ostream &)> command);
  void rewrite(StringRef name,
               llvm::function_ref<llvm::Error(Session &)> command);

  std::string takeTranscript() { return std::move(transcript); }

private:
  void conclude(StringRef name, llvm::Error outcome, StringRef said);

  StringRef text;
  SizeOptions options;
  std::string transcript;
};
} // namespace

void Trial::conclude(StringRef name, llvm::Error outcome, StringRef said) {
  require(!outcome.isA<Diagnosed>() || said.contains("error: "),
          name + " failed without saying why");
  StringRef verdict = outcome ? " fails\n" : " succeeds\n";
  transcript += (name + verdict + said + toString(std::move(outcome))).str();
  transcript += '\n';
}

/// Does without a Session, which would draw only into a file.
Health Trial::view() {
  std::string said;
  llvm::raw_string_ostream os(said);
  Program program(os);
  MessageLog log(program.getContext());
  std::optional<ShapeAnalysis> analysis;
  Health health = Health::Unreadable;
  llvm::Error outcome = [&]() -> llvm::Error {
    if (llvm::Error error = program.parse(asFile(text), ValueNames::Keep))
      return error;
    health = Health::Malformed;
    if (llvm::Error error = program.verifyStructure())
      return error;
    health = Health::WellFormed;
    auto entry = findEntry(program.getModule(), options.entry);
    if (!entry)
      return entry.takeError();
    if (llvm::Error error = analysis.emplace(*entry).bindInputs(options))
      return error;
    return toError(analysis->run());
  }();
  if (!outcome)
    health = Health::Valid;
  if (!outcome || outcome.isA<Diagnosed>())
    for (ViewFormat format : {ViewFormat::Html, ViewFormat::Dot})
      cantFail(printView(llvm::nulls(),
                         {"input.mlir", program,
                          analysis ? &*analysis : nullptr, log.getMessages()},
                         format));
  conclude("view", std::move(outcome), said);
  return health;
}

void Trial::run(
    StringRef name,
    llvm::function_ref<llvm::Error(Session &, raw_ostream &)> command) {
  std::string said;
  llvm::raw_string_ostream os(said);
  Session session(asFile(text), options, os);
  llvm::Error outcome = command(session, os);
  conclude(name, std::move(outcome), said);
}

void Trial::rewrite(StringRef name,
                    llvm::function_ref<llvm::Error(Session &)> command) {
  run(name, [&](Session &session, raw_ostream &os) -> llvm::Error {
    if (llvm::Error error = command(session))
      return error;
    std::string module;
    llvm::raw_string_ostream moduleStream(module);
    session.printModule(moduleStream);
    requireWellFormed(name, text, module);
    os << module;
    return llvm::Error::success();
  });
}

std::string fuzz::tryProgram(StringRef text) {
  Trial trial(text, readOptions(text, "// "));
  Health health = trial.view();
  if (health != Health::Unreadable)
    trial.rewrite("repair", [](Session &s) { return s.refine(true); });
  if (health >= Health::WellFormed) {
    trial.run("check", [](Session &s, raw_ostream &) { return s.check(); });
    trial.rewrite("reify", [](Session &s) { return s.reify(); });
    trial.rewrite("std", [](Session &s) { return s.lowerToStd(); });
  }
  // These would stop where `view` did.
  if (health == Health::Valid) {
    trial.run("infer", infer);
    trial.rewrite("refine", [](Session &s) { return s.refine(false); });
    trial.rewrite("lower", [](Session &s) { return s.lowerForIree({}); });
  }
  return trial.takeTranscript();
}

std::string fuzz::tryOptions(StringRef text) {
  constexpr llvm::StringLiteral kProgram = R"(
    func.func @main(%x: tensor<?x?xf32>, %y: tensor<?x6xf32>, %z: tensor<*xf32>,
                    %k: index, %byte: tensor<ui8>) -> tensor<?x?xf32> {
      %0 = tensor.concat dim(0) %x, %y
          : (tensor<?x?xf32>, tensor<?x6xf32>) -> tensor<?x?xf32>
      %1 = tensor.extract_slice %0[1, 0] [%k, 6] [2, 1]
          : tensor<?x?xf32> to tensor<?x6xf32>
      %2 = tensor.cast %1 : tensor<?x6xf32> to tensor<?x?xf32>
      return %2 : tensor<?x?xf32>
    })";
  Trial trial(kProgram, readOptions(text, ""));
  trial.run("infer", infer);
  trial.rewrite("refine", [](Session &s) { return s.refine(false); });
  return trial.takeTranscript();
}
