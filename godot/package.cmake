# Zips the add-on and the demo into BUILD/dist, each inside one top folder as the Asset Library's
# downloads are. It takes the library of this build, and those in BUILD/windows and BUILD/macos.
set(stage ${BUILD}/godot/stage)
set(addon ${stage}/loopwright-godot-${VERSION}/addons/loopwright)
set(demo ${stage}/loopwright-godot-demo-${VERSION})
file(REMOVE_RECURSE ${stage})
file(MAKE_DIRECTORY ${BUILD}/dist)

set(bin godot/project/addons/loopwright/bin)
file(GLOB libraries ${BUILD}/${bin}/loopwright.* ${BUILD}/windows/${bin}/*.dll ${BUILD}/macos/${bin}/*.dylib)
file(COPY ${SOURCE}/godot/addons/loopwright/ ${SOURCE}/LICENSE DESTINATION ${addon})
file(COPY ${libraries} DESTINATION ${addon}/bin)
file(COPY ${SOURCE}/docs DESTINATION ${addon})
file(TOUCH ${addon}/docs/.gdignore)

file(COPY ${SOURCE}/godot/demo/ ${BUILD}/campaign.pack DESTINATION ${demo})
file(COPY ${addon} DESTINATION ${demo}/addons)
file(COPY ${BUILD}/godot/project/.godot/extension_list.cfg DESTINATION ${demo}/.godot)

foreach(name loopwright-godot-${VERSION} loopwright-godot-demo-${VERSION})
  execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${BUILD}/dist/${name}.zip --format=zip ${name}
    WORKING_DIRECTORY ${stage} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
list(TRANSFORM libraries REPLACE ".*/" "")
list(JOIN libraries ", " libraries)
message(STATUS "${BUILD}/dist/loopwright-godot-${VERSION}.zip holds ${libraries}")
