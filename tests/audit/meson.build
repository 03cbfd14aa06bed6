audit_tests = executable(
  'audit_tests',
  'faulty_subjects.cpp',
  'right_subjects.cpp',
  'subjects_test.cpp',
  dependencies: [lsqed_testing_dep, gtest_main_dep],
)
test('audit', audit_tests, suite: 'audit', timeout: 600)
