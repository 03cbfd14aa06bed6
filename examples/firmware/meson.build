project('thermometer', 'cpp', default_options: ['cpp_std=c++20', 'build.cpp_std=c++20'])

lsqed = dependency('lsqed')
embed = generator(
  find_program('lsqed-embed'),
  output: '@PLAINNAME@.hpp',
  arguments: ['@INPUT@', '@OUTPUT@'],
)

executable('thermometer', 'main.cpp', 'proofs.cpp', embed.process('calibration.csv'), dependencies: lsqed)
