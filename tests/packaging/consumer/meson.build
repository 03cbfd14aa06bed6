project('consumer', 'cpp', default_options: ['cpp_std=c++20'])

testing = [dependency('lsqed-testing'), dependency('gtest_main')]
test('proof', executable('proof', 'prove_gradient.cpp', dependencies: dependency('lsqed')))
test('runtime', executable('runtime', 'runtime.cpp', dependencies: dependency('lsqed-runtime')))
test('tests', executable('tests', 'descent_properties.cpp', 'in_a_test.cpp', dependencies: testing), timeout: 120)
