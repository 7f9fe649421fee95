# A renderer's own tests, built against an installed postfx.
cmake_minimum_required(VERSION 3.20)
project(renderer_tests LANGUAGES CXX)

find_package(postfx 0.1 REQUIRED)
find_package(GTest REQUIRED)

add_executable(renderer_tests renderer_test.cpp)
target_link_libraries(renderer_tests PRIVATE postfx::postfx GTest::gmock_main)
