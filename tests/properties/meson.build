properties = executable(
  'properties',
  files(
    'decimals.cpp',
    'fits.cpp',
    'floating.cpp',
    'integers.cpp',
    'methods.cpp',
    'numbers.cpp',
    'theorems.cpp',
    'toolkit.cpp',
  ),
  include_directories: src_include,
  dependencies: [lsqed_testing_dep, gtest_main_dep, mpfr_dep, eigen_dep],
  override_options: as_one_unit + bound_by_gmp,
)

# No time limit, because RC_PARAMS may ask for any number of cases.
foreach name, filter : {
  'theorems': 'Theorem.*',
  'float': 'Float*',
  'double': 'Double*',
  'exact-arithmetic': '-Theorem.*:Float*:Double*',
}
  test(name, properties, args: '--gtest_filter=' + filter, protocol: 'gtest', suite: 'properties',
    timeout: 0)
endforeach

# Optimised, because only then does g++ fuse a product with a sum.
range_properties = executable(
  'range-properties',
  files('overflow.cpp', 'rounding.cpp'),
  cpp_args: '-ffp-contract=fast',
  include_directories: src_include,
  dependencies: [lsqed_testing_dep, gtest_main_dep, mpfr_dep],
  override_options: ['optimization=2'],
)
test('ranges', range_properties, protocol: 'gtest', suite: 'properties', timeout: 0)
