#pragma once

#include "policies/admit/evaluate.h"

namespace stateguard {

// A request can amount to another edit than the one that it names. These functions judge that other edit.

// A workload that is created over existing data edits that data. This adds what the policies for updates say about the
// step from what last ran there.
void JudgeAsEditOfData(const Catalog& catalog, const GuardedKind& guarded, const Edit& create, ClusterReader& cluster,
                       const PolicyFilter& wanted, Evaluation& evaluation);

// Returns the findings for the delete of `object`, which `cause` brings about. An override on `object` removes them.
Findings JudgeIndirectDelete(const Catalog& catalog, const Edit& cause, const Json& object, ClusterReader& cluster);

}  // namespace stateguard
