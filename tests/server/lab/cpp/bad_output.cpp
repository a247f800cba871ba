#include "generated/tools/bad_output.hpp"

namespace lab_mcp {

BadOutputOutput bad_output(const BadOutputInput&, mcp::Context&) { return {.percent = 101}; }

}  // namespace lab_mcp
