table_tests = executable(
  'table-tests',
  files(
    'csv_spectrum_test.cpp',
    'exports_test.cpp',
    'forms_test.cpp',
    'plain_rows_test.cpp',
    'refusals_test.cpp',
    'streaming_test.cpp',
    'summaries_test.cpp',
    'surroundings_test.cpp',
  ),
  dependencies: [numerics_dep, gtest_main_dep, gmock_dep, jsoncpp_dep],
  override_options: as_one_unit + lightly_optimised,
)
test('table', table_tests, suite: ['table', 'threads'], protocol: 'gtest', timeout: 300,
  env: {'LSQED_PUBLIC_DATA': public_data})
