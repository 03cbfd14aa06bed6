runtime_sources += files(
  'fine_eigenvectors.cpp',
  'modes.cpp',
  'rough_eigenvectors.cpp',
  'spectrum.cpp',
  'standardised.cpp',
)
