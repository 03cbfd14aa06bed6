foreach name, needed : {
  'model': lsqed_dep,
  'prove_fit': lsqed_dep,
  'prove_gradient': lsqed_dep,
  'prove_rounding': lsqed_dep,
  'runtime': lsqed_runtime_dep,
  'descent_properties': [lsqed_testing_dep, gtest_main_dep],
}
  example = executable(name, name + '.cpp', dependencies: needed, override_options: unoptimised)
  test(name, example, suite: 'examples', timeout: 120)
endforeach

static_library('constants', 'prove_constants.cpp', embed.process('data/bath.csv'), kwargs: proof_kwargs)

# A project of its own, which tests/packaging builds as one. Built here too, for the linters.
thermometer = executable(
  'thermometer',
  'firmware/main.cpp',
  'firmware/proofs.cpp',
  embed.process('firmware/calibration.csv'),
  dependencies: lsqed_dep,
)
test('thermometer', thermometer, suite: 'examples')

# Likewise, but without its C.
static_library('trainer', 'trainer/checks.cpp', dependencies: lsqed_runtime_dep, override_options: unoptimised)

subdir('audit')
