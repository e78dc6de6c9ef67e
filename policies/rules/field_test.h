#pragma once

#include "policies/rules/condition.h"

namespace stateguard {

// The condition that tests the values at `path`, in the edited object or in what `lookup` finds.
Condition LoadFieldTest(const Config& config, Binder& binder);
const Keys& FieldTestKeys();

// Whether a condition may take the objects of a lookup for all that there are.
bool HasAnswered(const Reading& reading, Condition::Skipped skipped);

}  // namespace stateguard
