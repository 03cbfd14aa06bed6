test(
  'install',
  python,
  args: files('install.py'),
  depends: lsqed_runtime,  # So that ccache has its objects.
  env: {
    'LSQED_SOURCE': meson.project_source_root(),
    'PYTHONPATH': meson.project_source_root() / 'tests/packaging',
    'LSQED_OPTIMIZATION': get_option('optimization'),
    'LSQED_WERROR': get_option('werror').to_string(),
    'CXX': ' '.join(cpp.cmd_array()),
  },
  suite: ['python', 'packaging'],
  timeout: 1800,
)
