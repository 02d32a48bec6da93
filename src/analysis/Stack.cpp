//===- Stack.cpp - Room for deep recursion --------------------------------===//

#include "analysis/Stack.h"

#include "llvm/Support/ProgramStack.h"

#include <future>
#include <pthread.h>

/// A thread with the usual 8 MB has that much left, and so stays where it is.
static constexpr unsigned kAmpleBytes = 7 << 20;
static constexpr unsigned kNewStackBytes = 32 << 20;

/// The address that this thread's stack can grow down to.
static uintptr_t findStackEnd() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0)
    return llvm::getStackPointer();
  void *end = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &end, &size);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<uintptr_t>(end);
}

void shapewright::withAmpleStack(llvm::function_ref<void()> step) {
  static thread_local const uintptr_t end = findStackEnd();
  if (llvm::getStackPointer() >= end + kAmpleBytes)
    return step();
  // The task carries an exception back to this thread.
  std::packaged_task<void()> task(step);
  llvm::runOnNewStack(kNewStackBytes, task);
  task.get_future().get();
}
