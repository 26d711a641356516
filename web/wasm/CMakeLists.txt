# The page's calls into the library. A native build lists them too, for clang-tidy.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/bridge\\.c$")
add_library(calls STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(calls PUBLIC .)
target_link_libraries(calls PUBLIC loopwright_draw loopwright loopwright_internal)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  target_sources(calls PRIVATE bridge.c)
  return()
endif()

foreach(module game page)
  add_executable(${module} bridge.c)
  target_link_libraries(${module} PRIVATE calls)
  set_target_properties(${module} PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # With the stack first, overflowing it traps instead of overwriting data.
  target_link_options(${module} PRIVATE -mexec-model=reactor
    LINKER:--strip-all,--stack-first,-z,stack-size=2097152,--export=malloc,--export=free)
endforeach()
target_compile_definitions(game PRIVATE WEB_GAME_ONLY)
set_target_properties(loopwright loopwright_draw calls game page PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Drawing is a small part of any frame, and every exported game carries it.
target_compile_options(loopwright_draw PRIVATE -Os)

# For wasm, clang leaves loops of unknown length rolled. Unrolling them speeds up the count.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/loops/kernels/portable.c TARGET_DIRECTORY loopwright
  PROPERTIES COMPILE_FLAGS "-fno-vectorize -mllvm -unroll-runtime -mllvm -unroll-count=8")
