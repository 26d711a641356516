# Sprites, scenes and pictures, which need only libc and the header stb_image.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(NOT LOOPWRIGHT_PROGRAM)
  list(FILTER sources EXCLUDE REGEX "/raster/[^/]*$")
endif()
add_library(loopwright_draw STATIC ${sources})
add_library(loopwright::draw ALIAS loopwright_draw)
target_link_libraries(loopwright_draw PUBLIC loopwright PRIVATE $<BUILD_INTERFACE:loopwright_internal>)
loopwright_embed(loopwright_draw lw_sprites_svg ${PROJECT_SOURCE_DIR}/art/sprites.svg)

# Copied, as xxHash's header is.
find_file(LOOPWRIGHT_STB_IMAGE stb_image.h PATHS /usr/include /usr/local/include /opt/homebrew/include
  PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${LOOPWRIGHT_STB_IMAGE} ${PROJECT_BINARY_DIR}/third_party/stb_image.h COPYONLY)

if(LOOPWRIGHT_PROGRAM)
  # Only their headers: raster/ opens the libraries when it needs them.
  pkg_check_modules(GRAPHICS REQUIRED librsvg-2.0 cairo-pdf pangocairo cgif)
  target_include_directories(loopwright_draw SYSTEM PRIVATE ${GRAPHICS_INCLUDE_DIRS})
  target_link_libraries(loopwright_draw PRIVATE ${CMAKE_DL_LIBS})
endif()
