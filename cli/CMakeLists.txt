pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(NCURSES REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(program ${sources})
set_target_properties(program PROPERTIES OUTPUT_NAME loopwright RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(program PRIVATE .)
target_compile_definitions(program PRIVATE _GNU_SOURCE)
target_link_libraries(program PRIVATE loopwright loopwright_internal ${CMAKE_DL_LIBS})
# See process/memory_limit.c.
target_link_options(program PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
if(OpenMP_C_FOUND AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # See process/openmp.c.
  find_library(LOOPWRIGHT_STATIC_GOMP libgomp.a HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  target_link_libraries(program PRIVATE $<$<BOOL:${LOOPWRIGHT_STATIC_GOMP}>:${LOOPWRIGHT_STATIC_GOMP}>)
endif()
target_link_libraries(program PRIVATE PkgConfig::POPT PkgConfig::NCURSES PkgConfig::JANSSON PkgConfig::ZLIB)

loopwright_embed(program cli_campaign ${LOOPWRIGHT_CAMPAIGN})
add_dependencies(program campaign)

target_link_libraries(program PRIVATE loopwright_formats loopwright_draw)
