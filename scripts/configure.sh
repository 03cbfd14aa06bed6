# shellcheck shell=bash
# Sourced by the other scripts, from the project's root.

# Sets up a build folder, or brings its options up to date.
configure() {
  local build=$1
  shift
  if [[ -f $build/build.ninja ]]; then
    meson setup --reconfigure "$build" "$@" >"$build/configure.log" || {
      cat "$build/configure.log"
      return 1
    }
  else
    meson setup "$build" "$@"
  fi
}
