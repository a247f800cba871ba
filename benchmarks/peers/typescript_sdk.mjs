// The official TypeScript SDK: on stdio, or on the port that is given.
import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod4";

const server = new McpServer({ name: "peer", version: "1" });
const say = (text) => ({ content: [{ type: "text", text }] });
server.registerTool("echo_upper", { inputSchema: z.object({ text: z.string() }) }, ({ text }) =>
  say(text.toUpperCase()),
);
server.registerTool("get_item", { inputSchema: z.object({ text: z.string() }) }, async ({ text }) =>
  say(await (await fetch(`${process.env.API_BASE_URL}/items/${encodeURIComponent(text)}`)).text()),
);

if (process.argv[2]) {
  const { createServer } = await import("node:http");
  const { NodeStreamableHTTPServerTransport } = await import("@modelcontextprotocol/node");
  const transport = new NodeStreamableHTTPServerTransport({
    sessionIdGenerator: () => crypto.randomUUID(),
    enableJsonResponse: true,
  });
  await server.connect(transport);
  createServer((request, reply) => transport.handleRequest(request, reply)).listen(
    Number(process.argv[2]),
    "127.0.0.1",
  );
} else {
  const { StdioServerTransport } = await import("@modelcontextprotocol/server/stdio");
  await server.connect(new StdioServerTransport());
}
