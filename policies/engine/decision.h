#pragma once

#include <string>
#include <vector>

#include "policies/engine/evaluate.h"

namespace stateguard {

// The answer to one edit. A finding's verdict is final: kAllow for one that is only recorded.
struct Decision : Evaluation {
  Verdict verdict = Verdict::kAllow;
  Mode mode = Mode::kEnforce;
  // Audit mode, and an operator's own writes: the client hears nothing of gaps.
  bool quiet = false;
  // The closing lines of a denial.
  std::vector<std::string> hints{};
  std::string override_reason{};
  // The object after repairs; null where there are none.
  Json patched{};
  // "CrateDB plant/meters".
  std::string subject{};
  // The object on which an Event belongs, as an ObjectReference.
  Json involved{};
};

}  // namespace stateguard
