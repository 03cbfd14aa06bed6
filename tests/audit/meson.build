audit_tests = executable(
  'audit_tests',
  'coverage_test.cpp',
  'engine_test.cpp',
  'extended_subjects.cpp',
  'faulty_subjects.cpp',
  'findings_test.cpp',
  'integer_subjects.cpp',
  'limits_test.cpp',
  'right_subjects.cpp',
  'stream_subjects.cpp',
  'subjects_test.cpp',
  'trainer_subjects.cpp',
  'unusual_right_subjects.cpp',
  'unusual_subjects.cpp',
  dependencies: [lsqed_testing_dep, gtest_main_dep],
  override_options: as_one_unit + lightly_optimised,
)
test('audit', audit_tests, suite: 'audit', timeout: 600)
test('audit command', python, args: [files('command_test.py'), lsqed_exe], suite: 'audit', timeout: 600)
