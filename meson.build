project(
  'lsqed',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: [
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

# In a subproject the headers say this themselves, of whichever compiler is given them.
least_version = {'gcc': '16', 'clang': '22'}.get(cpp.get_id(), '0')
if top_level and cpp.version().version_compare('<' + least_version)
  error('lsqed needs @0@ @1@ or later'.format(cpp.get_id(), least_version))
endif

# A cross build serves `native: true` as well. The target comes last, so its variables stay.
has_native = meson.is_cross_build() and add_languages('cpp', native: true, required: false)
machines = has_native ? ['build', 'host'] : ['host']

# Debian 12's Meson has no cpp_std=c++23. The public headers stay C++20, for firmware compilers.
foreach machine : machines
  add_project_arguments('--std=c++23', language: 'cpp', native: machine == 'build')
endforeach

subdir('packaging/boost')

header_deps = {}
foreach machine : machines
  lsqed_dep = declare_dependency(
    version: meson.project_version(),
    include_directories: include_directories('include'),
    dependencies: boost_deps[machine],
  )
  meson.override_dependency('lsqed', lsqed_dep, native: machine == 'build')
  header_deps += {machine: lsqed_dep}
endforeach

lsqed_embed = find_program('scripts/lsqed-embed')
meson.override_find_program('lsqed-embed', lsqed_embed)
embed = generator(lsqed_embed, output: '@PLAINNAME@.hpp', arguments: ['@INPUT@', '@OUTPUT@'])

# For code that spends longer in the optimiser than it would ever run.
unoptimised = ['optimization=0']
lightly_optimised = get_option('optimization') == '3' ? ['optimization=1'] : []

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
  # A missing library leaves out the parts that need it.
  summary(
    {
      'run-time library': lsqed_runtime_dep.found(),
      'command': lsqed_exe.found(),
      'testing library': lsqed_testing_dep.found(),
    },
    section: 'To be built',
    bool_yn: true,
  )
endif
