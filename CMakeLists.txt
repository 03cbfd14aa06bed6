# For FetchContent and add_subdirectory: the header library and the embedding step. Meson builds
# everything else.
cmake_minimum_required(VERSION 4.4)
project(lsqed LANGUAGES NONE)

include(packaging/lsqed-headers.cmake)
if(NOT lsqed_BOOST_INCLUDE_DIR)
  message(FATAL_ERROR "lsqed needs Boost's headers; set lsqed_BOOST_INCLUDE_DIR to their folder")
endif()
message(STATUS "lsqed: as a subdirectory, this gives lsqed::lsqed and lsqed_embed. "
               "For lsqed::runtime or lsqed::testing, install lsqed and use find_package.")
_lsqed_add_targets("${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/scripts/lsqed-embed")
