//===- Diagnostics.cpp - Pointing at the user's file ----------------------===//

#include "shapewright/io/Diagnostics.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace shapewright;

/// A line with inline weights can be megabytes long, and so can a message that
/// quotes an attribute.
static constexpr size_t kMaxLineShown = 140, kMaxMessageShown = 2000;

Location shapewright::withPosition(Location written, FileLineColLoc position) {
  return OpaqueLoc::get(
      reinterpret_cast<uintptr_t>(position.getAsOpaquePointer()),
      TypeID::get<FileLineColRange>(), written);
}

FileLineColLoc shapewright::getPosition(Location location) {
  if (auto plain = dyn_cast<FileLineColLoc>(location))
    return plain;
  auto carrier = location->findInstanceOf<OpaqueLoc>();
  if (!carrier ||
      carrier.getUnderlyingTypeID() != TypeID::get<FileLineColRange>())
    return location->findInstanceOf<FileLineColLoc>();
  return cast<FileLineColLoc>(Attribute::getFromOpaquePointer(
      // NOLINTNEXTLINE(performance-no-int-to-ptr): OpaqueLoc stores an integer.
      reinterpret_cast<const void *>(carrier.getUnderlyingLocation())));
}

std::string shapewright::formatPosition(Location location) {
  FileLineColLoc position = getPosition(location);
  if (!position)
    return {};
  return (position.getFilename().getValue() + ":" + Twine(position.getLine()) +
          ":" + Twine(position.getColumn()))
      .str();
}

static void printSourceLine(raw_ostream &os, FileLineColLoc position,
                            llvm::SourceMgr &sources) {
  const llvm::MemoryBuffer *file = sources.getMemoryBuffer(1);
  if (position.getFilename() != file->getBufferIdentifier() ||
      position.getLine() == 0 || position.getColumn() == 0)
    return;
  const char *start =
      sources.FindLocForLineAndColumn(1, position.getLine(), 1).getPointer();
  if (!start)
    return;
  StringRef line =
      StringRef(start, file->getBufferEnd() - start).take_until([](char c) {
        return c == '\n' || c == '\r';
      });
  size_t column = position.getColumn() - 1;
  size_t skipped = column < kMaxLineShown ? 0 : column - (kMaxLineShown / 4);
  StringRef shown = line.substr(skipped, kMaxLineShown);

  os << "  ";
  for (char character : shown)
    os << (static_cast<unsigned char>(character) < ' ' ? ' ' : character);
  os << (shown.end() < line.end() ? " ...\n" : "\n");
  os.indent(2 + column - skipped);
  llvm::WithColor(os, raw_ostream::GREEN, /*Bold=*/true) << "^";
  os << "\n";
}

static void printOne(raw_ostream &os, Location location,
                     DiagnosticSeverity severity, StringRef message,
                     llvm::SourceMgr &sources) {
  FileLineColLoc position = getPosition(location);
  std::string place =
      position ? formatPosition(location)
               : sources.getMemoryBuffer(1)->getBufferIdentifier().str();
  if (severity == DiagnosticSeverity::Error)
    llvm::WithColor::error(os, place);
  else if (severity == DiagnosticSeverity::Warning)
    llvm::WithColor::warning(os, place);
  else if (severity == DiagnosticSeverity::Remark)
    llvm::WithColor::remark(os, place);
  else
    llvm::WithColor::note(os, place);
  os << message.take_front(kMaxMessageShown)
     << (message.size() > kMaxMessageShown ? " ...\n" : "\n");
  if (position)
    printSourceLine(os, position, sources);
}

void shapewright::printDiagnostic(raw_ostream &os, const Diagnostic &diagnostic,
                                  llvm::SourceMgr &sources) {
  Location location = diagnostic.getLocation();
  printOne(os, location, diagnostic.getSeverity(), diagnostic.str(), sources);
  if (auto origin = location->findInstanceOf<FileLineColLoc>();
      origin && origin != getPosition(location))
    printOne(os, origin, DiagnosticSeverity::Note,
             "the op was exported from here", sources);
  for (const Diagnostic &note : diagnostic.getNotes())
    printOne(os, note.getLocation(), DiagnosticSeverity::Note, note.str(),
             sources);
}
