# shellcheck shell=bash
# Sourced by the other scripts, from the project's root.

# Clang on the default g++'s library, which need not be the one that it would find itself.
clang_command() { echo "clang++-22 --gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"; }

# Sets up a build folder, or brings its options up to date.
configure() {
  local build=$1
  shift
  if [[ ! -f $build/build.ninja ]]; then
    meson setup "$build" "$@"
  elif ! meson setup --reconfigure "$build" "$@" >/dev/null; then
    # Meson remembers that a header was missing, even after it has been installed.
    meson setup --wipe "$build" "$@"
  fi
}
