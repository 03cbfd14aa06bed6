cmake_minimum_required(VERSION 4.4)
project(consumer CXX)
enable_testing()

find_package(lsqed 0.1 REQUIRED COMPONENTS runtime testing)
find_package(GTest REQUIRED)

add_executable(thermometer main.cpp proofs.cpp)
lsqed_embed(thermometer calibration.csv)
target_link_libraries(thermometer lsqed::lsqed)

add_executable(runtime runtime.cpp)
target_link_libraries(runtime lsqed::runtime)

add_executable(audit in_a_test.cpp)
target_link_libraries(audit lsqed::testing GTest::gtest_main)

foreach(name thermometer runtime audit)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
