#pragma once

#include "policies/admit/decision.h"
#include "policies/history/change.h"

namespace stateguard {

// Reports whether a user only moves counts and sizes about by itself, as autoscalers and the control plane do.
bool IsAutomatic(const User& user);

// Reports whether the object keeps data, or stands for something that does. Only their allowed edits are recorded.
bool IsStateful(const GuardedKind& kind, const Edit& edit);

// Returns the answer as a Change holds it: `verdict`, `enforce`, `findings`, and in `refused` a field for which
// Kubernetes is going to refuse the edit.
Json AnswerOf(const Decision& decision);

// Returns the Change for an edit that got that answer, without its status. A request that is sent again gives the
// same name. The objects of `edit` may be whole, since only paths and harmless values are taken from them.
Json ChangeFor(const Edit& edit, Json answer, int64_t microsecond);

// Makes `change` one that an operator has made to a StatefulSet of `owner`.
void MoveToOwner(Json& change, const Json& owner);

// Returns a digest that tells whether the spec is still the same.
std::string DigestOfSpec(const Json& object);

}  // namespace stateguard
