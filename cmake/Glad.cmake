# The target `glad`: OpenGL's loader, generated at build time by the glad package.

# The first python3 on the path may be a user's own, which lacks the system's packages.
function(has_glad result python)
  execute_process(COMMAND "${python}" -c "import glad.generator" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(GLAD_PYTHON python3 VALIDATOR has_glad)
if(NOT GLAD_PYTHON)
  message(FATAL_ERROR "No python3 has glad 2 (Debian: python3-glad). scripts/setup installs it.")
endif()

set(glad_dir "${CMAKE_BINARY_DIR}/glad")
add_custom_command(
  OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/include/glad/gl.h"
  COMMAND "${GLAD_PYTHON}" -m glad --quiet --reproducible --api gl:compatibility=4.5
          --extensions= --out-path "${glad_dir}" c
  VERBATIM)
add_library(glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "${glad_dir}/include")
