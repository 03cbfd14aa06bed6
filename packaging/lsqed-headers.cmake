# The header library for CMake, whether lsqed is installed or is a subdirectory.

find_path(lsqed_BOOST_INCLUDE_DIR boost/hana/basic_tuple.hpp)
# Hana suits any target, so a cross build may borrow the build machine's.
find_path(lsqed_BOOST_INCLUDE_DIR boost/hana/basic_tuple.hpp
  PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)

function(_lsqed_add_targets headers embedder)
  if(TARGET lsqed::lsqed)
    return()
  endif()
  set(boost "${lsqed_BOOST_INCLUDE_DIR}")
  if(CMAKE_CROSSCOMPILING)
    # A link to Boost alone, since its folder may have the build machine's C library too.
    set(boost "${CMAKE_CURRENT_BINARY_DIR}/lsqed-boost")
    file(MAKE_DIRECTORY "${boost}")
    file(CREATE_LINK "${lsqed_BOOST_INCLUDE_DIR}/boost" "${boost}/boost" SYMBOLIC)
  endif()
  add_library(lsqed::lsqed INTERFACE IMPORTED GLOBAL)
  set_target_properties(lsqed::lsqed PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${headers};${boost}"
    INTERFACE_COMPILE_FEATURES cxx_std_20)
  add_executable(lsqed::embed IMPORTED GLOBAL)
  set_target_properties(lsqed::embed PROPERTIES IMPORTED_LOCATION "${embedder}")
endfunction()

# lsqed_embed(TARGET FILE...) lets the target include "FILE.hpp", which is remade when FILE changes.
function(lsqed_embed target)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/lsqed-embedded/${target}")
  file(MAKE_DIRECTORY "${folder}")
  target_include_directories(${target} PRIVATE "${folder}")
  foreach(file IN LISTS ARGN)
    get_filename_component(path "${file}" ABSOLUTE)
    get_filename_component(name "${file}" NAME)
    add_custom_command(OUTPUT "${folder}/${name}.hpp"
      COMMAND lsqed::embed "${path}" "${folder}/${name}.hpp" DEPENDS "${path}" VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}.hpp")
  endforeach()
endfunction()
