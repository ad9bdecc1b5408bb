# shellcheck shell=bash
# Sourced by each check. It moves to the repository's root and gives the check a scratch folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
tools=${MLIR_ANALYZER_TOOLS:-$root/target/tools}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "error: $*" >&2
  exit 1
}

# Puts the binary that MLIR_ANALYZER names on PATH.
use_binary() {
  [[ -x ${MLIR_ANALYZER:-} ]] || fail "set MLIR_ANALYZER to the binary to test"
  MLIR_ANALYZER=$(realpath "$MLIR_ANALYZER")
  mkdir "$scratch/bin"
  ln -s "$MLIR_ANALYZER" "$scratch/bin/mlir-analyzer"
  PATH=$scratch/bin:$PATH
}

# Installs conda-forge packages, once for each list of them, and puts them on PATH.
use_conda() {
  local prefix
  prefix=$tools/conda-$(cksum <<<"$*" | cut -d' ' -f1)
  if [[ ! -e $prefix/.complete ]]; then
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}
