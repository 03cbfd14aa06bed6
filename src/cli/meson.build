cli11_dep = dependency('CLI11', kwargs: needs)

cli_sources = files('dispatch.cpp', 'main.cpp', 'numbers.cpp', 'output.cpp', 'table_options.cpp')

lsqed_exe = executable(
  'lsqed',
  cli_sources,
  cpp_args: '-DLSQED_VERSION="@0@"'.format(meson.project_version()),
  include_directories: src_include,
  dependencies: [lsqed_runtime_dep, cli11_dep, fmt_dep],
  build_by_default: top_level,
  install: top_level,
)
meson.override_find_program('lsqed', lsqed_exe)
