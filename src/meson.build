src_include = include_directories('.')

runtime_sources = []
units = {}
subdir('runtime')
subdir('audit')

# Most of a file's compile time goes on the headers that all share, so each list is compiled as one.
# Meson's own unity builds cannot leave files out.
foreach name, sources : units
  runtime_sources += configure_file(
    input: 'unit.cpp.in',
    output: name + '_unit.cpp',
    configuration: {'sources': '"\n#include "'.join(sources)},
  )
endforeach

wants_runtime = get_option('testing').enabled() ? true : get_option('runtime')

foreach machine : machines
  native = machine == 'build'
  compiler = meson.get_compiler('cpp', native: native)
  # A missing library disables the targets that need it, so a project that only wants proofs needs
  # nothing but Boost's headers.
  needs = {
    'required': native and get_option('runtime').allowed() ? false : wants_runtime,
    'disabler': true,
    'include_type': 'system',
    'native': native,
  }
  gmp_dep = [dependency('gmpxx', kwargs: needs), dependency('gmp', version: '>=6.2', kwargs: needs)]
  highway_dep = dependency('libhwy', kwargs: needs)
  eigen_dep = dependency('eigen3', kwargs: needs)
  fmt_dep = dependency('fmt', kwargs: needs)
  jsoncpp_dep = dependency('jsoncpp', kwargs: needs)
  threads_dep = dependency('threads', native: native)
  # It has no pkg-config file.
  has_fast_float = compiler.has_header(
    'fast_float/fast_float.h',
    required: needs['required'],
  )
  fast_float_dep = has_fast_float ? declare_dependency() : disabler()
  compiled_in_deps = [eigen_dep, fast_float_dep]

  # The kernel relies on each rounding. It also tests for zero by the bits, which clang would turn
  # into a comparison that takes a subnormal number for zero where the caller flushes those.
  exact_arithmetic = ['-fno-fast-math', '-ffp-contract=off'] + compiler.get_supported_arguments(
    '-fdenormal-fp-math=dynamic',
  )

  runtime_linked_deps = [highway_dep, fmt_dep, jsoncpp_dep]
  lsqed_runtime = library(
    native ? 'lsqed-runtime-native' : 'lsqed-runtime',
    runtime_sources,
    cpp_args: exact_arithmetic,
    include_directories: src_include,
    dependencies: [header_deps[machine], gmp_dep, threads_dep, compiled_in_deps, runtime_linked_deps],
    version: meson.project_version(),
    native: native,
    build_by_default: top_level and not native,
    install: top_level and not native,
  )
  lsqed_runtime_dep = declare_dependency(
    link_with: lsqed_runtime,
    dependencies: [header_deps[machine], gmp_dep, threads_dep],
  )
  meson.override_dependency('lsqed-runtime', lsqed_runtime_dep, native: native)
endforeach

subdir('testing')
subdir('cli')
