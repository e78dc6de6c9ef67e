#pragma once

#include "policies/history/change.h"
#include "policies/history/running.h"
#include "policies/load/catalog.h"

namespace stateguard {

// A sign that a change has gone wrong. Many also show for a while when all is well, so each has a time that must pass
// without progress before it counts.
struct Trouble {
  enum class Wait : uint8_t { kBriefly, kAWhile, kLong, kToTheEnd };
  Outcome outcome;
  Wait wait;
  // This quotes only names, reasons and phases. An operator's message may repeat a user's settings.
  std::string evidence;
  std::string key{};  // If the object had a trouble with this key before the change, the change is not to blame.
};
using Troubles = std::vector<Trouble>;

struct Expected {
  bool ready_pods = false;  // Some were ready before the change.
  bool restart = false;     // The change has a new image, CPU or memory.
};

// Finds pods that crash or cannot start, are not created, or are not replaced.
Troubles TroublesOfPods(const Storage& storage, const Json& object, const Running& running, Expected expected);

// Finds pods whose StatefulSet the operator has deleted, to change an immutable field, and has not created again.
Troubles TroublesOfOrphans(const Storage& storage, const Json& object);

// Finds resizes that have failed or do not move.
Troubles TroublesOfClaims(const Running& running);

// Finds what the operator says in the object's status and annotations.
Troubles TroublesInStatus(const Catalog& catalog, const Json& object);

// Finds a warning about the object that began after `since` and keeps recurring, or with which the operator gives up.
Troubles TroublesInEvents(const Storage& storage, const Json& object, Time since, std::chrono::seconds recent);

// Finds the new sizes, StorageClasses, counts, pools, images and resources of `fields` that have not reached what runs.
// `pods_before` is the number of pods that the object had before the change.
Troubles IgnoredFields(const Json& fields, const Json& object, const Running& running, int64_t pods_before);

}  // namespace stateguard
