stateguard_library(stateguard_runtime FOLDERS runtime PUBLIC stateguard_model Threads::Threads PRIVATE spdlog::spdlog prometheus-cpp::core)
stateguard_library(stateguard_https FOLDERS https PUBLIC stateguard_runtime stateguard_certs OpenSSL::SSL PRIVATE httplib)
stateguard_library(stateguard_kube FOLDERS kube PUBLIC stateguard_runtime stateguard_certs PRIVATE httplib)
stateguard_library(stateguard_trash FOLDERS trash PUBLIC stateguard_admit stateguard_kube)
stateguard_library(stateguard_survey FOLDERS survey PUBLIC stateguard_audit stateguard_trash)
stateguard_library(stateguard_webhook FOLDERS webhook PUBLIC stateguard_admit stateguard_https stateguard_survey PRIVATE simdjson::simdjson)
stateguard_library(stateguard_repo FOLDERS repo PUBLIC stateguard_audit stateguard_runtime)
stateguard_library(stateguard_grow FOLDERS grow PUBLIC stateguard_storage stateguard_kube PRIVATE OpenSSL::Crypto)
stateguard_library(stateguard_cli FOLDERS cli PUBLIC stateguard_repo stateguard_grow stateguard_webhook)
target_compile_definitions(stateguard_runtime PUBLIC STATEGUARD_VERSION="${PROJECT_VERSION}")

add_executable(stateguard main.cc)
target_link_libraries(stateguard PRIVATE stateguard_cli CLI11::CLI11)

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
