needs_testing = {'required': get_option('testing'), 'disabler': true}
gtest_dep = dependency('gtest', include_type: 'system', kwargs: needs_testing)
gmock_dep = dependency('gmock', include_type: 'system', kwargs: needs_testing)
# Debian ships RapidCheck without a pkg-config file.
rapidcheck_dep = cpp.find_library('rapidcheck', has_headers: 'rapidcheck.h', kwargs: needs_testing)

testing_deps = [lsqed_runtime_dep, gtest_dep, gmock_dep, rapidcheck_dep]
# Static, because GoogleTest and RapidCheck often are, and each must be in a program only once.
lsqed_testing = static_library(
  'lsqed-testing',
  files(
    'datasets.cpp',
    'generators.cpp',
    'matchers.cpp',
    'property.cpp',
    'reference.cpp',
    'sample.cpp',
    'shrink.cpp',
  ),
  include_directories: src_include,
  dependencies: [testing_deps, fmt_dep],
  override_options: ['unity=on', 'unity_size=8'] + lightly_optimised,
  build_by_default: top_level,
  install: top_level,
)
lsqed_testing_dep = declare_dependency(link_with: lsqed_testing, dependencies: testing_deps)
meson.override_dependency('lsqed-testing', lsqed_testing_dep)
