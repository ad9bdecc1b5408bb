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

# Puts a fresh Python environment on PATH.
use_venv() {
  use_conda python=3.12 pip
  python -m venv "$scratch/venv"
  PATH=$scratch/venv/bin:$PATH
}

# use_debian FILE PACKAGE...: installs the packages unless the file is there.
use_debian() {
  if [[ ! -e $1 ]]; then
    as_root apt-get update -qq
    as_root apt-get install -qq --no-install-recommends "${@:2}" >/dev/null
  fi
}

use_llvm() {
  use_debian /usr/bin/llvm-tblgen-22 llvm-22
  use_debian /usr/bin/mlir-opt-22 mlir-22-tools
  use_debian /usr/lib/llvm-22/include/mlir/IR/OpBase.td libmlir-22-dev
}

# Runs a command as on a machine with none of MLIR's headers.
without_headers() {
  local namespaces=(--mount)
  if ((EUID != 0)); then namespaces+=(--map-root-user); fi
  # shellcheck disable=SC2016
  unshare "${namespaces[@]}" bash -ec '
    for folder in /usr/lib/llvm-*/include/mlir /usr/include/mlir /usr/local/include/mlir; do
      if [[ -d $folder ]]; then mount -t tmpfs none "$folder"; fi
    done
    exec env -u MLIR_DIR -u CONDA_PREFIX "$@"' - "$@"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Commits the tracked files, as they are now, to a new repository.
snapshot_into() {
  mkdir "$1"
  git -C "$root" ls-files -z | tar -C "$root" --null --files-from - --ignore-failed-read -c | tar -C "$1" -x
  git -C "$1" init --quiet
  git -C "$1" add --force .
  git -C "$1" -c user.name=ci -c user.email= commit --quiet --message snapshot
}

# expect STATUS TEXT COMMAND...: the command ends with this status, and prints this text.
expect() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] || fail "${*:3}: expected status $1 and '$2', got $status and: $output"
}

# Prints the block of this language in the manual's page on editors.
from_manual() {
  awk -v start="\`\`\`$1" '/^```/ { inside = ($0 == start); next } inside' "$root/docs/editors.md"
}

# test_in_neovim VERSION SCRIPT: runs a script of editors/nvim/tests in a copy of the fixture, with only our plugin.
test_in_neovim() {
  use_conda "nvim=$1"
  local home=$scratch/nvim-$1
  # As a plugin manager installs it: the repository's root is the plugin.
  local installed=$home/data/nvim/site/pack/plugins/start/mlir-analyzer
  mkdir -p "$installed/editors"
  cp -r "$root/plugin" "$installed"
  cp -r "$root/editors/nvim" "$installed/editors"
  cp -r "$root/editors/fixture" "$home/work space"
  echo "Neovim $1"
  (
    cd "$home/work space"
    export XDG_CONFIG_HOME=$home/config XDG_DATA_HOME=$home/data XDG_STATE_HOME=$home/state XDG_CACHE_HOME=$home/cache
    TESTS=$root/editors/nvim/tests/$2 timeout 300 nvim --headless -n -i NONE \
      -c 'autocmd VimEnter * lua vim.schedule(function() dofile(vim.env.TESTS) end)' </dev/null
  )
}
