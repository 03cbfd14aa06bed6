# These hold by compiling.
compile_checks = static_library(
  'compile-checks',
  'right_calibration.cpp',
  'right_code.cpp',
  'right_ranges.cpp',
  'right_fits.cpp',
  'wrong_models.cpp',
  include_directories: proofs_include,
  kwargs: proof_kwargs,
)
test('proof report', proof_report, depends: compile_checks, suite: 'compile')

compiler = cpp.cmd_array() + get_option('cpp_args') + ['-I', meson.project_source_root() / 'include']
foreach name : [
  'bad_input', 'wrong_constants', 'wrong_cost', 'wrong_extras', 'wrong_gradient', 'wrong_rates',
  'wrong_step', 'wrong_when_run',
  'wrong_overflow', 'wrong_rounding',
  'wrong_fit', 'wrong_idioms', 'wrong_stream', 'wrong_calibration',
]
  test(name, python, args: [files('refuse.py', name + '.cpp'), compiler], suite: 'compile', timeout: 600)
endforeach
test('step budget', python, args: [files('budget.py'), cpp.get_id(), compiler], suite: 'compile', timeout: 600)
test(
  'changed digit',
  python,
  args: [files('changed_digit.py'), meson.project_source_root(), reference_data, compiler],
  suite: 'compile',
  timeout: 600,
)
