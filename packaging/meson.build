install_subdir(meson.project_source_root() / 'include/lsqed', install_dir: get_option('includedir'))
install_data(meson.project_source_root() / 'scripts/lsqed-embed', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')

pkgconfig = import('pkgconfig')
# Boost as -I, which pkg-config drops for a system folder. It keeps -isystem/usr/include, and that
# hides the C library's headers from the C++ library's.
pkgconfig.generate(
  name: 'lsqed',
  description: 'Least squares, proved at build time',
  libraries: boost_dep.as_system('non-system'),
)
# Given a target, Meson would list all that it was compiled with, Eigen and that flag included.
if lsqed_runtime.found()
  only_shared = get_option('default_library') == 'shared'
  pkgconfig.generate(
    name: 'lsqed-runtime',
    description: 'Correctly rounded least squares, and audits of other code',
    requires: 'lsqed',
    libraries: ['-L${libdir}', '-llsqed-runtime', gmp_dep, threads_dep, only_shared ? [] : runtime_linked_deps],
    libraries_private: only_shared ? runtime_linked_deps : [],
  )
endif
if lsqed_testing.found()
  pkgconfig.generate(
    name: 'lsqed-testing',
    description: 'RapidCheck generators and GoogleTest matchers for least squares',
    requires: 'lsqed-runtime',
    libraries: ['-L${libdir}', '-llsqed-testing', gtest_dep, gmock_dep, rapidcheck_dep, fmt_dep],
  )
endif

cmake_dir = get_option('libdir') / 'cmake/lsqed'
install_data('lsqed-headers.cmake', install_dir: cmake_dir)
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
