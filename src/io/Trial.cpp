//===- Trial.cpp - Trying what may crash in another process ---------------===//

#include "io/Trial.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::sys::RetryAfterSignal;

namespace {
enum class Verdict : std::uint8_t { Harmless, RanAway, Stuck };
} // namespace

static void lowerLimit(int resource, rlim_t most) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, most);
  ::setrlimit(resource, &limit);
}

/// The copy's whole life. It writes a byte to `report` if `work` returns.
[[noreturn]] static void beChild(size_t inputSize, int report,
                                 llvm::function_ref<void()> work) noexcept {
  // The host's handlers would tell the user of a crash, or remove its files.
  for (int number = 1; number < NSIG; ++number)
    std::signal(number, SIG_DFL);
  std::set_new_handler(nullptr);
  llvm::remove_bad_alloc_error_handler();
  for (int stream : {STDOUT_FILENO, STDERR_FILENO})
    if (stream != report)
      ::close(stream);
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_CPU, 2 + (inputSize >> 18));
  if (size_t pages = 0; std::ifstream("/proc/self/statm") >> pages)
    lowerLimit(RLIMIT_AS, (pages * llvm::sys::Process::getPageSizeEstimate()) +
                              (256 << 20) + (256 * inputSize));
  work();
  ::_exit(::write(report, "", 1) == 1 ? 0 : 1);
}

/// The child is stuck if it uses no time for `patience` milliseconds.
static Verdict await(pid_t child, int report, int patience) {
  pollfd watched{report, POLLIN};
  timespec before{}, used{};
  clockid_t clock = 0;
  while (RetryAfterSignal(-1, ::poll, &watched, 1, patience) == 0) {
    if (::clock_getcpuclockid(child, &clock) != 0 ||
        ::clock_gettime(clock, &used) != 0)
      break;
    if (used.tv_sec == before.tv_sec && used.tv_nsec == before.tv_nsec)
      return Verdict::Stuck;
    before = used;
  }
  char byte = 0;
  return RetryAfterSignal(-1, ::read, report, &byte, 1) == 1 ? Verdict::Harmless
                                                             : Verdict::RanAway;
}

static Verdict tryOnce(size_t inputSize, int patience,
                       llvm::function_ref<void()> work) {
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0)
    return Verdict::Harmless;
  llvm::scope_exit closePipe([&] { ::close(ends[0]); });
  pid_t child = ::fork();
  if (child == 0)
    beChild(inputSize, ends[1], work);
  ::close(ends[1]);
  if (child < 0)
    return Verdict::Harmless;
  Verdict verdict = await(child, ends[0], patience);
  if (verdict == Verdict::Stuck)
    ::kill(child, SIGKILL);
  RetryAfterSignal(-1, ::waitpid, child, nullptr, 0);
  return verdict;
}

bool shapewright::runsAwayInTrial(size_t inputSize,
                                  llvm::function_ref<void()> work) {
  // A copy has only this thread, so it waits for good on any lock that another
  // thread happened to hold. That says nothing about `work`.
  for (int patience : {500, 1000, 4000, 16000})
    if (Verdict verdict = tryOnce(inputSize, patience, work);
        verdict != Verdict::Stuck)
      return verdict == Verdict::RanAway;
  return false;
}
