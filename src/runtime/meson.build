runtime_sources += files('fit.cpp', 'moments.cpp')
runtime_sources += files('text/escape.cpp', 'text/number.cpp')
