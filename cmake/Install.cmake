# A tree that works wherever it is moved, and a Debian package of it.

include(CMakePackageConfigHelpers)

set(modules "${CMAKE_INSTALL_LIBDIR}/postfx")
file(RELATIVE_PATH from_program "/${CMAKE_INSTALL_BINDIR}" "/${modules}")
get_target_property(module_targets postfx_modules MANUALLY_ADDED_DEPENDENCIES)

# What is installed is linked with its final run path. CMake would pad one that it has to rewrite
# with empty entries, and for those the loader takes libraries from the current folder.
add_executable(postfx_to_install)
target_link_libraries(postfx_to_install PRIVATE postfx_cli)
set_target_properties(postfx_to_install PROPERTIES OUTPUT_NAME postfx RUNTIME_OUTPUT_DIRECTORY to-install
                                                   INSTALL_RPATH "$ORIGIN/${from_program}")
set_target_properties(postfx_api PROPERTIES INSTALL_RPATH "$ORIGIN/postfx;$ORIGIN/modules")
set_target_properties(postfx_to_install postfx_api ${module_targets} PROPERTIES
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS postfx_to_install)
install(TARGETS ${module_targets} LIBRARY DESTINATION "${modules}")
install(TARGETS postfx_api EXPORT postfx FILE_SET HEADERS)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/postfx")
install(EXPORT postfx NAMESPACE postfx:: FILE postfx-config.cmake DESTINATION "${package}")
write_basic_package_version_file(postfx-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/postfx-config-version.cmake" DESTINATION "${package}")

add_custom_command(OUTPUT postfx.1 DEPENDS postfx
                   COMMAND "${CMAKE_COMMAND}" -E env --unset=POSTFX_PATH $<TARGET_FILE:postfx> help --man > postfx.1)
add_custom_target(man_page ALL DEPENDS postfx.1)
install(FILES "${PROJECT_BINARY_DIR}/postfx.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

set(data "${CMAKE_INSTALL_DATADIR}")
install(FILES cli/completions/postfx.bash DESTINATION "${data}/bash-completion/completions" RENAME postfx)
install(FILES cli/completions/_postfx DESTINATION "${data}/zsh/vendor-completions")
install(FILES cli/completions/postfx.fish DESTINATION "${data}/fish/vendor_completions.d")
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The postfx authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "run shaders over pictures, with no display")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Runs pipelines of GPU passes over files, folders and pipes, and checks the\nresults against golden images.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are opened at run time, so nothing links them. Mesa renders where there is no GPU.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
include(CPack)
