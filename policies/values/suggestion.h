#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stateguard {

// Returns a question such as "did you mean a, b or c?", with the choices that hold `word` or are nearest to it.
std::string DidYouMean(std::string_view word, std::vector<std::string> choices);

}  // namespace stateguard
