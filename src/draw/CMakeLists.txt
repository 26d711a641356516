# Pictures as lists of shapes, and as SVG. The program paints the other formats (cli/raster).
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(loopwright_draw STATIC ${sources})
target_link_libraries(loopwright_draw PUBLIC loopwright PRIVATE $<BUILD_INTERFACE:loopwright_internal>)
loopwright_embed(loopwright_draw lw_sprites_svg ${PROJECT_SOURCE_DIR}/art/sprites.svg)
