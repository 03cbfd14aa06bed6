# shellcheck shell=bash
# The Debian packages that each job needs, and their installation. Sourced by the other scripts.

# shellcheck disable=SC2034  # The lists are read by the scripts that source this file.
{
  verify_packages=(meson ninja-build pkg-config libboost-dev)
  test_packages=(
    "${verify_packages[@]}"
    libgmp-dev libmpfr-dev libhwy-dev libeigen3-dev libfmt-dev libjsoncpp-dev libcli11-dev
    libfast-float-dev
    libgtest-dev libgmock-dev librapidcheck-dev
    libgsl-dev python3 python3-numpy python3-sklearn
    python3-dev python3-venv python3-pip python3-mesonpy python3-pybind11 pybind11-dev
    python3-pytest python3-pandas mypy ccache
    make git ca-certificates locales-all
  )
  benchmark_packages=("${test_packages[@]}" libbenchmark-dev libopenblas-dev liblapacke-dev gappa)
  ci_packages=(
    "${benchmark_packages[@]}"
    clang-22 clang-format-22 clang-tidy-22 libclang-rt-22-dev libc++-22-dev
    shellcheck flake8 r-base-core
    gcc-arm-none-eabi libstdc++-arm-none-eabi-newlib libstdc++-arm-none-eabi-dev
    libnewlib-arm-none-eabi qemu-user
  )
}

is_debian_like() {
  grep -Eqs '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release
}

# Prints the package unless its program, its pkg-config file or its header is here.
print_if_absent() {
  local program='' module='' header=''
  case $1 in
    ninja-build) program=ninja ;;
    r-base-core) program=Rscript ;;
    ca-certificates | locales-all | libclang-rt-* | libc++-*) return ;;
    *-arm-none-eabi* | qemu-user | python3-dev | pybind11-dev) return ;;
    libboost-dev) header=boost/hana/tuple.hpp ;;
    librapidcheck-dev) header=rapidcheck.h ;;
    libcli11-dev) header=CLI/CLI.hpp ;;
    libfast-float-dev) header=fast_float/fast_float.h ;;
    libhwy-dev) module=libhwy ;;
    lib*-dev) module=${1#lib} module=${module%-dev} ;;
    python3-*) python3 -c "import ${1#python3-}" 2>/dev/null || echo "$1"; return ;;
    *) program=$1 ;;
  esac
  if [[ $program ]]; then
    command -v "${program%% *}" >/dev/null || echo "$1"
  elif [[ $module ]]; then
    pkg-config --exists "$module" 2>/dev/null || echo "$1"
  else
    # shellcheck disable=SC2086  # These variables hold several words.
    ${CXX:-c++} ${CPPFLAGS:-} -std=c++20 -E -x c++ - <<<"#include <$header>" &>/dev/null || echo "$1"
  fi
}

# Debian 12's releases of some tools are too old, so those are asked for and not installed.
require_release() {
  local program=$1 least=$2 found
  found=$("$program" --version 2>/dev/null | grep -oE -m1 '[0-9]+(\.[0-9]+)+' | tail -1) || true
  printf '%s\n' "$least" "$found" | sort --check=quiet --version-sort && return
  echo "This needs $program $least or later, and found ${found:-none}. See docs/tutorial.md#install." >&2
  return 2
}

# Meson checks the release of a compiler that CXX names.
require_compiler() { [[ ${CXX:-} ]] || require_release c++ 16; }

install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    if ! is_debian_like; then
      mapfile -t -O "${#missing[@]}" missing < <(print_if_absent "$package")
    elif [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  if ! is_debian_like; then
    echo "Install what your system has for these Debian packages, then run this again:" >&2
    printf '  %s\n' "${missing[@]}" >&2
    return 2
  fi
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
