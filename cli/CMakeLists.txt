find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(postfx_cli OBJECT ${sources})
target_compile_definitions(postfx_cli PRIVATE POSTFX_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising CLI11 takes most of a minute.
target_compile_options(postfx_cli PRIVATE $<$<CONFIG:Release>:-Og>)
target_link_libraries(postfx_cli PRIVATE postfx_report postfx_suite CLI11::CLI11)

add_executable(postfx)
target_link_libraries(postfx PRIVATE postfx_cli)
add_dependencies(postfx postfx_modules)
