//===- Commands.cpp - The commands, and formulas in their reports ---------===//

#include "Bind.h"
#include "analysis/Stack.h"
#include "iree/Compile.h"
#include "iree/CompiledFunction.h"
#include "iree/Failure.h"
#include "shapewright/driver/Session.h"
#include "shapewright/io/Output.h"
#include "shapewright/symbolic/Syntax.h"

#include "llvm/ADT/StringMap.h"

using namespace shapewright;
using namespace shapewright::python;

namespace {

/// One command on one program. Its methods run without the GIL.
class Job {
public:
  Job(std::string name, std::optional<nb::bytes> contents, SizeOptions sizes)
      : name(std::move(name)), contents(std::move(contents)),
        sizes(std::move(sizes)) {}

  using Command =
      llvm::function_ref<llvm::Error(Session &, llvm::raw_ostream &)>;
  /// Returns what `command` prints.
  std::string run(Command command);

  std::string diagnostics;
  /// Where a module goes, if not into the result.
  std::optional<std::filesystem::path> destination;

private:
  std::string runOn(std::unique_ptr<llvm::MemoryBuffer> input, Command command);

  std::string name;
  std::optional<nb::bytes> contents;
  SizeOptions sizes;
};

} // namespace

std::string Job::run(Command command) {
  llvm::StringRef bytes;
  if (contents)
    bytes = {contents->c_str(), contents->size()};
  nb::gil_scoped_release release;

  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> input =
      contents ? llvm::MemoryBuffer::getMemBuffer(bytes, name) : readFile(name);
  if (!input)
    throw FileError(toString(input.takeError()));
  std::string output;
  withAmpleStack([&] { output = runOn(std::move(*input), command); });
  return output;
}

std::string Job::runOn(std::unique_ptr<llvm::MemoryBuffer> input,
                       Command command) {
  std::string output;
  llvm::raw_string_ostream os(output), log(diagnostics);
  Session session(std::move(input), sizes, log);
  llvm::Error error = command(session, os);

  if (error.isA<Diagnosed>()) {
    consumeError(std::move(error));
    throw ShapeError(llvm::StringRef(diagnostics).rtrim().str());
  }
  if (error.isA<runtime::Failure>())
    runtime::orThrow(std::move(error), {});
  else if (error && !session.hasModule())
    throw FileError(toString(std::move(error)));
  else if (error)
    throw Error(toString(std::move(error)));
  return output;
}

template <typename Transform>
static nb::str transform(Job &job, Transform apply) {
  return toText(job.run([&](Session &session, llvm::raw_ostream &os) {
    if (llvm::Error error = apply(session))
      return error;
    auto print = [&](llvm::raw_ostream &to) { session.printModule(to); };
    if (!job.destination)
      print(os);
    else if (llvm::Error error = writeFile(job.destination->native(), print))
      throw FileError(toString(std::move(error)));
    return llvm::Error(llvm::Error::success());
  }));
}

static nb::str infer(Job &job, bool allValues) {
  return toText(job.run([&](Session &session, llvm::raw_ostream &os) {
    llvm::Expected<Report> report = session.infer(allValues);
    if (!report)
      return report.takeError();
    printJson(os, *report);
    os << '\0';
    printText(os, *report);
    return llvm::Error(llvm::Error::success());
  }));
}

static Executable compileProgram(Job &job, const CompileOptions &options) {
  std::shared_ptr<const runtime::CompiledFunction> function;
  job.run([&](Session &session, llvm::raw_ostream &) {
    return session.compile(options).moveInto(function);
  });
  return Executable(std::move(function));
}

/// Whether `claim` holds wherever all of `given` do, if that can be proved.
static std::optional<bool> prove(const std::string &claim,
                                 const std::vector<std::string> &given) {
  sym::Context context;
  sym::Facts facts(context);
  llvm::StringMap<sym::Expr> names;
  auto parse = [&](const std::string &text) {
    llvm::Expected<sym::Cond> cond =
        sym::parseCond(text, [&](llvm::StringRef name) {
          auto [entry, isNew] = names.try_emplace(name);
          if (isNew)
            entry->second = context.makeSymbol(name, sym::SymbolKind::Input,
                                               sym::Sign::Any);
          return llvm::Expected<sym::Expr>(entry->second);
        });
    if (!cond)
      throw Error("'" + text + "': " + toString(cond.takeError()));
    return *cond;
  };
  for (const std::string &fact : given)
    (void)facts.assume(parse(fact));
  sym::Truth truth = facts.prove(parse(claim));
  if (truth == sym::Truth::Unknown)
    return std::nullopt;
  return truth == sym::Truth::True;
}

void python::bindCommands(nb::module_ &module) {
  using Texts = std::vector<std::string>;
  nb::class_<SizeOptions>(module, "SizeOptions")
      .def(nb::init<std::string, Texts, Texts, Texts, Texts>(), "entry"_a,
           "shapes"_a, "values"_a, "dims"_a, "assumptions"_a);

  nb::class_<Job>(module, "Job")
      .def(nb::init<std::filesystem::path, std::optional<nb::bytes>,
                    SizeOptions>(),
           "name"_a, "contents"_a.none(), "sizes"_a)
      .def_rw("destination", &Job::destination, "path"_a.none())
      .def_prop_ro("diagnostics",
                   [](const Job &job) { return toText(job.diagnostics); })
      .def("infer", infer, "all_values"_a,
           "The report as JSON, a NUL, and the report as text.")
      .def("check",
           [](Job &job) {
             job.run([](Session &session, llvm::raw_ostream &) {
               return session.check();
             });
           })
      .def("refine",
           [](Job &job, bool repair) {
             return transform(
                 job, [&](Session &session) { return session.refine(repair); });
           })
      .def(
          "reify",
          [](Job &job) { return transform(job, std::mem_fn(&Session::reify)); })
      .def("lower_to_std",
           [](Job &job) {
             return transform(job, std::mem_fn(&Session::lowerToStd));
           })
      .def("lower_for_iree",
           [](Job &job, bool externalWeights) {
             return transform(job, [&](Session &session) {
               return session.lowerForIree({externalWeights});
             });
           })
      .def("view",
           [](Job &job, const std::filesystem::path &path) {
             job.run([&](Session &session, llvm::raw_ostream &) {
               return session.view(path.native());
             });
           })
      .def("compile", compileProgram);

  module.def(
      "_prove",
      [](const std::string &claim, const Texts &given) {
        std::optional<bool> truth;
        withAmpleStack([&] { truth = prove(claim, given); });
        return truth;
      },
      "claim"_a, "given"_a);
  module.def("_find_guard_message", [](std::string_view log) {
    return runtime::findGuardMessage(log).str();
  });
}
