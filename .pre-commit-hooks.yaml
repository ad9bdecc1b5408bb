# The linter runs on all cores and loads the dialects once, so each hook is one call.
- id: mlir-analyzer
  name: mlir-analyzer
  description: Lint MLIR files, with a binary that pre-commit builds from this repository
  entry: mlir-analyzer lint --force-exclude
  language: python
  files: \.(mlir|ttir|ttgir|ttsharedir|fir|cir|qke)$
  require_serial: true

- id: mlir-analyzer-system
  name: mlir-analyzer
  description: Lint MLIR files, with the binary on PATH
  entry: mlir-analyzer lint --force-exclude
  language: system
  files: \.(mlir|ttir|ttgir|ttsharedir|fir|cir|qke)$
  require_serial: true
