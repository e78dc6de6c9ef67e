#pragma once

#include <string>

#include "cli/report/report.h"

namespace stateguard {

// These are the output formats of `check`. Each escapes users' text, so that it cannot act as markup.
inline constexpr std::array<const char*, 6> kReportFormats = {"text", "json", "sarif", "markdown", "junit", "gitlab"};

// `failing` is the mildest verdict that fails the check.
std::string FormatReport(const Report& report, std::string_view format, Verdict failing);

// Reports whether a finding fails the check. One that is overridden or planned never does.
bool Fails(const Reported& item, Verdict failing);

}  // namespace stateguard
