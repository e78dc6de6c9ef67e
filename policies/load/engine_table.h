#pragma once

#include "policies/document/config.h"
#include "policies/engines/engine.h"

namespace stateguard {

const Keys& EngineFactsKeys();
const Keys& LayoutKeys();
const Keys& SettingKeys();
const Keys& RefusalKeys();
const Keys& UpgradeStepsKeys();

// Loads one item of a pack's `engines`.
Engine LoadEngine(const Config& config);

}  // namespace stateguard
