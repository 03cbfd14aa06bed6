cli11_dep = dependency('CLI11', kwargs: needs)

cli_sources = files(
  'audit_command.cpp',
  'audit_options.cpp',
  'causes/causes.cpp',
  'causes/rescaling.cpp',
  'check_command.cpp',
  'descend_command.cpp',
  'dispatch.cpp',
  'figures.cpp',
  'fit_command.cpp',
  'main.cpp',
  'numbers.cpp',
  'output.cpp',
  'page/bowl_cards.cpp',
  'page/chart.cpp',
  'page/data_cards.cpp',
  'page/descent_cards.cpp',
  'page/page.cpp',
  'page/slice_cards.cpp',
  'problem.cpp',
  'progress.cpp',
  'rates.cpp',
  'remarks.cpp',
  'report.cpp',
  'residuals.cpp',
  'solution.cpp',
  'study_command.cpp',
  'table_options.cpp',
)

lsqed_exe = executable(
  'lsqed',
  cli_sources,
  cpp_args: '-DLSQED_VERSION="@0@"'.format(meson.project_version()),
  include_directories: src_include,
  dependencies: [lsqed_runtime_dep, cli11_dep, fmt_dep],
  override_options: ['unity=on', 'unity_size=14'],
  build_by_default: top_level,
  install: top_level,
)
meson.override_find_program('lsqed', lsqed_exe)
