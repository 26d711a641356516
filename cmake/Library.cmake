# libloopwright: everything that needs only libc and header-only libraries.

# Copied, so that a cross build sees this header and none of the others beside it.
find_file(LOOPWRIGHT_XXHASH xxhash.h PATHS /usr/include /usr/local/include /opt/homebrew/include
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${LOOPWRIGHT_XXHASH} ${PROJECT_BINARY_DIR}/third_party/xxhash.h COPYONLY)

set(library_sources)
foreach(folder base model walk loops level puzzlescript rules play edit design formats/collections formats/movingai service)
  file(GLOB_RECURSE folder_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.c)
  list(APPEND library_sources ${folder_sources})
endforeach()

# Linking this gives a target the headers under src/.
add_library(loopwright_internal INTERFACE)
target_include_directories(loopwright_internal INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_include_directories(loopwright_internal SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/third_party)

add_library(loopwright STATIC ${library_sources})
add_library(loopwright::loopwright ALIAS loopwright)
target_include_directories(loopwright PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(loopwright PRIVATE $<BUILD_INTERFACE:loopwright_internal>)
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # See src/base/processor.h.
  include(CheckCCompilerFlag)
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move LOOPWRIGHT_UNALIGNED_MOVES)
  if(LOOPWRIGHT_UNALIGNED_MOVES)
    target_compile_options(loopwright PRIVATE -Wa,-muse-unaligned-vector-move)
    target_compile_definitions(loopwright PRIVATE LW_UNALIGNED_VECTOR_MOVES)
  endif()
endif()
set(system_libraries)
if(UNIX)
  list(APPEND system_libraries m)
endif()
if(LOOPWRIGHT_THREADS)
  find_package(OpenMP COMPONENTS C)
  if(OpenMP_C_FOUND)
    list(APPEND system_libraries OpenMP::OpenMP_C)
  endif()
endif()
target_link_libraries(loopwright PRIVATE ${system_libraries})

# For a host that brings its own thread pool. Only the file that starts threads is compiled again.
add_library(loopwright_without_openmp STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/src/base/threads.c
  "$<FILTER:$<TARGET_OBJECTS:loopwright>,EXCLUDE,/base/threads\\.c>")
add_dependencies(loopwright_without_openmp loopwright)
target_link_libraries(loopwright_without_openmp PRIVATE loopwright_internal)
