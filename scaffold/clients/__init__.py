"""The programs that call MCP servers: their config files, and their limits."""
