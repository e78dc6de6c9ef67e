#include "policies/values/suggestion.h"

#include "policies/values/text.h"

namespace stateguard {

std::string DidYouMean(std::string_view word, std::vector<std::string> choices) {
  constexpr size_t kMost = 3;
  const auto lacks_it = [&](const std::string& choice) { return choice.find(word) == std::string::npos; };
  if (!std::ranges::all_of(choices, lacks_it)) std::erase_if(choices, lacks_it);
  std::string text = "did you mean ";
  for (size_t left = std::min(kMost, choices.size()); left > 0 && !choices.empty(); --left) {
    const std::string nearest = Nearest(word, choices);
    std::erase(choices, nearest);
    text += nearest;
    if (left > 1) text += left == 2 ? " or " : ", ";
  }
  return text + "?";
}

}  // namespace stateguard
