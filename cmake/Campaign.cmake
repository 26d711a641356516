# Bundles levels/campaign into the one file ${LOOPWRIGHT_CAMPAIGN}, made by the target `campaign`.
# It needs no built program, so cross builds can use it, and it also runs alone:
#   cmake -DPACK=levels/campaign/campaign.pack -DOUTPUT=bundled.pack -P cmake/Campaign.cmake
if(CMAKE_SCRIPT_MODE_FILE)
  cmake_path(ABSOLUTE_PATH PACK)
  cmake_path(GET PACK PARENT_PATH folder)
  file(READ ${PACK} pack)
  string(REGEX MATCHALL "\nlevel: [^\n]+" entries "${pack}")
  foreach(entry ${entries})
    string(REPLACE "\nlevel: " "" file "${entry}")
    file(READ "${folder}/${file}" level)
    string(REGEX REPLACE "\n$" "" level "${level}")
    string(REPLACE "\n" "\n|" level "${level}")
    string(REPLACE "${entry}\n" "${entry}\n|${level}\n" pack "${pack}")
  endforeach()
  file(WRITE ${OUTPUT} "${pack}")
  return()
endif()

include_guard(GLOBAL)
cmake_path(SET campaign_folder NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../levels/campaign)
file(GLOB_RECURSE campaign_files CONFIGURE_DEPENDS ${campaign_folder}/*)
set(LOOPWRIGHT_CAMPAIGN ${PROJECT_BINARY_DIR}/campaign.pack)
add_custom_command(OUTPUT ${LOOPWRIGHT_CAMPAIGN} DEPENDS ${campaign_files} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPACK=${campaign_folder}/campaign.pack -DOUTPUT=${LOOPWRIGHT_CAMPAIGN}
          -P ${CMAKE_CURRENT_LIST_FILE})
add_custom_target(campaign DEPENDS ${LOOPWRIGHT_CAMPAIGN})
