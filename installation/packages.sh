# shellcheck shell=bash
# Installing system and Python packages, for a checkout and for a kiosk alike.

# Print the packages of the given lists that are not installed.
missing_packages() {
    local package
    grep -hv '^#' "$@" | while read -r package; do
        [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            echo "$package"
    done
}

install_system_packages() {
    local missing as_root=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    echo "Installing system packages: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Make a virtual environment with the given Python, and pass the other arguments to pip.
install_python_packages() {
    local python=$1 venv=$2 torch=torch==2.13.0+cpu
    shift 2
    "$python" -m venv "$venv"
    local install=("$venv/bin/python" -m pip install --quiet)
    # The default build of torch brings gigabytes of CUDA that the installation never uses.
    "${install[@]}" --no-deps --no-index "$torch" 2>/dev/null ||
        "${install[@]}" --no-deps --index-url https://download.pytorch.org/whl/cpu "$torch"
    "${install[@]}" --use-pep517 "$@"
}
