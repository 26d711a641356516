# The add-on, and a project in the build folder that holds it with the demo.

if(NOT "$ENV{GODOT}" STREQUAL "")
  find_program(godot_given NAMES $ENV{GODOT} NO_CACHE REQUIRED)
  set(GODOT ${godot_given} CACHE FILEPATH "Godot 4.5 or later" FORCE)
endif()
find_program(GODOT NAMES godot4 godot DOC "Godot 4.5 or later")
set(godot_version 0)
if(GODOT)
  execute_process(COMMAND ${GODOT} --headless --version OUTPUT_VARIABLE output TIMEOUT 60)
  string(REGEX MATCH "[0-9]+\\.[0-9]+" godot_version "${output}")
endif()
if(NOT godot_version VERSION_GREATER_EQUAL 4.5)
  set(notice "*** SKIPPING THE GODOT ADD-ON AND ITS TESTS: set GODOT to Godot 4.5 or later ***")
  message(NOTICE ${notice})
  add_custom_target(godot_dist COMMAND ${CMAKE_COMMAND} -E echo ${notice} VERBATIM)
  if(LOOPWRIGHT_TESTS)
    add_test(NAME godot COMMAND ${CMAKE_COMMAND} -E echo ${notice})
    set_tests_properties(godot PROPERTIES LABELS godot SKIP_REGULAR_EXPRESSION SKIPPING)
  endif()
  return()
endif()

# Dumped now, so that the linter finds it before anything is built.
set(interface ${CMAKE_CURRENT_BINARY_DIR}/interface-${godot_version})
if(NOT EXISTS ${interface}/gdextension_interface.h)
  file(MAKE_DIRECTORY ${interface})
  execute_process(COMMAND ${GODOT} --headless --dump-gdextension-interface
    WORKING_DIRECTORY ${interface} OUTPUT_QUIET TIMEOUT 60 COMMAND_ERROR_IS_FATAL ANY)
endif()

set(project ${CMAKE_CURRENT_BINARY_DIR}/project)
set(addon ${project}/addons/loopwright)
string(TOLOWER "${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE amd64 x86_64 platform ${platform})
string(REPLACE aarch64 arm64 platform ${platform})
string(REGEX REPLACE "^darwin.*" macos platform ${platform})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(godot_library SHARED ${sources})
set_target_properties(godot_library PROPERTIES PREFIX "" OUTPUT_NAME loopwright.${platform}
  LIBRARY_OUTPUT_DIRECTORY ${addon}/bin RUNTIME_OUTPUT_DIRECTORY ${addon}/bin)
# Each step of a script passes through a dozen small functions in several files.
include(CheckIPOSupported)
check_ipo_supported(RESULT has_ipo LANGUAGES C)
set_target_properties(godot_library PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${has_ipo}
  INTERPROCEDURAL_OPTIMIZATION_RELWITHDEBINFO ${has_ipo})
target_include_directories(godot_library PRIVATE src)
target_include_directories(godot_library SYSTEM PRIVATE ${interface})
find_package(Threads REQUIRED)
# The archives are named as files, so that they do not bring in the library with OpenMP.
foreach(archive loopwright_draw loopwright_tres loopwright_without_openmp)
  add_dependencies(godot_library ${archive})
  target_link_libraries(godot_library PRIVATE $<TARGET_FILE:${archive}>)
endforeach()
target_link_libraries(godot_library PRIVATE loopwright_internal Threads::Threads m)
if(WIN32)
  target_link_options(godot_library PRIVATE -static $<$<CONFIG:Release>:-s>)
elseif(NOT APPLE)
  target_link_options(godot_library PRIVATE LINKER:--exclude-libs,ALL,--no-undefined $<$<CONFIG:Release>:-s>)
endif()

add_custom_target(godot ALL VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addons ${project}/addons
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/demo ${project}
  COMMAND ${CMAKE_COMMAND} -E copy ${LOOPWRIGHT_CAMPAIGN} ${project}
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${addon})
add_dependencies(godot godot_library campaign)
# Godot reads this list before it has scanned a new project.
file(WRITE ${project}/.godot/extension_list.cfg "res://addons/loopwright/loopwright.gdextension\n")

add_custom_target(godot_dist VERBATIM
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
          -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/package.cmake)
add_dependencies(godot_dist godot)

if(LOOPWRIGHT_TESTS)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_dependencies(tests godot)
  add_dependencies(benchmarks godot)
  add_test(NAME godot COMMAND Python3::Interpreter -B -m unittest godot_test
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/godot)
  set_tests_properties(godot PROPERTIES LABELS godot COST 20
    ENVIRONMENT "GODOT=${GODOT};GODOT_PROJECT=${project};LOOPWRIGHT=$<TARGET_FILE:program>")
endif()
