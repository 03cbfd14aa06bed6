# g++ may say this of its own AVX-512 intrinsics, wherever Eigen inlines them.
false_warning = cpp.get_supported_arguments('-Wno-maybe-uninitialized')
peers = static_library(
  'peers',
  'peers.cpp',
  cpp_args: ['-O3', '-march=native', '-DNDEBUG', false_warning],
  dependencies: [
    lsqed_dep,
    eigen_dep,
    dependency('openblas', include_type: 'system'),
    dependency('lapacke', include_type: 'system'),
    dependency('gsl', include_type: 'system'),
  ],
)

executable(
  'arrays',
  'arrays.cpp',
  link_with: peers,
  dependencies: [lsqed_runtime_dep, dependency('benchmark', include_type: 'system')],
)
