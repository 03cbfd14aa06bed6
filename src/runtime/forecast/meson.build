runtime_sources += files(
  'arrival.cpp',
  'ball.cpp',
  'block.cpp',
  'exact_steps.cpp',
  'forecast.cpp',
  'sketch.cpp',
  'trajectory.cpp',
)
