# The page: the library as WebAssembly, the game and the studio, in one HTML file.
add_subdirectory(wasm bridge)
if(LOOPWRIGHT_TESTS)
  add_executable(native_answers EXCLUDE_FROM_ALL tests/native_answers.c)
  target_link_libraries(native_answers PRIVATE test_support)
  add_dependencies(tests native_answers)
endif()
if(NOT LOOPWRIGHT_PAGE)
  return()
endif()

find_program(NPM npm)
find_program(WASM_CLANG clang)
if(WASM_CLANG)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.c "#include <stdlib.h>\nint main(void) { return 0; }\n")
  execute_process(COMMAND ${WASM_CLANG} --target=wasm32-wasi probe.c -o probe.wasm
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE wasm_failed ERROR_QUIET)
endif()
if(NOT NPM OR NOT WASM_CLANG OR wasm_failed)
  message(FATAL_ERROR "The browser page needs Node.js with npm, and a clang that links for wasm32-wasi.\n"
    "On Debian: apt-get install nodejs npm clang lld llvm wasi-libc libclang-rt-14-dev-wasm32\n"
    "To build without the page: make PAGE=OFF (or cmake -DLOOPWRIGHT_PAGE=OFF)")
endif()

include(ExternalProject)
set(modules ${CMAKE_CURRENT_BINARY_DIR}/wasm/game.wasm ${CMAKE_CURRENT_BINARY_DIR}/wasm/page.wasm)
# At -O3, clang takes several times as long over the sweep, and every exported game grows.
ExternalProject_Add(wasm SOURCE_DIR ${PROJECT_SOURCE_DIR} BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/wasm
  CMAKE_ARGS --toolchain ${PROJECT_SOURCE_DIR}/cmake/Wasi.cmake --log-level=WARNING
    -DCMAKE_C_COMPILER=${WASM_CLANG} -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DLOOPWRIGHT_WERROR=${LOOPWRIGHT_WERROR}
    -DLOOPWRIGHT_PROGRAM=OFF -DLOOPWRIGHT_THREADS=OFF
  BUILD_ALWAYS ON BUILD_BYPRODUCTS ${modules} INSTALL_COMMAND "")

set(packages ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${packages} DEPENDS package-lock.json
  COMMAND ${NPM} ci --silent --no-audit --no-fund --ignore-scripts
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMENT "Installing the page's packages")

# `game` is what `export` starts from. `page` adds the campaign and the studio, and carries `game`.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS src/* ${PROJECT_SOURCE_DIR}/levels/starters/*)
set(game_inputs ${CMAKE_CURRENT_BINARY_DIR}/wasm/game.wasm)
set(page_inputs ${CMAKE_CURRENT_BINARY_DIR}/wasm/page.wasm ${CMAKE_CURRENT_BINARY_DIR}/game/index.html
  ${LOOPWRIGHT_CAMPAIGN} campaign)
add_library(embedded_page STATIC)
foreach(name game page)
  set(html ${CMAKE_CURRENT_BINARY_DIR}/${name}/index.html)
  add_custom_command(OUTPUT ${html} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMENT "Bundling the ${name}"
    DEPENDS wasm ${${name}_inputs} ${packages} ${inputs} index.html vite.config.ts
    COMMAND ${CMAKE_COMMAND} -E env LOOPWRIGHT_WEB_BUILD=${CMAKE_CURRENT_BINARY_DIR}
            ${NPM} run --silent build -- --mode ${name})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.c)
  configure_file(embedded.c.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${html})
  target_sources(embedded_page PRIVATE ${source})
endforeach()
add_custom_target(page DEPENDS ${html})
add_dependencies(embedded_page page)
target_compile_definitions(embedded_page INTERFACE LOOPWRIGHT_HAS_PAGE)
target_link_libraries(program PRIVATE embedded_page)

if(LOOPWRIGHT_TESTS)
  file(GLOB browser_tests CONFIGURE_DEPENDS tests/*.test.ts)
  foreach(source ${browser_tests})
    cmake_path(GET source STEM name)
    add_test(NAME browser_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/run ${source})
    set_tests_properties(browser_${name} PROPERTIES LABELS browser COST 20 TIMEOUT 300
      ENVIRONMENT "LOOPWRIGHT=$<TARGET_FILE:program>;LOOPWRIGHT_WEB_BUILD=${CMAKE_CURRENT_BINARY_DIR}")
  endforeach()
  set_tests_properties(browser_firefox PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPING)
endif()
