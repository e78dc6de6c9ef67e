#pragma once

#include <string_view>

#include "policies/document/json.h"
#include "policies/document/json_writer.h"

namespace stateguard {

// One JSON object to a line, on standard output. Nothing is written before StartLog.
// A reader that stops never blocks a caller: the oldest lines are dropped instead.
void StartLog();
void LogInfo(std::string_view message, Json fields = Json::object());
void LogError(std::string_view message, Json fields = Json::object());
// As LogInfo, for a line that is written often.
void LogWritten(std::string_view message, ObjectWriter fields);

// Waits a moment for the queue to empty. False if standard output is blocked, and so would an ordinary exit be.
bool FinishLog();

}  // namespace stateguard
