find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(postfx ${sources})
target_compile_definitions(postfx PRIVATE POSTFX_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and optimising CLI11 takes most of a minute.
target_compile_options(postfx PRIVATE $<$<CONFIG:Release>:-Og>)
target_link_libraries(postfx PRIVATE postfx_batch CLI11::CLI11 nlohmann_json::nlohmann_json)
add_dependencies(postfx postfx_codecs)
