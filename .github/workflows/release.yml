# Builds the workbench, and for each system the program, the C library and the Python wheel.
# It attaches them to the release of a tag, and puts the workbench on GitHub Pages.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # A modder's Windows may lack the C runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add "$TARGET"
      - run: .ci/bundle "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/bundles/rulepack-${{ matrix.target }}.*
          if-no-files-found: error
  # Each wheel uses Python's stable ABI, so it serves every version from 3.11 on.
  wheel:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc, test: true }
          - { os: macos-latest, target: aarch64-apple-darwin, test: true }
          # The runner's Python is for another processor.
          - { os: macos-latest, target: x86_64-apple-darwin, test: false }
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, test: true }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable
      - run: python .ci/notices.py "$TARGET" --wheel > crates/python/python/rulepack/THIRD-PARTY-NOTICES.txt
      # On Linux this builds in a container, so that the wheel also runs on older systems.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --strip --manifest-path crates/python/Cargo.toml --out wheels
      - if: matrix.test
        run: python -m pip install pytest wheels/*.whl && python -m pytest crates/python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: wheels/rulepack-*-abi3-*.whl
          if-no-files-found: error
  workbench:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: rulepack-workbench
          path: web/dist/rulepack.html
          if-no-files-found: error
      - run: cp web/dist/rulepack.html web/dist/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist
  pages:
    if: startsWith(github.ref, 'refs/tags/')
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, wheel, workbench]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum rulepack* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" rulepack* SHA256SUMS --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
