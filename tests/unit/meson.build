unit_tests = executable(
  'unit-tests',
  'exact_test.cpp',
  'model_test.cpp',
  dependencies: [lsqed_dep, gtest_main_dep, gmock_dep],
  override_options: unoptimised,
)
test('unit', unit_tests, suite: 'unit', protocol: 'gtest', timeout: 120)
