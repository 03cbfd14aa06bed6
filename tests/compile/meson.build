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
test('proof report', proof_report, depends: compile_checks, suite: 'proofs')

compiler = cpp.cmd_array() + get_option('cpp_args') + ['-std=c++20', '-I', meson.project_source_root() / 'include']
# Told to include the first name, a compiler reads the second.
prelude = meson.current_build_dir() / 'prelude.hpp'
precompiled_prelude = custom_target(
  output: 'prelude.hpp.gch',
  input: 'prelude.hpp',
  depfile: 'prelude.d',
  command: [
    compiler,
    cpp.get_supported_arguments('-fpch-instantiate-templates'),
    ['-x', 'c++-header', '@INPUT@', '-o', '@OUTPUT@', '-MD', '-MF', '@DEPFILE@'],
  ],
)
compile_test = {'depends': precompiled_prelude, 'suite': 'compile', 'timeout': 600}

foreach name : [
  'bad_input', 'wrong_constants', 'wrong_cost', 'wrong_extras', 'wrong_gradient', 'wrong_rates',
  'wrong_step', 'wrong_unset', 'wrong_when_run',
  'wrong_overflow', 'wrong_rounding',
  'wrong_fit', 'wrong_idioms', 'wrong_stream', 'wrong_calibration',
]
  test(name, python, args: [files('refuse.py', name + '.cpp'), prelude, compiler], kwargs: compile_test)
endforeach
test('step budget', python, args: [files('budget.py'), cpp.get_id(), prelude, compiler], kwargs: compile_test)
test(
  'changed digit',
  python,
  args: [files('changed_digit.py'), meson.project_source_root(), reference_data, prelude, compiler],
  kwargs: compile_test,
)
