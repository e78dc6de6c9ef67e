#pragma once

#include "policies/history/change.h"
#include "policies/load/catalog.h"

namespace stateguard {

// The follow-up only reads. Its callers store what it returns.

// Returns the object that has the name of the changed one now, or null.
const Json& ObjectOfChange(const Catalog& catalog, const Storage& storage, const Json& change);

// Returns the first status of an admitted change. It notes what was ready and what was in trouble before the change.
// `stored` is the object as it was, or null.
Json FirstStatusOf(const Catalog& catalog, const Storage& storage, const Json& change, const Json& stored);

// Returns what is to be noted, as `status.attempt`, of an operator's update of a StatefulSet, or null. stateguard sees
// the update before Kubernetes validates it, so one that never arrives has been refused.
Json AttemptOf(const Edit& update, const Json& answer);

struct FollowUp {
  Json status;
  bool is_final = false;
  std::chrono::milliseconds look_again_in{};
  const Json* object = &Null();  // This belongs to the reader, and is null if it was not found.
};

// Looks at the object and at what it owns, and says what has come of the change so far. `is_overtaken` says that a
// later change of the same object has been admitted.
FollowUp FollowUpOn(const Catalog& catalog, const Storage& storage, const Json& change, bool is_overtaken);

}  // namespace stateguard
