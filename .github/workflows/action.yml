# Runs this repository's own action on the demo pack.
name: Action
on:
  push:
    paths: [action.yml, .ci/action, .github/workflows/action.yml]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  demo:
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          path: data/demo
          deny-warnings: true
          sarif: findings.sarif
      - run: test -s findings.sarif
        shell: bash
