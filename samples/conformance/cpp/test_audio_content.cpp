#include "generated/tools/test_audio_content.hpp"

namespace conformance_mcp {

mcp::Content test_audio_content(const TestAudioContentInput&, mcp::Context& ctx) {
  return mcp::Content::audio(ctx.state.wav, "audio/wav");
}

}  // namespace conformance_mcp
