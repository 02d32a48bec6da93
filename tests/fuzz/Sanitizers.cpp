//===- Sanitizers.cpp - Options of every sanitized program ----------------===//
//
// A report aborts, since the usual exit status of 1 would pass for an invalid
// program. LLVM's allocators poison memory in inline code, but the packaged
// MLIR hands it out again without saying so, hence no poisoning by hand.
//
//===----------------------------------------------------------------------===//

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char *__asan_default_options() {
  return "abort_on_error=1:handle_abort=1:allow_user_poisoning=0";
}

extern "C" const char *__ubsan_default_options() {
  return "abort_on_error=1:print_stacktrace=1";
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
