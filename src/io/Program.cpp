//===- Program.cpp - Reading and printing a user's file -------------------===//

#include "shapewright/io/Program.h"

#include "io/Bytecode.h"
#include "io/Formats.h"
#include "io/Recovery.h"
#include "io/Survey.h"
#include "io/Trial.h"
#include "shapewright/analysis/Registration.h"
#include "shapewright/analysis/Upgrade.h"
#include "shapewright/io/Diagnostics.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/ConvertUTF.h"

using namespace mlir;
using namespace shapewright;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;
using llvm::MemoryBuffer;

char Diagnosed::ID;

void Diagnosed::log(raw_ostream &os) const {
  os << "the program or its sizes are invalid";
}

std::error_code Diagnosed::convertToErrorCode() const {
  return llvm::inconvertibleErrorCode();
}

Error shapewright::toError(LogicalResult result) {
  return failed(result) ? llvm::make_error<Diagnosed>() : Error::success();
}

Expected<std::unique_ptr<MemoryBuffer>> shapewright::readFile(StringRef path) {
  auto bytes = MemoryBuffer::getFileOrSTDIN(path);
  if (!bytes)
    return createStringError("cannot read '" + path +
                             "': " + bytes.getError().message());
  return std::move(*bytes);
}

static DialectRegistry makeRegistry() {
  DialectRegistry registry;
  registerDialects(registry);
  return registry;
}

Program::Program(raw_ostream &diagnostics)
    : sources(std::make_shared<llvm::SourceMgr>()),
      context(makeRegistry(), MLIRContext::Threading::DISABLED),
      deferral(&context) {
  // The constructor leaves on the locks and per-thread copies of the tables of
  // types, attributes and locations.
  context.disableMultithreading();
  context.allowUnregisteredDialects();
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler(
      [this, &diagnostics](Diagnostic &diagnostic) {
        printDiagnostic(diagnostics, diagnostic, *sources);
      });
}

Program::~Program() = default;

//===----------------------------------------------------------------------===//
// Parsing
//===----------------------------------------------------------------------===//

/// Replaces text that has a byte-order mark by plain UTF-8.
static Error decode(std::unique_ptr<MemoryBuffer> &bytes) {
  StringRef text = bytes->getBuffer();
  ArrayRef<char> raw(text.data(), text.size());
  std::string converted;
  if (llvm::hasUTF16ByteOrderMark(raw)) {
    if (!llvm::convertUTF16ToUTF8String(raw, converted))
      return createStringError("'" + bytes->getBufferIdentifier() +
                               "' is damaged UTF-16 text");
    text = converted;
  } else if (!text.consume_front("\xef\xbb\xbf")) {
    return Error::success();
  }
  bytes = MemoryBuffer::getMemBufferCopy(text, bytes->getBufferIdentifier());
  return Error::success();
}

Error Program::parse(std::unique_ptr<MemoryBuffer> bytes, ValueNames names) {
  if (Error error = decode(bytes))
    return error;
  StringRef path = bytes->getBufferIdentifier();
  if (StringRef foreign = explainForeignFormat(bytes->getBuffer());
      !foreign.empty())
    return createStringError("'" + path + "' " + foreign);

  bool isText = !isBytecode(*bytes);
  if (auto upgraded =
          isText ? upgradeTosaText(bytes->getBuffer()) : std::nullopt) {
    bytes = MemoryBuffer::getMemBufferCopy(*upgraded, path);
    path = bytes->getBufferIdentifier();
  }
  sources->AddNewSourceBuffer(std::move(bytes), SMLoc());
  Block parsed;
  if (Error error = isText ? parseText(parsed, names) : parseBytecode(parsed))
    return error;
  if (parsed.empty())
    return createStringError("'" + path + "' is empty: it holds no program");
  module = mlir::detail::constructContainerOpForParserIfNecessary<ModuleOp>(
      &parsed, &context, FileLineColLoc::get(&context, path, 1, 1));
  if (!module)
    return llvm::make_error<Diagnosed>();
  // What follows looks into the module's body, if it has one.
  if (Operation *op = *module;
      op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock()) {
    op->emitOpError("needs one region of one block");
    module = nullptr;
    return llvm::make_error<Diagnosed>();
  }
  upgradeTosa(*module);
  if (isText)
    nameArguments();
  if (hasLocations)
    nameJaxArguments();
  return Error::success();
}

/// Tells a file that is no program, or only part of one, from a faulty program.
static StringRef explainSyntaxError(StringRef text, FileLineColLoc position) {
  size_t line = position.getLine() - 1;
  StringRef preamble = text.drop_back(skipBlanks(text).size());
  if (line == preamble.count('\n') && !text.contains("func.func") &&
      !text.contains("module {"))
    return "is not MLIR";
  if (line >= text.rtrim().count('\n') &&
      (text.count('{') > text.count('}') || text.count('(') > text.count(')')))
    return "is cut off";
  if (text.contains("!torch.vtensor"))
    return "is still in the torch dialect; export it with torch_mlir.fx."
           "export_and_import(program, output_type='stablehlo')";
  return {};
}

Error Program::parseText(Block &parsed, ValueNames names) {
  const MemoryBuffer &file = *sources->getMemoryBuffer(1);
  StringRef text = file.getBuffer();
  Survey survey = surveyText(text);
  if (survey.excess) {
    auto [line, column] = sources->getLineAndColumn(
        SMLoc::getFromPointer(survey.excess->position));
    return toError(emitError(
        FileLineColLoc::get(&context, file.getBufferIdentifier(), line, column),
        describeExcess(survey.excess->limit)));
  }
  hasLocations = survey.hasLocations;
  hasOutliers = survey.hasLocations || survey.hasOutliers;
  AsmParserState state;
  bool needsState = hasLocations || names == ValueNames::Keep;

  // The first error is held back until it is clear what kind of file this is.
  std::optional<Diagnostic> first;
  LogicalResult result = failure();
  {
    ScopedDiagnosticHandler hold(&context, [&](Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
        return failure();
      if (!first)
        first = std::move(diagnostic);
      return success();
    });
    result = parseSafely(file, &context, [&] {
      return parseAsmSourceFile(
          *sources, &parsed, ParserConfig(&context, /*verifyAfterParse=*/false),
          needsState ? &state : nullptr);
    });
  }
  if (succeeded(result)) {
    if (hasLocations)
      recordPositions(state);
    if (names == ValueNames::Keep)
      recordNames(state);
    return Error::success();
  }

  if (!first)
    return createStringError("'" + file.getBufferIdentifier() +
                             "' cannot be parsed");
  if (FileLineColLoc position = getPosition(first->getLocation()))
    if (StringRef cause = explainSyntaxError(text, position); !cause.empty())
      return createStringError("'" + file.getBufferIdentifier() + "' " + cause +
                               " (" + formatPosition(position) + ": " +
                               StringRef(first->str()).take_front(200) + ")");
  if (first->str() == "unexpected character")
    first->attachNote(UnknownLoc::get(&context))
        << "outside strings and comments, MLIR is plain ASCII, without "
           "accents, "
           "no-break spaces or colour codes";
  context.getDiagEngine().emit(std::move(*first));
  return llvm::make_error<Diagnosed>();
}

Error Program::parseBytecode(Block &parsed) {
  const MemoryBuffer &file = *sources->getMemoryBuffer(1);
  size_t size = file.getBufferSize();
  hasLocations = true;
  std::string reason;
  auto read = [&] {
    ScopedDiagnosticHandler hold(&context, [&](Diagnostic &diagnostic) {
      if (reason.empty())
        reason = diagnostic.str();
    });
    return readBytecodeFile(sources, &parsed,
                            ParserConfig(&context, /*verifyAfterParse=*/false));
  };
  // MLIR's reader trusts the counts and references in the file, and nothing
  // short of a second reader could check them first.
  if (runsAwayInTrial(size, [&] { (void)read(); }))
    reason = "MLIR's reader does not survive it";
  else if (succeeded(read()))
    return toError(checkBytecode(parsed, size));
  return createStringError(
      "'" + file.getBufferIdentifier() +
      "' is bytecode that is damaged, or was not written by MLIR 22 (" +
      StringRef(reason).take_front(200) + "); give the program as text");
}

Error Program::verifyStructure(StaleTypes staleTypes) {
  return toError(verifySafely(*module, [&] {
    return shapewright::verifyStructure(*module, staleTypes);
  }));
}

/// Gives each op the location that it had in the file. Its position there would
/// not be printed, but would get an alias all the same.
static void forgetPositions(ModuleOp module) {
  auto unwrap = [](Location location) {
    auto carrier = dyn_cast<OpaqueLoc>(location);
    return carrier ? carrier.getFallbackLocation() : location;
  };
  module.walk([&](Operation *op) {
    op->setLoc(unwrap(op->getLoc()));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          argument.setLoc(unwrap(argument.getLoc()));
  });
}

void Program::print(raw_ostream &os, Form form) const {
  if (hasLocations)
    forgetPositions(*module);
  OpPrintingFlags flags;
  flags.printGenericOpForm(form == Form::Generic);
  flags.assumeVerified().enableDebugInfo(hasLocations);
  // A local scope saves a pass over the whole module in search of aliases.
  if (!hasOutliers)
    flags.useLocalScope();
  module.get().print(os, flags);
  if (!hasOutliers)
    os << '\n';
}
