stateguard_library(stateguard_core FOLDERS core PUBLIC nlohmann_json::nlohmann_json PRIVATE yaml-cpp::yaml-cpp)
stateguard_library(stateguard_rules FOLDERS rules rules/kinds PUBLIC stateguard_core)

file(GLOB pack_files CONFIGURE_DEPENDS packs/*/*.yaml)
add_custom_command(
  OUTPUT embedded.cc
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DOUTPUT=embedded.cc -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${pack_files} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
add_library(stateguard_packs STATIC embedded.cc)
target_link_libraries(stateguard_packs PUBLIC stateguard_options)

stateguard_library(stateguard_engine FOLDERS engine PUBLIC stateguard_rules PRIVATE stateguard_packs)
