#include "child.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <mutex>
#include <system_error>
#include <thread>

#include "errors.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace mcp::client {
namespace {

constexpr std::chrono::seconds kTimeToExit{2};
constexpr std::array<std::string_view, 8> kHarmlessVariables{"HOME", "LANG", "LOGNAME", "PATH",
                                                             "SHELL", "TERM", "TMPDIR", "USER"};

/// A child that started between `pipe` and `fcntl` would keep the pipe open.
std::mutex& starting() {
  static std::mutex mutex;
  return mutex;
}

TransportError system_failure(const std::string& what, int code) {
  return TransportError(what + ": " + std::generic_category().message(code));
}

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (!command.variables.contains(name) &&
        (command.inherits_environment || std::ranges::count(kHarmlessVariables, name) > 0)) {
      entries.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : command.variables) {
    entries.push_back(std::string(name).append("=").append(value));
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// In a process group of its own, so that its children can be stopped with it.
int spawn(const Command& command, const std::array<int, 3>& streams) {
  std::vector<std::string> words = command.words;
  std::vector<std::string> environment = environment_of(command);
  const std::vector<char*> argv = pointers_to(words);
  const std::vector<char*> envp = pointers_to(environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; const int stream : streams) {
    posix_spawn_file_actions_adddup2(&actions, stream, target++);
  }
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  pid_t process = 0;
  std::unique_lock lock(starting());
  const int code = posix_spawnp(&process, argv[0], &actions, &attributes, argv.data(), envp.data());
  lock.unlock();
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  const std::string where = command.folder.empty() ? "" : " in " + command.folder;
  return code == 0 ? process : throw system_failure("cannot start " + words[0] + where, code);
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) {
    ::close(number_);
  }
}

Pipe::Pipe() {
  const std::scoped_lock lock(starting());
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw system_failure("cannot make a pipe", errno);
  }
  const std::array<Descriptor, 2> inheritable{Descriptor(ends[0]), Descriptor(ends[1])};
  // Above the standard streams, also in a program that has closed its own.
  reading = Descriptor(fcntl(ends[0], F_DUPFD_CLOEXEC, 3));
  writing = Descriptor(fcntl(ends[1], F_DUPFD_CLOEXEC, 3));
  if (!reading.is_open() || !writing.is_open()) {
    throw system_failure("cannot make a pipe", errno);
  }
#ifdef F_SETNOSIGPIPE
  fcntl(writing.number(), F_SETNOSIGPIPE, 1);
#endif
}

void stop_blocking(const Descriptor& descriptor) { fcntl(descriptor.number(), F_SETFL, O_NONBLOCK); }

Child::Child(const Command& command) {
  if (command.words.empty()) {
    throw TransportError("the command is empty");
  }
  auto [in, out, err] = std::array<Pipe, 3>();
  process_ = spawn(command, {in.reading.number(), out.writing.number(), err.writing.number()});
  stop_blocking(input = std::move(in.writing));
  stop_blocking(output = std::move(out.reading));
  stop_blocking(errors = std::move(err.reading));
}

const std::optional<std::string>& Child::wait_for_exit(std::chrono::milliseconds limit,
                                                       const Meanwhile& meanwhile) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!exit_) {
    // Until it is reaped, no other process can get its group's number.
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(process_), &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
      exit_ = "exited";  // and the program reaps its children by itself
    } else if (info.si_pid != 0) {
      kill(-process_, SIGKILL);
      waitpid(process_, nullptr, 0);
      exit_ = (info.si_code == CLD_EXITED ? "exited with status " : "was killed by signal ") +
              std::to_string(info.si_status);
    } else if (std::chrono::steady_clock::now() < deadline) {
      if (meanwhile) {
        meanwhile();
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    } else {
      break;
    }
  }
  return exit_;
}

void Child::stop(const Meanwhile& meanwhile) {
  input.close();
  for (const int signal : {SIGTERM, SIGKILL}) {
    if (!wait_for_exit(kTimeToExit, meanwhile)) {
      kill(-process_, signal);
    }
  }
  wait_for_exit(kTimeToExit);
}

}  // namespace mcp::client
