#pragma once

#include <string>

#include "cli/report/report.h"

namespace stateguard {

// The outputs of `check`. Users' text stays text in each.
inline constexpr std::array<const char*, 6> kReportFormats = {"text", "json", "sarif", "markdown", "junit", "gitlab"};

// `failing` is the least verdict that fails the check.
std::string FormatReport(const Report& report, std::string_view format, Verdict failing);

// What is overridden or planned never does.
bool Fails(const Reported& item, Verdict failing);

}  // namespace stateguard
