# A library for each folder. USES names the folders that it may depend on.

# postfx_library(NAME [USES library...] [PACKAGES package...] [SOURCES glob...])
function(postfx_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PACKAGES;SOURCES")
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp" ${arg_SOURCES})
  add_library(postfx_${name} STATIC ${sources})
  set_target_properties(postfx_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  target_include_directories(postfx_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  list(TRANSFORM arg_USES PREPEND postfx_)
  target_link_libraries(postfx_${name} PUBLIC ${arg_USES})
  postfx_use(postfx_${name} PUBLIC ${arg_PACKAGES})
endfunction()

postfx_library(base PACKAGES fmt muparser tomlplusplus)
target_link_libraries(postfx_base PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

postfx_library(image USES base PACKAGES lcms2 libdeflate libisal libjpeg
               SOURCES image/bmp/*.cpp image/ico/*.cpp image/jpeg/*.cpp image/metadata/*.cpp
                       image/png/*.cpp image/pnm/*.cpp image/psd/*.cpp)

postfx_library(glsl USES base)
postfx_embed(postfx_glsl postfx::glsl::embedded_shaders "${PROJECT_SOURCE_DIR}/shaders" glsl/embedded.h)

postfx_library(mesh USES base PACKAGES glm)

postfx_library(graph USES glsl image mesh)
postfx_library(effects USES graph)
postfx_library(import USES graph PACKAGES nlohmann_json pugixml SOURCES import/*/*.cpp)
postfx_library(pipeline USES effects import)
postfx_library(plan USES graph)

postfx_library(gl USES graph)
pkg_check_modules(egl REQUIRED QUIET egl)  # its headers; the library is loaded on first need
target_include_directories(postfx_gl SYSTEM PRIVATE ${egl_INCLUDE_DIRS})
target_link_libraries(postfx_gl PRIVATE glad)

postfx_library(render USES gl plan)
target_link_libraries(postfx_render PRIVATE glad)
postfx_library(audio USES base)
postfx_library(batch USES audio pipeline render PACKAGES libxxhash)
postfx_library(compare USES image)
postfx_library(suite USES batch compare)

postfx_library(report USES compare PACKAGES nlohmann_json pugixml)
postfx_embed(postfx_report postfx::report_page_files "${CMAKE_CURRENT_SOURCE_DIR}/report/page" report/html.h)

# The public library, libpostfx.so.
add_library(postfx_api SHARED api/api.cpp)
target_sources(postfx_api PUBLIC FILE_SET HEADERS BASE_DIRS api/include
                                 FILES api/include/postfx/postfx.h api/include/postfx/gtest.h)
target_compile_features(postfx_api PUBLIC cxx_std_17)
target_link_libraries(postfx_api PRIVATE postfx_suite)
target_link_options(postfx_api PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map")
set_target_properties(postfx_api PROPERTIES OUTPUT_NAME postfx EXPORT_NAME postfx VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(postfx_api postfx_modules)

# postfx_module(NAME LIBRARY SOURCES file... PACKAGES package...) makes modules/postfx-NAME.so from
# files in LIBRARY/modules.
add_custom_target(postfx_modules)
function(postfx_module name library)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;PACKAGES")
  list(TRANSFORM arg_SOURCES PREPEND ${library}/modules/)
  add_library(postfx-${name} MODULE ${arg_SOURCES})
  set_target_properties(postfx-${name} PROPERTIES PREFIX "")
  target_link_libraries(postfx-${name} PRIVATE postfx_${library})
  target_link_options(postfx-${name} PRIVATE LINKER:--as-needed)
  postfx_use(postfx-${name} PRIVATE ${arg_PACKAGES})
  add_dependencies(postfx_modules postfx-${name})
endfunction()

postfx_module(sound audio SOURCES sound.cpp PACKAGES sndfile)
postfx_module(models mesh SOURCES models.cpp PACKAGES assimp)
postfx_module(avif image SOURCES avif.cpp PACKAGES libavif)
postfx_module(heic image SOURCES heic.cpp PACKAGES libheif)
postfx_module(webp image SOURCES webp.cpp PACKAGES libwebpdemux libwebpmux)
postfx_module(tiff image SOURCES tiff.cpp tiff_metadata.cpp tiff_pixels.cpp tiff_write.cpp
             PACKAGES libtiff-4 Imath)
postfx_module(exr image SOURCES exr.cpp exr_attributes.cpp exr_read.cpp exr_write.cpp PACKAGES OpenEXR)
postfx_module(oiio image SOURCES oiio.cpp oiio_metadata.cpp oiio_read.cpp oiio_write.cpp PACKAGES OpenImageIO)
postfx_module(gif image SOURCES gif.cpp palette.cpp)
find_package(GIF 5.2 REQUIRED)
target_link_libraries(postfx-gif PRIVATE GIF::GIF)
