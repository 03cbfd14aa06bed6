gtest_main_dep = dependency('gtest_main', include_type: 'system')
mpfr_dep = dependency('mpfr', include_type: 'system')
python = find_program('/usr/bin/python3', 'python3')
# For tests whose time goes to GMP. Optimising instrumented code takes longer than it would save.
bound_by_gmp = get_option('b_sanitize') == 'none' ? lightly_optimised : unoptimised
# Most of a test's compile time goes on the headers that all share.
as_one_unit = ['unity=on', 'unity_size=100']

# Empty when the public data is not at hand; the tests that read it then skip.
public_data = get_option('public_data')
if public_data != ''
  public_data = meson.project_source_root() / public_data
endif

subdir('compile')
subdir('unit')
subdir('properties')
subdir('table')
subdir('runtime')
subdir('audit')
subdir('cli')
subdir('docs')
subdir('packaging')
subdir('python')
