#pragma once

#include <map>
#include <string>

#include "policies/document/json.h"

namespace stateguard {

// Reports whether `value`, which is null for a missing label, meets one of a selector's `matchExpressions`.
bool MeetsExpression(const Json& expression, const Json& value);

// Reports whether a label selector selects the object. An empty one selects everything.
bool Selects(const Json& selector, const Json& object);

// Returns a map of labels in the form that a Query takes.
std::map<std::string, std::string> AsLabels(const Json& labels);

}  // namespace stateguard
