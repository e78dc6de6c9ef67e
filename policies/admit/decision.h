#pragma once

#include <string>
#include <vector>

#include "policies/admit/evaluate.h"
#include "policies/model/ruling.h"

namespace stateguard {

// The answer to one edit.
struct Decision {
  Verdict verdict = Verdict::kAllow;
  Rulings rulings{};  // The worst ruling comes first.
  size_t omitted = 0;
  std::vector<Gap> gaps{};
  Mode mode = Mode::kEnforce;
  // The client is not told about gaps. This is set in audit mode, and for an operator's own writes.
  bool quiet = false;
  // These are the closing lines of a denial.
  std::vector<std::string> hints{};
  // These warnings belong to no finding. They say, for example, what the trash did.
  std::vector<std::string> remarks{};
  std::string override_reason{};
  // This is the object after repairs, or null if there are none.
  Json patched{};
  // This is a text such as "CrateDB plant/meters".
  std::string subject{};
  // This ObjectReference names the object on which an Event belongs.
  Json involved{};

  // Returns the verdict that would apply if `audit` and `warn` mode were `enforce`.
  [[nodiscard]] Verdict Enforced() const {
    Verdict worst = verdict;
    for (const Ruling& ruling : rulings) worst = std::max(worst, ruling.enforced);
    return worst;
  }
};

}  // namespace stateguard
