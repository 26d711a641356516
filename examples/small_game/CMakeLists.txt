# A game of its own that takes the library with FetchContent:
#   cmake -S . -B build -DLOOPWRIGHT_URL=<the repository's URL>
# With no URL, it looks for an installed Loopwright.
cmake_minimum_required(VERSION 3.25)
project(small_game C)

if(LOOPWRIGHT_URL)
  include(FetchContent)
  FetchContent_Declare(loopwright GIT_REPOSITORY ${LOOPWRIGHT_URL} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(loopwright)
else()
  find_package(loopwright 1 REQUIRED)
endif()

add_executable(small_game ../small_game.c)
target_link_libraries(small_game PRIVATE loopwright::loopwright)
