# Builds the binary, the wheel and the .vsix for each platform, as artifacts of the run. It publishes nothing.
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
  # MLIR's .td files, which each package carries. They are the same on all platforms.
  headers:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: .ci/headers headers
      - uses: actions/upload-artifact@v4
        with:
          name: headers
          path: headers
          if-no-files-found: error

  build:
    needs: headers
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      PLATFORM: ${{ matrix.platform }}
      BINARY: mlir-analyzer${{ startsWith(matrix.platform, 'win32') && '.exe' || '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      # What is in this folder goes into the wheel.
      - uses: actions/download-artifact@v5
        with:
          name: headers
          path: mlir-analyzer-bin.data/data

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --strip --out dist
          manylinux: "2_28"
          rust-toolchain: "1.95"

      # One build serves all three, and on Linux it is the one that runs on old distributions too.
      - name: Take the binary and the headers from the wheel
        run: |
          mkdir artifacts
          cp dist/*.whl artifacts
          python -m zipfile --extract dist/*.whl wheel
          cp wheel/*.data/scripts/"$BINARY" .
          cp -r wheel/*.data/data/share .
          chmod +x "$BINARY"
          "./$BINARY" lint examples
          "./$BINARY" dialects --only tosa | grep TosaOps.td
          tar -czf "artifacts/mlir-analyzer-$PLATFORM.tar.gz" "$BINARY" LICENSE share

      - name: Package the extension
        working-directory: editors/vscode
        run: |
          npm ci --ignore-scripts
          npm run package -- "../../$BINARY" "$PLATFORM"
          mv ./*.vsix ../../artifacts

      - uses: actions/upload-artifact@v4
        with:
          name: mlir-analyzer-${{ matrix.platform }}
          path: artifacts
          if-no-files-found: error
