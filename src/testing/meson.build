needs_testing = {'required': get_option('testing'), 'disabler': true}
gtest_dep = dependency('gtest', include_type: 'system', kwargs: needs_testing)
gmock_dep = dependency('gmock', include_type: 'system', kwargs: needs_testing)
# Debian ships RapidCheck without a pkg-config file.
rapidcheck_dep = cpp.find_library('rapidcheck', has_headers: 'rapidcheck.h', kwargs: needs_testing)

lsqed_testing_dep = declare_dependency(
  dependencies: [lsqed_runtime_dep, gtest_dep, gmock_dep, rapidcheck_dep],
)
meson.override_dependency('lsqed-testing', lsqed_testing_dep)
