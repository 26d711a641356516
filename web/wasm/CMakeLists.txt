# The page's calls into the library. A native build lists them too, for clang-tidy.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/bridge\\.c$")
add_library(calls STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(calls PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_compile_definitions(calls PRIVATE _GNU_SOURCE)
target_link_libraries(calls PUBLIC loopwright_draw loopwright loopwright_internal)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  target_sources(calls PRIVATE bridge.c)
  return()
endif()

# A folder that the page opens is served by the program's own code, over folder/posix.c.
set(folder_sources files/collection_files files/files files/level_companions files/level_files
  files/level_source files/mapping_draft files/pack_entries files/path_sandbox
  server/folder server/listing server/moving server/requests)
list(TRANSFORM folder_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/cli/\\0.c")
target_sources(calls PRIVATE ${folder_sources})
set_source_files_properties(${folder_sources} PROPERTIES
  COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/folder/posix.h")
target_link_libraries(calls PUBLIC loopwright_formats)
target_link_options(calls PUBLIC
  LINKER:--wrap=stat,--wrap=lstat,--wrap=access,--wrap=realpath,--wrap=fopen,--wrap=scandir,--wrap=mkdir,--wrap=rename)
# With bulk memory, clang takes errno for a thread's own, and this libc has no threads.
target_compile_options(calls PRIVATE -mno-bulk-memory)
# Its headers name these libraries' types, though it calls none of them.
foreach(header popt.h jansson.h jansson_config.h)
  find_file(LOOPWRIGHT_${header} ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  configure_file(${LOOPWRIGHT_${header}} ${PROJECT_BINARY_DIR}/third_party/${header} COPYONLY)
endforeach()

foreach(module game page)
  add_executable(${module} bridge.c)
  target_link_libraries(${module} PRIVATE calls)
  set_target_properties(${module} PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # With the stack first, overflowing it traps instead of overwriting data.
  target_link_options(${module} PRIVATE -mexec-model=reactor
    LINKER:--strip-all,--compress-relocations,--stack-first,-z,stack-size=2097152
    LINKER:--export=malloc,--export=free,--wrap=clock_gettime)
endforeach()
target_compile_definitions(game PRIVATE WEB_GAME_ONLY)
set_target_properties(loopwright loopwright_draw loopwright_tres loopwright_formats calls game page
  PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Drawing is a small part of any frame, and every exported game carries it.
target_compile_options(loopwright_draw PRIVATE -Os)

# So is all that runs once for a click, or once for a level.
foreach(folder edit level play service formats rules/load puzzlescript/parse puzzlescript/compile puzzlescript/text)
  file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.c)
  set_source_files_properties(${cold_sources} TARGET_DIRECTORY loopwright PROPERTIES COMPILE_OPTIONS -Os)
endforeach()
foreach(library calls loopwright_tres loopwright_formats)
  target_compile_options(${library} PRIVATE -Os)
endforeach()
