# Current toolchains, beside Debian 12's. docs/architecture.md has the commands.
name: lsqed
channels:
  - conda-forge
dependencies:
  - gxx
  - meson
  - ninja
  - pkg-config
  - cmake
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
  - nodejs
