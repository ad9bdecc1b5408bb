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
  build:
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

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --strip --out dist
          manylinux: "2_28"
          rust-toolchain: "1.95"

      # One build serves all three, and on Linux it is the one that runs on old distributions too.
      - name: Take the binary from the wheel
        run: |
          mkdir artifacts
          cp dist/*.whl artifacts
          python -m zipfile --extract dist/*.whl wheel
          cp wheel/*.data/scripts/"$BINARY" .
          chmod +x "$BINARY"
          "./$BINARY" lint examples
          tar -czf "artifacts/mlir-analyzer-$PLATFORM.tar.gz" "$BINARY" LICENSE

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
