# The tools and libraries, for a system whose own are too old. docs/tutorial.md has the commands.
name: lsqed
channels:
  - conda-forge
dependencies:
  - gxx>=16
  - meson
  - ninja
  - pkg-config
  - cmake>=4.4
  - libboost-headers
  - gmp
  - mpfr
  - libhwy
  - eigen
  - fast_float
  - fmt
  - jsoncpp
  - cli11
  - gtest
  - gmock
  - rapidcheck
  - gsl
  - nodejs>=26
  - meson-python
  - pybind11
  - pip
  - pytest
  - pandas
  - mypy
