project(
  'lsqed',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'warning_level=3', 'buildtype=release', 'default_library=static'],
)

cpp = meson.get_compiler('cpp')
fs = import('fs')
top_level = not meson.is_subproject()

lsqed_dep = declare_dependency(
  include_directories: include_directories('include'),
  dependencies: dependency('boost', include_type: 'system'),
)
meson.override_dependency('lsqed', lsqed_dep)

subdir('src')

if top_level
  subdir('proofs')
  if get_option('tests').allowed() and lsqed_testing_dep.found()
    subdir('tests')
    subdir('examples')
  endif
  if get_option('benchmarks')
    subdir('benchmarks')
  endif
endif
