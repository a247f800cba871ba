// A child process on three pipes. POSIX only.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "settings.hpp"

namespace mcp::client {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  /// Negative once closed, which `poll` skips.
  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close() { *this = Descriptor(); }

 private:
  int number_;
};

struct Pipe {
  /// No child inherits its ends.
  Pipe();

  Descriptor reading;
  Descriptor writing;
};

void stop_blocking(const Descriptor& descriptor);

class Child {
 public:
  /// Reads its pipes, so that it is not held up by them.
  using Meanwhile = std::function<void()>;

  explicit Child(const Command& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { stop(); }

  /// Once it has exited, says how, having reaped it and killed what it left running.
  const std::optional<std::string>& wait_for_exit(std::chrono::milliseconds limit, const Meanwhile& meanwhile = {});
  /// Closes its input, and goes on to SIGTERM and SIGKILL if that does not end it.
  void stop(const Meanwhile& meanwhile = {});

  // None of them blocks.
  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  int process_ = 0;
  std::optional<std::string> exit_;
};

}  // namespace mcp::client
