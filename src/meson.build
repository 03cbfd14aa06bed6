src_include = include_directories('.')

subdir('runtime')
subdir('audit')

# Most of a file's compile time goes on the headers that all share, so each list is compiled as one.
# Meson's own unity builds cannot leave files out.
unit = {}
foreach name, sources : numerics_units + audit_units
  unit += {
    name: configure_file(
      input: 'unit.cpp.in',
      output: name + '_unit.cpp',
      configuration: {'sources': '"\n#include "'.join(sources)},
    ),
  }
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
  public_deps = [header_deps[machine], gmp_dep, threads_dep]
  library_kwargs = {
    'cpp_args': exact_arithmetic,
    'include_directories': src_include,
    'dependencies': [public_deps, compiled_in_deps, runtime_linked_deps],
    'native': native,
    'build_by_default': top_level and not native,
  }
  suffix = native ? '-native' : ''
  # The run-time library without the audit, which its tests then need not build.
  numerics = static_library(
    'numerics' + suffix,
    [vector_loops, unit['arrays'], unit['exact'], unit['table']],
    kwargs: library_kwargs,
  )
  numerics_dep = declare_dependency(link_with: numerics, dependencies: public_deps)
  lsqed_runtime = library(
    'lsqed-runtime' + suffix,
    [unit['audit'], unit['findings']],
    link_whole: numerics,
    version: meson.project_version(),
    install: top_level and not native,
    kwargs: library_kwargs,
  )
  lsqed_runtime_dep = declare_dependency(link_with: lsqed_runtime, dependencies: public_deps)
  meson.override_dependency('lsqed-runtime', lsqed_runtime_dep, native: native)
endforeach

subdir('testing')
subdir('cli')
