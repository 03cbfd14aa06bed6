test(
  'docs',
  python,
  args: [files('snippets_test.py'), meson.project_source_root(), lsqed_exe],
  suite: 'docs',
  timeout: 300,
)
