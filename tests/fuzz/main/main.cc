#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

// scripts/fuzz names the target in FUZZ_TARGET. An exception that escapes is a crash.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const char* name = secure_getenv("FUZZ_TARGET");
  static const stateguard::FuzzTarget kTarget = stateguard::FuzzTargets().at(name == nullptr ? "review" : name);
  kTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}
