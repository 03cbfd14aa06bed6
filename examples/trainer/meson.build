project('trainer', 'c', 'cpp', default_options: ['cpp_std=c++20'])

checks = executable('checks', 'checks.cpp', 'cost.c', dependencies: dependency('lsqed-runtime'))
custom_target(command: checks, capture: true, output: 'audit.txt', build_by_default: true)
