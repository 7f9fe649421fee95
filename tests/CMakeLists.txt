find_package(GTest REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
include(GoogleTest)

# The tests spend their time in the libraries, and the compiler its time in GoogleTest's templates.
add_compile_options($<$<CONFIG:Release>:-Og>)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC postfx_image GTest::gmock_main)
target_compile_definitions(test_support PRIVATE POSTFX_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                POSTFX_BINARY_DIR="${PROJECT_BINARY_DIR}"
                                                POSTFX_PYTHON="${GLAD_PYTHON}")

# postfx_tests(NAME FOLDERS folder... USES library...) makes the program NAME_tests.
function(postfx_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support ${arg_USES})
  add_dependencies(${name}_tests postfx_modules)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

# These link no GL, so they cannot come to need a context.
postfx_tests(unit FOLDERS base glsl effects pipeline plan image compare
             USES postfx_compare postfx_pipeline postfx_plan)
postfx_tests(render FOLDERS render import USES postfx_batch)
postfx_tests(cli FOLDERS api cli suite USES postfx_pipeline nlohmann_json::nlohmann_json)
add_dependencies(render_tests postfx)
add_dependencies(cli_tests postfx)

set_source_files_properties(render/formulas.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_test(NAME goldens COMMAND postfx test "${PROJECT_SOURCE_DIR}/golden" --report goldens.html)
# The python3 that has glad is the system's, and so has Selenium and scikit-image too.
file(GLOB scripts CONFIGURE_DEPENDS */*_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND "${GLAD_PYTHON}" -B "${script}" $<TARGET_FILE:postfx>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()
set_tests_properties(goldens PROPERTIES TIMEOUT 300)
