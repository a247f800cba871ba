// Runs one tool call: checks the arguments, finds who answers, and checks the answer.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <type_traits>

#include "catalogue.hpp"
#include "content.hpp"
#include "context.hpp"
#include "json.hpp"
#include "validator.hpp"

namespace mcp {

/// Returns the output, or content blocks when the tool declares none.
using Handler = std::function<Json(const Json& arguments, Context& context)>;
using CallOperation =
    std::function<Content(const std::string& tool, const Json& arguments, const Cancellation&)>;

template <typename Output, typename Input>
Handler bind_handler(Output (*function)(const Input&, Context&)) {
  return [function](const Json& arguments, Context& context) -> Json {
    if constexpr (std::is_same_v<Output, Content>) {
      return function(arguments.get<Input>(), context).to_json();
    } else {
      return function(arguments.get<Input>(), context);
    }
  };
}

struct Toolbox {
  const Catalogue& catalogue;
  State& state;
  std::map<std::string, Handler> handlers = {};
  // Given only when the spec needs them, so that other servers link neither libcurl nor PCRE2.
  CallOperation call_operation = nullptr;
  MatchPattern match_pattern = nullptr;

  /// The result, in which every failure is `isError`. `name` is in the catalogue.
  Json call(const std::string& name, const Json& arguments, const Cancellation& cancellation) const;
};

}  // namespace mcp
