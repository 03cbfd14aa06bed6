project(
  'lsqed',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: [
    'cpp_std=c++20',
    'warning_level=3',
    'buildtype=release',
    'default_library=static',
    'libdir=lib',  # Where every pkg-config and CMake looks, which a multiarch folder is not.
    'pkgconfig.relocatable=true',
  ],
)

cpp = meson.get_compiler('cpp')
# A wheel takes the run-time library as a subproject's parent does, and nothing else.
top_level = not meson.is_subproject() and not get_option('wheel')

# Meson misses some installations that the compiler finds, such as conda-forge's headers.
boost_dep = dependency('boost', include_type: 'system', required: false)
cpp.has_header('boost/hana/basic_tuple.hpp', dependencies: boost_dep, required: true)

lsqed_dep = declare_dependency(
  version: meson.project_version(),
  include_directories: include_directories('include'),
  dependencies: boost_dep,
)
meson.override_dependency('lsqed', lsqed_dep)

lsqed_embed = find_program('scripts/lsqed-embed')
meson.override_find_program('lsqed-embed', lsqed_embed)
embed = generator(lsqed_embed, output: '@PLAINNAME@.hpp', arguments: ['@INPUT@', '@OUTPUT@'])

subdir('src')

if get_option('wheel')
  subdir('python')
endif

if top_level
  subdir('proofs')
  subdir('packaging')
  if get_option('tests').allowed() and lsqed_testing_dep.found()
    subdir('tests')
    subdir('examples')
  endif
  if get_option('fuzzers')
    subdir('tests/fuzz')
  endif
  if get_option('benchmarks')
    subdir('benchmarks')
  endif
endif
