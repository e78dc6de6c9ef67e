# Each folder uses only those above it.
stateguard_library(stateguard_values FOLDERS values)
stateguard_library(stateguard_document FOLDERS document PUBLIC stateguard_values nlohmann_json::nlohmann_json PRIVATE yaml-cpp::yaml-cpp)
stateguard_library(stateguard_model FOLDERS model PUBLIC stateguard_document)
stateguard_library(stateguard_storage FOLDERS storage PUBLIC stateguard_model)
stateguard_library(stateguard_engines FOLDERS engines PUBLIC stateguard_storage)
stateguard_library(stateguard_rules FOLDERS rules rules/kinds/general rules/kinds/kubernetes rules/kinds/storage rules/kinds/engines rules/kinds/generic rules/kinds/operators PUBLIC stateguard_engines)
stateguard_library(stateguard_load FOLDERS load PUBLIC stateguard_rules PRIVATE stateguard_packs)
stateguard_library(stateguard_admit FOLDERS admit PUBLIC stateguard_load)
stateguard_library(stateguard_history FOLDERS history PUBLIC stateguard_admit)
stateguard_library(stateguard_scan FOLDERS scan PUBLIC stateguard_admit)
stateguard_library(stateguard_cases FOLDERS cases PUBLIC stateguard_scan)

add_executable(embed packs/embed.cc)
target_link_libraries(embed PRIVATE stateguard_document)
# The cases stand apart, so that a server never has their pages in memory.
foreach(name IN ITEMS pack cases)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" packs/*/${name}.yaml)
  list(APPEND pack_files ${files})
endforeach()
list(TRANSFORM pack_files PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE pack_paths)
add_custom_command(
  OUTPUT embedded.cc
  COMMAND embed "${CMAKE_CURRENT_BINARY_DIR}/embedded.cc" ${pack_files}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  DEPENDS embed ${pack_paths})
add_library(stateguard_packs STATIC embedded.cc)
target_link_libraries(stateguard_packs PUBLIC stateguard_options)
