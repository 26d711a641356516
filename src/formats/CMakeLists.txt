# Godot resources and mappings need only libc, so that the add-on can have them on every platform.
file(GLOB_RECURSE libc_only_sources CONFIGURE_DEPENDS mapping/*.c godot/*.c)
add_library(loopwright_tres STATIC ${libc_only_sources})
target_link_libraries(loopwright_tres PUBLIC loopwright PRIVATE $<BUILD_INTERFACE:loopwright_internal>)
foreach(script map_data tile_spawn entity_spawn)
  loopwright_embed(loopwright_tres lw_${script}_gd ${PROJECT_SOURCE_DIR}/godot/addons/loopwright/${script}.gd)
endforeach()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  add_library(loopwright_formats STATIC formats.c left_out/tiled_and_ldtk.c)
  target_link_libraries(loopwright_formats PUBLIC loopwright_tres PRIVATE loopwright_internal)
endif()

# A build for the add-on adds this folder without the program.
if(NOT LOOPWRIGHT_PROGRAM)
  return()
endif()

pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET expat jansson zlib libzstd)
file(GLOB sources CONFIGURE_DEPENDS *.c tiled/*.c tiled/*/*.c ldtk/*.c)
add_library(loopwright_formats STATIC ${sources})
target_link_libraries(loopwright_formats PUBLIC loopwright_tres
  PRIVATE $<BUILD_INTERFACE:loopwright_internal> $<BUILD_INTERFACE:PkgConfig::FORMATS>
  INTERFACE "$<INSTALL_INTERFACE:${FORMATS_LIBRARIES}>")
