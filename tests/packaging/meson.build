test(
  'consumers',
  python,
  args: files('consumers_test.py'),
  depends: [lsqed_exe, lsqed_runtime, lsqed_testing],
  env: {
    'LSQED_SOURCE': meson.project_source_root(),
    'LSQED_BUILD': meson.project_build_root(),
    'LSQED_LIBDIR': get_option('libdir'),
    'LSQED_PREFIX': get_option('prefix'),
    'PYTHONPATH': meson.project_source_root() / 'tests/docs',
    'CXX': ' '.join(cpp.cmd_array()),
  },
  suite: 'packaging',
  timeout: 900,
)

test(
  'firmware',
  python,
  args: files('firmware_test.py'),
  env: {'LSQED_SOURCE': meson.project_source_root(), 'CXX': ' '.join(cpp.cmd_array())},
  suite: 'packaging',
  timeout: 900,
)
