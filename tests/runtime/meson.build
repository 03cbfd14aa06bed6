arrays_test = executable(
  'arrays_test',
  'kernel_test.cpp',
  'moments_test.cpp',
  'ball_test.cpp',
  'claim_test.cpp',
  'columns_test.cpp',
  'fit_test.cpp',
  'forecast_test.cpp',
  'refine_test.cpp',
  'scan_test.cpp',
  'solve_test.cpp',
  include_directories: src_include,
  dependencies: [numerics_dep, eigen_dep, mpfr_dep, gtest_main_dep],
  override_options: as_one_unit + bound_by_gmp,
)
test('runtime arrays', arrays_test, suite: ['runtime', 'threads'], protocol: 'gtest', timeout: 300)
