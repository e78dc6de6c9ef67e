stateguard_library(stateguard_common FOLDERS common PUBLIC stateguard_admit stateguard_kube)
stateguard_library(stateguard_report FOLDERS report PUBLIC stateguard_common)
stateguard_library(stateguard_repo FOLDERS check/repo PUBLIC stateguard_common)
stateguard_library(stateguard_check FOLDERS check PUBLIC stateguard_repo stateguard_report)
stateguard_library(stateguard_scan_command FOLDERS scan PUBLIC stateguard_scan stateguard_report)
stateguard_library(stateguard_overview FOLDERS overview PUBLIC stateguard_scan_command stateguard_history)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS overview/page.html)
file(READ overview/page.html page)
file(CONFIGURE OUTPUT page.cc @ONLY CONTENT
     "#include \"cli/overview/page.h\"\nstd::string_view stateguard::ReportPage() { return R\"page(@page@)page\"; }\n")
add_library(stateguard_page STATIC "${CMAKE_CURRENT_BINARY_DIR}/page.cc")
target_link_libraries(stateguard_page PUBLIC stateguard_options)
target_link_libraries(stateguard_overview PRIVATE stateguard_page)
stateguard_library(stateguard_status FOLDERS status PUBLIC stateguard_common stateguard_webhook)
stateguard_library(stateguard_trash_command FOLDERS trash PUBLIC stateguard_common stateguard_webhook)
stateguard_library(stateguard_migrate FOLDERS migrate/plan migrate/statefulset migrate/move
                   PUBLIC stateguard_trash_command)
stateguard_library(stateguard_pack_commands FOLDERS packs PUBLIC stateguard_common stateguard_cases)

add_executable(stateguard)
stateguard_sources(stateguard .)
target_link_libraries(stateguard PRIVATE stateguard_check stateguard_overview stateguard_status stateguard_migrate
                                         stateguard_trash_command stateguard_pack_commands CLI11::CLI11)

# An installed binary keeps finding the libraries that it was built against; scripts/package bundles them.
set_target_properties(stateguard PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/stateguard" INSTALL_RPATH_USE_LINK_PATH ON)
if(STATEGUARD_CONDA_PREFIX)
  # CMake leaves out what lies inside the checkout.
  set_property(TARGET stateguard APPEND PROPERTY INSTALL_RPATH "${STATEGUARD_CONDA_PREFIX}/lib")
endif()
# An RPATH, unlike a RUNPATH, also serves the needs of the libraries themselves.
target_link_options(stateguard PRIVATE LINKER:--disable-new-dtags LINKER:--as-needed)
install(TARGETS stateguard)
add_custom_command(TARGET stateguard POST_BUILD
                   COMMAND "${CMAKE_COMMAND}" -E create_symlink stateguard "${PROJECT_BINARY_DIR}/kubectl-stateguard")
install(FILES "${PROJECT_BINARY_DIR}/kubectl-stateguard" TYPE BIN)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/stateguard)
