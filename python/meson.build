libraries = {
  'GMP 6.2 or later': gmp_dep[0].found() and gmp_dep[1].found(),
  'Highway': highway_dep.found(),
  'Eigen': eigen_dep.found(),
  'fmt': fmt_dep.found(),
  'JsonCpp': jsoncpp_dep.found(),
  'fast_float': fast_float_dep.found(),
}
missing = []
foreach name, found : libraries
  missing += found ? [] : [name]
endforeach
if missing.length() > 0
  error('lsqed needs these C++ libraries, which were not found: ' + ', '.join(missing) + '''.
On Debian or Ubuntu:
  apt install pkg-config libboost-dev libgmp-dev libhwy-dev libeigen3-dev libfmt-dev libjsoncpp-dev libfast-float-dev''')
endif

python = import('python').find_installation(pure: false)
# The pybind11 that pip chose for this Python. pkg-config would prefer the system's, however old.
pybind11_headers = run_command(python, '-c', 'import pybind11; print(pybind11.get_include())', check: true)

python.extension_module(
  '_core',
  files('core/audit.cpp', 'core/fit.cpp', 'core/module.cpp'),
  cpp_args: ['-isystem' + pybind11_headers.stdout().strip(), '-DLSQED_VERSION="@0@"'.format(meson.project_version())],
  dependencies: [lsqed_runtime_dep, python.dependency().as_system()],
  override_options: ['optimization=1'],  # It only converts arguments.
  install: true,
  subdir: 'lsqed',
)

python.install_sources(
  'lsqed/__init__.py',
  'lsqed/_answers.py',
  'lsqed/_arrays.py',
  'lsqed/_audit.py',
  'lsqed/_core.pyi',
  'lsqed/_engine.py',
  'lsqed/_estimator.py',
  'lsqed/_fit.py',
  'lsqed/_function.py',
  'lsqed/_inference.py',
  'lsqed/_layout.py',
  'lsqed/_names.py',
  'lsqed/_report.py',
  'lsqed/_request.py',
  'lsqed/_settings.py',
  'lsqed/_source.py',
  'lsqed/_trial.py',
  'lsqed/_witness.py',
  'lsqed/py.typed',
  subdir: 'lsqed',
)
python.install_sources(
  'lsqed/grade/__init__.py',
  'lsqed/grade/__main__.py',
  'lsqed/grade/_journal.py',
  'lsqed/grade/_loading.py',
  'lsqed/grade/_marking.py',
  'lsqed/grade/_reading.py',
  'lsqed/grade/_supervisor.py',
  'lsqed/grade/_worker.py',
  subdir: 'lsqed/grade',
)
