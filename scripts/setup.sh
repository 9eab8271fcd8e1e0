# shellcheck shell=bash
# The set-up that scripts/demo, scripts/test and .ci/run share. It moves to the checkout's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

BUILD_PACKAGES=(build-essential autoconf automake pkg-config bison re2c libglib2.0-dev uthash-dev
    libcriterion-dev libexpat1-dev libjansson-dev libnauty2-dev libxxhash-dev lowdown)

has_command() {
    command -v "$1" >/dev/null
}

# Tests for what a Debian package provides, so that it also works on other systems.
is_present() {
    case $1 in
    build-essential) has_command cc && has_command make ;;
    libglib2.0-dev) pkg-config --exists 'glib-2.0 >= 2.74' ;;
    libcriterion-dev) pkg-config --exists criterion ;;
    debhelper) has_command dh ;;
    man-db) has_command man ;;
    bash-completion) test -f /usr/share/bash-completion/bash_completion ;;
    libexpat1-dev) pkg-config --exists expat ;;
    libjansson-dev) pkg-config --exists jansson ;;
    libnauty2-dev) pkg-config --exists nauty ;;
    libxxhash-dev) pkg-config --exists libxxhash ;;
    uthash-dev) cc -E - <<<'#include <uthash.h>' ;;
    libclang-rt-dev) compgen -G "$(clang --print-runtime-dir)/libclang_rt.tsan*" ;;
    *) has_command "$1" ;;
    esac >/dev/null 2>&1
}

is_debian() {
    grep -qsx 'ID=debian' /etc/os-release
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing, or names them and exits.
require() {
    local package missing=()
    for package in "$@"; do
        is_present "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ! is_debian || ! { ((EUID == 0)) || has_command sudo; }; then
        echo "Install what these Debian packages provide, then run this again: ${missing[*]}" >&2
        exit 1
    fi
    echo "Installing with apt-get: ${missing[*]}" >&2
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

run_make() {
    make --silent --no-print-directory --jobs "$(getconf _NPROCESSORS_ONLN)" "$@"
}

# Leaves the program at ./dowser.
build() {
    require "${BUILD_PACKAGES[@]}"
    echo "Building dowser" >&2
    [[ -x configure ]] || autoreconf --install
    [[ -f Makefile ]] || ./configure --quiet
    run_make all
}

# Configures a copy of the tracked files in FOLDER, which leaves the checkout's build alone.
configure_copy() {
    local folder=$1
    shift
    mkdir -p "$folder"
    git ls-files -z | tar --create --null --files-from - | tar --extract --directory "$folder"
    [[ -f $folder/Makefile ]] ||
        (cd "$folder" && autoreconf --install 2>/dev/null && ./configure --quiet "$@")
}
