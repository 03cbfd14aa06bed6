gsl_dep = dependency('gsl', required: false, disabler: true, include_type: 'system')

audit_in_a_test = executable(
  'in_a_test',
  'in_a_test.cpp',
  dependencies: [lsqed_testing_dep, gtest_main_dep],
  override_options: lightly_optimised,
)
test('audit in a test', audit_in_a_test, suite: 'audit')

foreach language, command : {
  'C++': [executable('adapter', 'adapter.cpp', dependencies: jsoncpp_dep)],
  'Python': [python.full_path(), files('adapter.py')],
  'JavaScript': ['node', files('adapter.js')],
}
  test('audit adapter in ' + language, lsqed_exe, args: ['audit', '--', command], suite: 'audit')
endforeach

# Eigen takes several times as long to compile with optimisation, and these problems are small.
audited_libraries = executable(
  'libraries',
  'libraries.cpp',
  dependencies: [lsqed_runtime_dep, eigen_dep, gsl_dep],
  override_options: unoptimised,
)
test(
  'audit verdicts on libraries',
  python,
  args: [files('../../tests/audit/libraries_test.py'), lsqed_exe, audited_libraries],
  suite: 'audit',
  timeout: 300,
)
