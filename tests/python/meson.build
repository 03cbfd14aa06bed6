test(
  'install',
  python,
  args: files('install.py'),
  depends: lsqed_runtime,  # So that ccache has its objects.
  env: {
    'LSQED_SOURCE': meson.project_source_root(),
    'LSQED_OPTIMIZATION': get_option('optimization'),
    'CXX': ' '.join(cpp.cmd_array()),
    'CXXFLAGS': get_option('werror') ? '-Werror' : '',
  },
  suite: ['python', 'packaging'],
  timeout: 1800,
)
