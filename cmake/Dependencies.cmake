# Each library comes from the conda environment, or else from the system, or else from its pinned tag.
include(FetchContent)

if(STATEGUARD_CONDA_PREFIX)
  list(PREPEND CMAKE_PREFIX_PATH "${STATEGUARD_CONDA_PREFIX}")
  set(OPENSSL_ROOT_DIR "${STATEGUARD_CONDA_PREFIX}")
  # conda-forge's libraries need its newer libstdc++.
  link_directories(BEFORE "${STATEGUARD_CONDA_PREFIX}/lib")
endif()

find_package(Threads REQUIRED)
find_package(OpenSSL 3.0 REQUIRED)

macro(fetch name repository tag)
  message(NOTICE "Fetching ${repository} ${tag}")
  FetchContent_Declare(${name} SYSTEM GIT_REPOSITORY "https://github.com/${repository}.git" GIT_TAG ${tag}
                       GIT_SHALLOW TRUE GIT_SUBMODULES "" ${ARGN})
  FetchContent_MakeAvailable(${name})
endmacro()

macro(find_or_fetch name version repository tag)
  find_package(${name} ${version} CONFIG QUIET)
  if(NOT ${name}_FOUND)
    fetch(${name} ${repository} ${tag})
  endif()
endmacro()

# What the fetched projects should leave out.
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
foreach(option ENABLE_PULL ENABLE_PUSH ENABLE_COMPRESSION ENABLE_TESTING GENERATE_PKGCONFIG BUILD_GMOCK INSTALL_GTEST
               YAML_CPP_BUILD_TOOLS YAML_CPP_BUILD_CONTRIB)
  set(${option} OFF CACHE BOOL "")
endforeach()

find_or_fetch(nlohmann_json 3.11 nlohmann/json v3.12.0)
find_or_fetch(spdlog 1.10 gabime/spdlog v1.17.0)
find_or_fetch(yaml-cpp 0.8 jbeder/yaml-cpp 0.8.0)
find_or_fetch(CLI11 2.1 CLIUtils/CLI11 v2.5.0)
find_or_fetch(prometheus-cpp 1.0 jupp0r/prometheus-cpp v1.3.0)
find_or_fetch(simdjson 4.6 simdjson/simdjson v4.6.4)
if(STATEGUARD_TESTS)
  find_or_fetch(GTest 1.12 google/googletest v1.17.0)
endif()

# cpp-httplib is used as a bare header: its CMake package wants compression libraries, and no request may be
# inflated. Debian 12's 0.11.4 lacks years of security fixes.
function(is_recent_httplib result directory)
  file(STRINGS "${directory}/httplib.h" line REGEX "^#define CPPHTTPLIB_VERSION \"")
  file(STRINGS "${directory}/httplib.h" body REGEX "^inline Server::Server")
  string(REGEX MATCH "[0-9.]+" version "${line}")
  if(NOT body OR "${version}" VERSION_LESS 0.43.2)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_path(HTTPLIB_DIR httplib.h VALIDATOR is_recent_httplib)
if(NOT HTTPLIB_DIR)
  fetch(httplib yhirose/cpp-httplib v0.43.2 SOURCE_SUBDIR no-cmake)
  set(HTTPLIB_DIR "${httplib_SOURCE_DIR}")
endif()
add_library(httplib INTERFACE)
target_include_directories(httplib SYSTEM BEFORE INTERFACE "${HTTPLIB_DIR}")
# With "Expect: 100-continue", each write of over 1 KiB would cost a round trip, or a second behind some proxies.
target_compile_definitions(httplib INTERFACE CPPHTTPLIB_OPENSSL_SUPPORT CPPHTTPLIB_EXPECT_100_THRESHOLD=0)
target_link_libraries(httplib INTERFACE OpenSSL::SSL Threads::Threads)
