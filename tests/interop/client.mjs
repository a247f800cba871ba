// The official TypeScript client. Reads a job on stdin, and prints the tools and the call's result.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(`${process.cwd()}/`);
const sdk = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

const { command, env, url, mode, call } = JSON.parse(readFileSync(0, "utf8"));
const Remote = url?.endsWith("/sse") ? sdk.SSEClientTransport : sdk.StreamableHTTPClientTransport;
const client = new sdk.Client({ name: "tests", version: "1" }, { versionNegotiation: { mode } });
await client.connect(
  url
    ? new Remote(new URL(url))
    : new StdioClientTransport({ command: command[0], args: command.slice(1), env, stderr: "ignore" }),
);
const { tools } = await client.listTools();
const revision = client.getNegotiatedProtocolVersion();
console.log(JSON.stringify({ tools, revision, result: await client.callTool(call) }));
await client.close();
