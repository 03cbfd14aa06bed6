install_subdir(meson.project_source_root() / 'include/lsqed', install_dir: get_option('includedir'))
install_data(meson.project_source_root() / 'scripts/lsqed-embed', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')

pkgconfig = import('pkgconfig')
pkgconfig.generate(name: 'lsqed', description: 'Least squares, proved at build time')
pkgconfig.generate(
  lsqed_runtime,
  description: 'Correctly rounded least squares, and audits of other code',
  requires: ['lsqed', 'gmpxx', 'gmp'],
)
pkgconfig.generate(
  lsqed_testing,
  description: 'RapidCheck generators and GoogleTest matchers for least squares',
  requires: ['lsqed-runtime'],
)

cmake_dir = get_option('libdir') / 'cmake/lsqed'
up_to_prefix = []
foreach level : cmake_dir.split('/')
  up_to_prefix += '..'
endforeach
foreach name : ['lsqed-config.cmake', 'lsqed-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'prefix': '/'.join(up_to_prefix),
      'bindir': get_option('bindir'),
      'includedir': get_option('includedir'),
      'version': meson.project_version(),
    },
    install_dir: cmake_dir,
  )
endforeach
