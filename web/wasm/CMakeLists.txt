# The page's calls into the library. Built natively too, so that tests can compare the two.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(bridge OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(bridge PUBLIC .)
target_link_libraries(bridge PUBLIC loopwright loopwright_internal)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  add_executable(core)
  target_link_libraries(core PRIVATE bridge)
  set_target_properties(loopwright bridge core PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  set_target_properties(core PROPERTIES
    OUTPUT_NAME loopwright SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # With the stack first, overflowing it traps instead of overwriting data.
  target_link_options(core PRIVATE -mexec-model=reactor
    LINKER:--strip-all,--stack-first,-z,stack-size=2097152,--export=malloc,--export=free)
endif()
