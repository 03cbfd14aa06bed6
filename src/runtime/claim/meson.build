runtime_sources += files(
  'judge.cpp',
  'nearest_minimiser.cpp',
)
