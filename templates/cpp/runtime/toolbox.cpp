#include "toolbox.hpp"

#include "log.hpp"

namespace mcp {
namespace {

Json structured(const std::string& name, const Json& schema, Json output, MatchPattern match) {
  // Through text, so that what is checked is what is sent: NaN, for one, becomes null.
  std::string text = compact(output);
  output = Json::parse(text);
  if (const Problems problems = validate(schema, output, match); !problems.empty()) {
    std::string message =
        name + " returned an output that breaks its schema:\n" + describe(problems);
    log_line("ERROR", message);
    return failure(std::move(message));
  }
  // Some clients show the model only the text, and others only the structure.
  Json result = success(Content(std::move(text)).to_json());
  result["structuredContent"] = std::move(output);
  return result;
}

}  // namespace

Json Toolbox::call(const std::string& name, const Json& arguments,
                   const Cancellation& cancellation) const {
  try {
    const Json& tool = catalogue.get(Part::kTool, name);
    const Problems problems = validate(member(tool, "inputSchema"), arguments, match_pattern);
    if (!problems.empty()) {
      return failure("Invalid arguments for " + name + ":\n" + describe(problems));
    }
    const auto handler = handlers.find(name);
    if (handler == handlers.end()) {
      return success(call_operation(name, arguments, cancellation).to_json());
    }
    Context context{state, cancellation};
    Json returned = handler->second(arguments, context);
    const Json& schema = member(tool, "outputSchema");
    return schema.is_null() ? success(std::move(returned))
                            : structured(name, schema, std::move(returned), match_pattern);
  } catch (const ToolError& error) {
    return failure(error.what());
  } catch (const std::exception& error) {
    log_line("ERROR", name + " failed: " + error.what());
  } catch (...) {
    log_line("ERROR", name + " failed: it threw something that is no std::exception");
  }
  return failure(name + " failed unexpectedly. The server's log has the details.");
}

}  // namespace mcp
