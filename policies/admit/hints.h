#pragma once

#include <string>
#include <vector>

#include "policies/admit/requester.h"
#include "policies/model/ruling.h"

namespace stateguard {

// Returns hints on how to get past a denial, by a repair or by an override. For an operator's write, the override goes
// on `owner`.
std::vector<std::string> HintsFor(const Catalog& catalog, const Edit& edit, const Rulings& rulings,
                                  const std::optional<Owner>& owner);

}  // namespace stateguard
