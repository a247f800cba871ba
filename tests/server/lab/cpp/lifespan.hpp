#pragma once

#include <atomic>
#include <iostream>

namespace lab_mcp {

struct State {
  State() { std::cout << "opened\n"; }
  ~State() { std::cout << "closed\n"; }

  std::atomic<int> count = 0;
};

}  // namespace lab_mcp
