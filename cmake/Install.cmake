# Install rules, the files by which other builds find the library, and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The soname's number. It rises when programs must be compiled again, even if their source need not change.
set(binary_interface 2)

# The same objects as the static library; only what is marked LW_API is visible.
add_library(loopwright_shared SHARED $<TARGET_OBJECTS:loopwright>)
add_dependencies(loopwright_shared loopwright)
set_target_properties(loopwright_shared PROPERTIES
  OUTPUT_NAME loopwright EXPORT_NAME shared VERSION ${binary_interface}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
  SOVERSION ${binary_interface})
target_include_directories(loopwright_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(loopwright_shared PRIVATE ${system_libraries})
target_compile_definitions(loopwright PRIVATE LW_BUILDING_SHARED)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/loopwright)
install(TARGETS loopwright loopwright_shared EXPORT libraries)
install(DIRECTORY include/loopwright TYPE INCLUDE)
install(EXPORT libraries NAMESPACE loopwright:: DESTINATION ${package_folder})
configure_file(cmake/loopwright-config.cmake.in loopwright-config.cmake @ONLY)
write_basic_package_version_file(loopwright-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/loopwright-config.cmake
  ${PROJECT_BINARY_DIR}/loopwright-config-version.cmake DESTINATION ${package_folder})

# Relative to the file itself, so that it is right under any prefix.
file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/loopwright.pc.in loopwright.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/loopwright.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT LOOPWRIGHT_PROGRAM)
  return()
endif()

foreach(part draw tres formats)
  set_target_properties(loopwright_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS loopwright_${part} EXPORT libraries)
endforeach()

install(TARGETS program)
install(DIRECTORY levels/ DESTINATION ${CMAKE_INSTALL_DATADIR}/loopwright/levels)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)

function(install_manual form name folder)
  set(file ${PROJECT_BINARY_DIR}/manual.${form})
  add_custom_command(OUTPUT ${file} DEPENDS program COMMAND program manual ${form} > ${file})
  add_custom_target(manual_${form} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder} RENAME ${name})
endfunction()
install_manual(man loopwright.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_manual(bash loopwright ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_manual(zsh _loopwright ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install_manual(fish loopwright.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Loopwright authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/dist)
set(CPACK_PACKAGE_DESCRIPTION "Counts every way to win a loop puzzle, tightens and generates levels,
and holds the game, the level studio and the C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Opened at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "librsvg2-2, libcairo2, libpangocairo-1.0-0, libcgif0, libmicrohttpd12")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core")
include(CPack)
