#pragma once

#include <atomic>
#include <iostream>

namespace lab_mcp {

struct State {
  State() { std::cerr << "opened\n"; }
  ~State() { std::cerr << "closed\n"; }

  std::atomic<int> count = 0;
};

}  // namespace lab_mcp
