cmake_minimum_required(VERSION 4.4)
project(thermometer CXX)

include(FetchContent)
# The checkout that holds this example. For your copy, write GIT_REPOSITORY and GIT_TAG.
FetchContent_Declare(lsqed SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../..)
FetchContent_MakeAvailable(lsqed)

add_executable(thermometer main.cpp proofs.cpp)
target_link_libraries(thermometer PRIVATE lsqed::lsqed)
lsqed_embed(thermometer calibration.csv)
