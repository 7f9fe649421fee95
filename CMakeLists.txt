cmake_minimum_required(VERSION 3.25)
project(postfx VERSION 0.1.0 LANGUAGES C CXX)

option(POSTFX_TESTS "Build the tests" ON)
option(POSTFX_WERROR "Treat warnings in postfx's own source as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The lint and the sanitizers read each folder as one file, which takes a fraction of the time.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# The modules share code with the program, and each exports one symbol.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/modules")
set(CMAKE_BUILD_RPATH "$ORIGIN/modules")

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(GNUInstallDirs)
include(cmake/Embed.cmake)
include(cmake/Glad.cmake)

# postfx_use(TARGET SCOPE PACKAGE...) links a target to pkg-config packages.
function(postfx_use target scope)
  foreach(package IN LISTS ARGN)
    pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
    target_link_libraries(${target} ${scope} PkgConfig::${package})
  endforeach()
endfunction()

add_compile_options(-Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${POSTFX_WERROR}>:-Werror>)

add_subdirectory(lib)
add_subdirectory(cli)
include(cmake/Install.cmake)
if(POSTFX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
