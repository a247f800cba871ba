#include "generated/tools/interview.hpp"

namespace desk_mcp {

mcp::Content interview(const InterviewInput& args, mcp::Context& ctx) {
  const auto form =
      mcp::Json::parse(R"({"properties":{"age":{"type":"integer"}},"required":["age"]})");
  const auto age = mcp::Question::user("age", "Age?", form);
  const auto joke = mcp::Question::model("joke", "A joke?", 10);
  switch (args.how) {
    case InterviewInputHow::kOne: {
      const mcp::Answer answer = ctx.ask(age);
      return answer.accepted() ? answer.values()["age"].dump() : "declined";
    }
    case InterviewInputHow::kTwo: {
      const std::string years = ctx.ask(age).values()["age"].dump();
      return years + ' ' + ctx.ask(joke).text();
    }
    case InterviewInputHow::kThree: {
      const auto all = ctx.ask_all({age, joke, mcp::Question::roots("folders")});
      return all[0].values()["age"].dump() + ' ' + all[1].text() + ' ' + all[2].roots().at(0);
    }
    case InterviewInputHow::kCareful:
      try {
        ctx.ask(age);
      } catch (const mcp::CannotAskError&) {
        return "cannot ask";
      }
      break;
    case InterviewInputHow::kLate:
      ctx.call("purge");
      ctx.ask(age);
      break;
    case InterviewInputHow::kSwallowed:
      try {
        ctx.ask(age);
      } catch (...) {  // NOLINT(bugprone-empty-catch)
      }
      ctx.call("purge");
      break;
    case InterviewInputHow::kReport:
      ctx.progress(1, 2, "half");
      ctx.log(mcp::Level::kDebug, "quiet");
      ctx.log(mcp::Level::kError, "loud");
      break;
    case InterviewInputHow::kTouch:
      mcp::resource_changed("desk://other");
      mcp::resource_changed("desk://hours");
      break;
    case InterviewInputHow::kForbidden:
      ctx.call("shut_down");
  }
  return "done";
}

}  // namespace desk_mcp
