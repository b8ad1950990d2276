#!/usr/bin/env bash
# packages.sh PYTHON [OTHER_PYTHON [OTHER_COMPILER]]
#
# Installs the wheel, the source distribution and the committed tree, each in a clean environment
# outside the checkout, and runs smoke.py there. The source distribution gets the other Python and
# the other compiler.
set -euo pipefail
cd "$(dirname "$0")/../.."

checkout=$PWD python=$1 other_python=${2:-$1} other_compiler=${3:-c++}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install() {
    "$1" -m venv --clear "$scratch/env"
    "$scratch/env/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir "$2"
}

check() {
    echo "== $2, on $("$1" --version), with ${CXX:-c++}"
    install "$1" "$2"
    (cd "$scratch" && env/bin/python "$checkout/tests/install/smoke.py")
}

# This builds the wheel from the source distribution, and so shows what that lacks.
.venv/bin/python -m build --outdir "$scratch" >"$scratch/log" 2>&1 || { cat "$scratch/log"; exit 1; }
check "$python" "$scratch"/*.whl
CXX=$other_compiler check "$other_python" "$scratch"/*.tar.gz
check "$python" "git+file://$checkout"

echo "== without a compiler"
if CXX=/no/such/compiler install "$python" "$scratch"/*.tar.gz >"$scratch/log" 2>&1; then exit 1; fi
grep "apt install g++" "$scratch/log"
