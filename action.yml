name: mlir-analyzer
description: Lint MLIR files, and show each finding on its line of the pull request
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files and folders, one a line
    default: .
  args:
    description: More options for `mlir-analyzer lint`, separated by spaces
    default: ""
  sarif:
    description: A file to write the findings to as well, for code scanning
    default: ""

runs:
  using: composite
  steps:
    - name: Look for the binary
      id: find
      shell: bash
      run: |
        if ! command -v mlir-analyzer; then
          cd "$GITHUB_ACTION_PATH"
          sources=$(find Cargo.* analysis docs ir server -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
          echo "key=mlir-analyzer-$RUNNER_OS-${ImageOS:-}-$RUNNER_ARCH-$sources" >>"$GITHUB_OUTPUT"
          echo "$RUNNER_TEMP/mlir-analyzer/bin" >>"$GITHUB_PATH"
        fi

    - name: Restore an earlier build
      id: restore
      if: steps.find.outputs.key
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/mlir-analyzer
        key: ${{ steps.find.outputs.key }}

    - name: Build
      id: build
      if: steps.find.outputs.key && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      # Outside the user's checkout, whose rust-toolchain.toml is not meant for this.
      working-directory: ${{ github.action_path }}
      run: cargo install --locked --path server --root "$RUNNER_TEMP/mlir-analyzer"

    # Now, because a job that fails saves no cache at its end.
    - name: Keep the build
      if: steps.build.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/mlir-analyzer
        key: ${{ steps.find.outputs.key }}

    - name: Lint
      id: lint
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.sarif }}
      run: |
        read -r -d '' -a arguments <<<"$ARGS" || true
        arguments+=(--)
        while IFS= read -r path; do
          if [[ -n $path ]]; then arguments+=("$path"); fi
        done <<<"$PATHS"
        if [[ -n $SARIF ]]; then
          mlir-analyzer lint --format sarif "${arguments[@]}" >"$SARIF" || [[ $? == 1 ]]
        fi
        mlir-analyzer lint --format github "${arguments[@]}"
