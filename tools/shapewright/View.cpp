//===- View.cpp - The view command ----------------------------------------===//

#include "shapewright/report/View.h"

#include "Session.h"
#include "shapewright/io/Output.h"

using namespace shapewright;
using llvm::Error;

Error cli::view(const Options &options) {
  llvm::Expected<ViewFormat> format = getViewFormat(options.output);
  if (!format)
    return format.takeError();

  Session session(options);
  MessageLog log(session.getProgram().getContext());
  const ShapeAnalysis *analysis = nullptr;
  Error verdict = session.parse(ValueNames::Keep);
  if (!verdict)
    verdict = session.bind();
  if (!verdict) {
    analysis = &session.getAnalysis();
    verdict = session.analyse();
  }
  // An invalid program is drawn too.
  if (verdict && !verdict.isA<Diagnosed>())
    return verdict;

  std::string picture;
  llvm::raw_string_ostream stream(picture);
  Error writing = printView(
      stream, {options.file, session.getProgram(), analysis, log.getMessages()},
      *format);
  if (!writing)
    writing = writeFile(options.output,
                        [&](llvm::raw_ostream &os) { os << picture; });
  return joinErrors(std::move(verdict), std::move(writing));
}
