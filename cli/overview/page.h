#pragma once

#include <string_view>

namespace stateguard {

// Returns page.html, which the build compiles in.
std::string_view ReportPage();

}  // namespace stateguard
