cmake_minimum_required(VERSION 3.25)
file(STRINGS include/loopwright/base.h version_line REGEX "define LW_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(loopwright VERSION ${version} LANGUAGES C
  DESCRIPTION "Engine, solver and level studio for grid puzzle games")

# A game that embeds the library gets the library alone, linked to nothing but libc.
option(LOOPWRIGHT_PROGRAM "Build the program, and the file formats and pictures it needs" ${PROJECT_IS_TOP_LEVEL})
option(LOOPWRIGHT_TESTS "Add the tests, examples and benchmarks" ${LOOPWRIGHT_PROGRAM})
option(LOOPWRIGHT_THREADS "Use OpenMP where the compiler has it" ${PROJECT_IS_TOP_LEVEL})
option(LOOPWRIGHT_WERROR "Treat warnings as errors" OFF)
option(LOOPWRIGHT_FUZZ "Build the libFuzzer targets (clang only)" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(NOT MSVC)
  # Hooks share one signature, so many ignore a parameter.
  # Without contraction, computed ratings are the same on every processor.
  add_compile_options(-Wall -Wextra -Wshadow -Wno-unused-parameter -ffp-contract=off $<$<BOOL:${LOOPWRIGHT_WERROR}>:-Werror>)
endif()

include(cmake/Library.cmake)
include(cmake/Campaign.cmake)
if(LOOPWRIGHT_PROGRAM)
  find_package(PkgConfig REQUIRED)
  include(cmake/Embed.cmake)
  add_subdirectory(cli)
endif()
if(LOOPWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
