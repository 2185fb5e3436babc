name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    name: ${{ matrix.part }}
    strategy:
      fail-fast: false
      matrix:
        part: [lint, tests, release, windows, web]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      # Keeps the built dependencies, and the tools that the part installs under `target`.
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.part }}
          cache-directories: target/ci-tools/bin
      - run: .ci/run ${{ matrix.part }}
