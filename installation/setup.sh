#!/usr/bin/env bash
# Install what is missing for this checkout: system packages, then .venv.
# With nothing missing it is quick and needs no network. "setup.sh test" adds the test tools.
set -euo pipefail
cd "$(dirname "$0")/.."
exec >&2

purpose=${1:-run}
lists=(installation/packages.txt)
target=.
if [[ $purpose == test ]]; then
    lists+=(installation/test-packages.txt)
    target='.[test]'
fi

install_system_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu: install the equivalents of ${lists[*]} yourself."
        return
    fi
    local package missing=() as_root=()
    for package in $(grep -hv '^#' "${lists[@]}"); do
        [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing system packages: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_python_packages() {
    # The path is part of the stamp because a virtual environment does not survive a move.
    local stamp=.venv/ready-$purpose wanted torch=torch==2.13.0+cpu
    wanted="$PWD $(cksum <pyproject.toml)"
    [[ -x .venv/bin/python && $(cat "$stamp" 2>/dev/null) == "$wanted" ]] && return
    echo "Setting up .venv. The first time takes a few minutes."
    python3 -m venv .venv
    local install=(.venv/bin/python -m pip install --quiet)
    # The default build of torch brings gigabytes of CUDA that the installation never uses.
    "${install[@]}" --no-deps --no-index "$torch" 2>/dev/null ||
        "${install[@]}" --no-deps --index-url https://download.pytorch.org/whl/cpu "$torch"
    "${install[@]}" --editable "$target"
    .venv/bin/python -m compileall -q app export
    echo "$wanted" | tee "$stamp" >.venv/ready-run
}

install_system_packages
install_python_packages
