add_custom_target(benchmarks DEPENDS program)

file(GLOB sources CONFIGURE_DEPENDS *_bench.c)
foreach(source ${sources} difficulty/rate_walks.c)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(benchmarks ${name})
endforeach()
