unit_tests = executable(
  'unit-tests',
  'exact_test.cpp',
  'extras_test.cpp',
  'model_test.cpp',
  'two_words_test.cpp',
  'univariate_test.cpp',
  dependencies: [lsqed_dep, gtest_main_dep, gmock_dep],
  override_options: as_one_unit + unoptimised,
)
test('unit', unit_tests, suite: 'unit', protocol: 'gtest', timeout: 120)

fast_math_tests = executable(
  'fast-math-tests',
  'fast_math_test.cpp',
  cpp_args: '-ffast-math',
  link_args: '-ffast-math',
  dependencies: [lsqed_dep, gtest_main_dep],
  override_options: ['optimization=2'],
)
test('fast math', fast_math_tests, suite: 'unit', protocol: 'gtest', timeout: 120)
