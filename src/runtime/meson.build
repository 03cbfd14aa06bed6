runtime_sources += files('fit.cpp', 'moments.cpp')
