#pragma once

#include "cli/migrate/plan/runner.h"

namespace stateguard {

struct Growth {
  std::string claim_template;
  std::string size;
};

// Reports whether a PVC, or a template, requests less than the new size.
bool IsSmall(const Json& claim, const Growth& growth);
// Reports whether the storage has delivered the new size. Throws if the PVC says that its resize has failed.
bool HasGrown(const Json& claim, const Growth& growth);

// Returns nothing if all have grown. Throws InputError if a StorageClass, a quota or admission is in the way.
std::optional<Step> StepToResize(const PlanClient& client, const std::vector<Json>& claims, const Growth& growth);
// Returns once one list shows that every PVC has grown, including any that a scale-up has made meanwhile.
void ResizeClaims(const PlanClient& client, const Growth& growth);

}  // namespace stateguard
