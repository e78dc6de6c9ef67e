#pragma once

#include "policies/engines/engine.h"

namespace stateguard {

// How sure it is that two objects stand for the same database under two names, in rising order. Another replica, shard
// or component never counts.
enum class Resemblance : uint8_t {
  kNone,
  kSameImage,   // They are of one release and run one image, but their labels name different applications.
  kSameEngine,  // They are of one release, and their labels name one engine in different ways, as two subcharts do.
  kSame,
};

// `old` is a StatefulSet, a Deployment or a PVC. `fresh` is a StatefulSet or a Deployment.
Resemblance ResemblanceOf(const EngineTable& table, const Json& old, const Json& fresh);

// Reports whether the labels or annotations of two objects of any kind name the same release of Helm, Argo CD or Flux.
bool AreOfOneRelease(const Json& one, const Json& other);

}  // namespace stateguard
