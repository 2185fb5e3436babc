# shellcheck shell=bash
# What the scripts in this folder share. They source it from the root of the repository.

# Where they install what they need.
tools=$PWD/target/ci-tools
PATH="$tools/python/bin:$tools/bin:$PATH"

step() {
    printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# For a machine where rustup cannot add a target: install_from_conda FOLDER PACKAGE...
install_from_conda() {
    local folder=$1
    shift
    [[ -d $folder/lib/rustlib ]] || micromamba create --yes --quiet --no-deps --prefix "$folder" --channel conda-forge "$@"
}
