find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(postfx ${sources})
target_compile_definitions(postfx PRIVATE POSTFX_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising CLI11 takes most of a minute.
target_compile_options(postfx PRIVATE $<$<CONFIG:Release>:-Og>)
target_link_libraries(postfx PRIVATE postfx_report postfx_suite CLI11::CLI11)
add_dependencies(postfx postfx_modules)
