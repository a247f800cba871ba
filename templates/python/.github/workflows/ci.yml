name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -e '.[dev]'
      - run: ruff check .
      - run: mypy
      - run: pytest

  # Fails when the spec has changed and the project has not. To turn it on, set the repository
  # variable MCP_SCAFFOLD to what pip should install, such as a git URL with a tag.
  up-to-date:
    if: vars.MCP_SCAFFOLD != ''
    runs-on: ubuntu-latest
    env:
      MCP_SCAFFOLD: ${{ vars.MCP_SCAFFOLD }}
    steps:
      - uses: actions/checkout@v4
      - run: pipx run --spec "$MCP_SCAFFOLD" mcp-scaffold regenerate --check
