#pragma once

#include <string_view>

#include "policies/document/json.h"
#include "policies/document/json_writer.h"

namespace stateguard {

// The log has one JSON object per line, on standard output. Nothing is written before StartLog. A reader that stalls
// never blocks a caller, because the oldest lines are dropped instead.
void StartLog();
void LogInfo(std::string_view message, Json fields = Json::object());
void LogError(std::string_view message, Json fields = Json::object());
// This is a faster LogInfo, for a line that is written often.
void LogWritten(std::string_view message, ObjectWriter fields);

// Waits a moment for the queue to empty. Returns false if standard output is blocked, in which case an ordinary exit
// would block too.
bool FinishLog();

}  // namespace stateguard
