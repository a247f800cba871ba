name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update
      - run: sudo apt-get install -y nlohmann-json3-dev libcurl4-openssl-dev libpcre2-dev libboost-dev
      - run: cmake -S . -B build -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
      - run: cmake --build build --parallel 4
      - run: ctest --test-dir build --output-on-failure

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
