# Finds Boost's headers for each machine.

hana = 'boost/hana/basic_tuple.hpp'
is_named = meson.has_external_property('boost_root') or meson.has_external_property('boost_includedir')

boost_deps = {}
foreach machine : machines
  native = machine == 'build'
  if native or is_named or not meson.is_cross_build()
    # Meson misses some installations that the compiler finds, such as conda-forge's headers.
    boost_dep = dependency('boost', include_type: 'system', native: native, required: false)
  elif cpp.has_header(hana) or not has_native
    boost_dep = dependency('', required: false)
  else
    # Hana suits any target, but the folder that holds it has the build machine's C library too.
    # So the target gets a link to Boost alone, from wherever the native compiler reads it.
    finder = meson.get_compiler('cpp', native: true).cmd_array() + get_option('build.cpp_args')
    if meson.has_external_property('boost_root', native: true)
      finder += ['-I', meson.get_external_property('boost_root', native: true) / 'include']
    endif
    version_header = 'boost/version.hpp'
    markers = run_command(finder, '-E', '-include', version_header, '-xc++', '/dev/null', check: false)
    foreach quoted : markers.stdout().split('"')
      if quoted.endswith(version_header)
        folder = import('fs').parent(quoted)
        run_command('ln', '-sfn', folder, meson.current_build_dir() / 'boost', check: true)
        break
      endif
    endforeach
    boost_dep = declare_dependency(compile_args: '-isystem' + meson.current_build_dir())
  endif
  boost_deps += {machine: boost_dep}
endforeach

cpp.has_header(hana, dependencies: boost_dep, required: true)
