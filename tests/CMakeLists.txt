stateguard_library(stateguard_fuzz_targets FOLDERS fuzz PUBLIC stateguard_cases stateguard_check stateguard_migrate)

# One binary for each folder: unit/ needs no sockets and no threads, and server/ is what runs under TSan.
foreach(suite IN ITEMS unit server)
  add_executable(${suite}_tests)
  stateguard_sources(${suite}_tests ${suite})
  target_link_libraries(${suite}_tests PRIVATE stateguard_cases stateguard_webhook GTest::gtest_main)
  target_compile_definitions(${suite}_tests PRIVATE STATEGUARD_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  # Optimizing the tests themselves would only make the build slower.
  target_compile_options(${suite}_tests PRIVATE -O0 -U_FORTIFY_SOURCE)
  foreach(half IN ITEMS 0 1)
    add_test(NAME ${suite}-${half} COMMAND ${suite}_tests --gtest_brief=1)
    set_tests_properties(${suite}-${half} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${half}")
  endforeach()
endforeach()
target_link_libraries(unit_tests PRIVATE stateguard_fuzz_targets)

foreach(tool IN ITEMS floor load)
  add_executable(${tool} bench/${tool}.cc)
  target_link_libraries(${tool} PRIVATE stateguard_https)
endforeach()

if(STATEGUARD_FUZZ)
  add_executable(fuzz fuzz/main/main.cc)
  target_link_libraries(fuzz PRIVATE stateguard_fuzz_targets -fsanitize=fuzzer)
  add_executable(fuzz_seeds fuzz/main/seeds.cc)
  target_link_libraries(fuzz_seeds PRIVATE stateguard_cases GTest::gtest)
  target_compile_definitions(fuzz_seeds PRIVATE STATEGUARD_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
