# postfx_embed(TARGET FUNCTION ROOT HEADER) compiles every file under ROOT into TARGET, as the
# definition of `std::span<const EmbeddedFile> FUNCTION()`, which HEADER declares.
# The same file, run as a script, writes that definition at build time.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(postfx_embed target function root header)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${root}/*")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded.cpp")
    # The list is an input too, so that removing a file is noticed.
    file(CONFIGURE OUTPUT "${output}.list" CONTENT "${files}")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}" "-DFUNCTION=${function}" "-DHEADER=${header}"
              "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS ${files} "${output}.list" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endfunction()
  return()
endif()

file(GLOB_RECURSE paths RELATIVE "${ROOT}" "${ROOT}/*")
# Families in order, and "blur" before "blur-more".
list(TRANSFORM paths REPLACE "\\." " ")
list(SORT paths)
list(TRANSFORM paths REPLACE " " ".")
set(entries "")
foreach(path IN LISTS paths)
  file(READ "${ROOT}/${path}" text)
  string(APPEND entries "    {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"${HEADER}\"

std::span<const postfx::EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
