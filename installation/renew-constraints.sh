#!/usr/bin/env bash
# Renew constraints.txt, the exact versions that a kiosk installs, for Python 3.10 and later.
# Run it after changing a dependency.
# Versions that still fit pyproject.toml stay; pass --upgrade for the newest.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch"
"$scratch/bin/pip" install --quiet uv

# The CPU build of torch is installed apart, and needs none of the default build's CUDA packages.
# pip comes with the virtual environment.
compile=("$scratch/bin/uv" pip compile pyproject.toml --quiet --universal --python-version 3.10
    --no-header --no-annotate --output-file "$scratch/pins.txt")
cp installation/constraints.txt "$scratch/pins.txt"
"${compile[@]}" "$@"
{
    echo "# The exact versions that a kiosk installs. Written by renew-constraints.sh."
    grep -Ev '^(nvidia-|cuda-|triton==|torch==|pip==)' "$scratch/pins.txt"
} >installation/constraints.txt
