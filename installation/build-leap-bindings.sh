#!/usr/bin/env bash
# Build Ultraleap's Python bindings against the SDK on this machine, into a virtual environment.
# LEAPC_HEADER_OVERRIDE and LEAPC_LIB_OVERRIDE name LeapC.h and libLeapC.so in unusual places.
set -euo pipefail

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

(($# == 2)) || fail "give a copy of leapc-python-bindings, and a virtual environment such as .venv"
bindings=$1 python=$2/bin/python
[[ -d $bindings/leapc-cffi && -d $bindings/leapc-python-api ]] ||
    fail "$bindings is not a copy of https://github.com/ultraleap/leapc-python-bindings"
[[ -x $python ]] || fail "$2 is not a virtual environment"

export LEAPC_HEADER_OVERRIDE=${LEAPC_HEADER_OVERRIDE:-/usr/include/LeapC.h}
export LEAPC_LIB_OVERRIDE=${LEAPC_LIB_OVERRIDE:-/usr/lib/ultraleap-hand-tracking-service/libLeapC.so}
for file in "$LEAPC_HEADER_OVERRIDE" "$LEAPC_LIB_OVERRIDE"; do
    [[ -f $file ]] || fail "there is no $file; install Ultraleap's tracking service first"
done

# The build writes into its source, and needs a tool that the installation does not.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$bindings/leapc-cffi" "$bindings/leapc-python-api" "$scratch"
"$python" -m venv "$scratch/tools"
"$scratch/tools/bin/pip" install --quiet build
env -u LEAPSDK_INSTALL_LOCATION "$scratch/tools/bin/python" -m build \
    --outdir "$scratch/built" "$scratch/leapc-cffi" >"$scratch/log" 2>&1 ||
    fail "the bindings did not compile: $(tail -n 20 "$scratch/log")"
# They need only cffi, which is there. Resolving more could fetch an unrelated package by name.
"$python" -m pip install --quiet --use-pep517 --no-deps --force-reinstall \
    "$scratch"/built/*.whl "$scratch/leapc-python-api"

packages=$("$python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
LEAPSDK_INSTALL_LOCATION=$packages "$python" -c 'from leap import Connection' ||
    fail "the bindings were built, but cannot be imported"
echo "Ultraleap's bindings work with LEAPSDK_INSTALL_LOCATION=$packages"
