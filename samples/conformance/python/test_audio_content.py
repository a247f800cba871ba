from mcp.types import AudioContent

from conformance_mcp.generated import Content, Context
from conformance_mcp.generated.models import TestAudioContentInput


async def test_audio_content(args: TestAudioContentInput, ctx: Context) -> Content:
    return AudioContent(data=ctx.state.wav, mime_type="audio/wav")
