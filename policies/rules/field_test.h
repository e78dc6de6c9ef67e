#pragma once

#include "policies/rules/condition.h"

namespace stateguard {

// Loads a condition that tests the values at `path`, in the edited object or in what `lookup` finds.
Condition LoadFieldTest(const Config& config, Binder& binder);
const Keys& FieldTestKeys();

// Reports whether a condition may treat the lookup's result as complete.
bool HasAnswered(const Reading& reading, Condition::Skipped skipped);

}  // namespace stateguard
