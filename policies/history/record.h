#pragma once

#include "policies/admit/decision.h"
#include "policies/history/change.h"

namespace stateguard {

// Reports whether the user is the control plane or an autoscaler, which change counts and sizes without a person.
bool IsAutomatic(const User& user);

// Reports whether the object keeps data, or stands for something that does. Only their allowed edits are recorded.
bool IsStateful(const GuardedKind& kind, const Edit& edit);

// Returns the answer as a Change holds it: `verdict`, `enforce`, `findings`, and in `refused` a field for which
// Kubernetes is going to refuse the edit.
Json AnswerOf(const Decision& decision);

// Returns the Change for an edit that got that answer, without its status. A request that is sent again gives the
// same name. The objects of `edit` may be whole, since only paths and harmless values are taken from them.
Json ChangeFor(const Edit& edit, Json answer, int64_t microsecond);

// Reassigns `change`, which an operator has made to a StatefulSet, to the custom resource `owner`, and renames it.
void MoveToOwner(Json& change, const Json& owner);

}  // namespace stateguard
