#include "cli/check/repo/blame.h"

#include <sstream>

#include "policies/values/text.h"

namespace stateguard {
namespace {

std::vector<std::string> LinesIn(const RepoFile* file) {
  std::vector<std::string> lines;
  std::istringstream stream(file == nullptr ? "" : file->text());
  for (std::string line; std::getline(stream, line);) lines.push_back(Lower(Trim(line)));
  return lines;
}

// Finds the document that the object was rendered from. kustomize may have added a prefix or a suffix to its name.
const Document* SourceIn(const RepoFile* file, const Json& object) {
  if (file == nullptr) return nullptr;
  const Document* nearest = nullptr;
  for (const Document& document : file->documents()) {
    const auto name = NameOf(document.value);
    const bool fits = At(document.value, "kind") == At(object, "kind") && !name.empty() &&
                      NameOf(object).find(name) != std::string_view::npos;
    if (fits && (nearest == nullptr || name.size() > NameOf(nearest->value).size())) nearest = &document;
  }
  return nearest;
}

// Of the lines that `side` has more often than `other`, this finds the first with the most clues. It returns the number
// of clues and the line number.
std::pair<int, int> BestChangedLine(const RepoFile* side, const RepoFile* other,
                                    const std::vector<std::string>& clues) {
  const std::vector<std::string> lines = LinesIn(side);
  const std::vector<std::string> others = LinesIn(other);
  // The lines that both files begin and end with are skipped, even if one of them equals the changed line.
  const auto first = static_cast<size_t>(std::ranges::mismatch(lines, others).in1 - lines.begin());
  const auto end = static_cast<size_t>(
      lines.rend() - std::mismatch(lines.rbegin(), lines.rend(), others.rbegin(), others.rend()).first);
  std::map<std::string_view, int> surplus;
  for (const std::string& line : lines) ++surplus[line];
  for (const std::string& line : others) --surplus[line];
  std::pair best(-1, static_cast<int>(std::clamp<size_t>(first + 1, 1, std::max<size_t>(lines.size(), 1))));
  for (size_t i = first; i < end; ++i) {
    const auto has = [&](const std::string& clue) { return !clue.empty() && lines[i].find(clue) != std::string::npos; };
    const auto score = static_cast<int>(std::ranges::count_if(clues, has));
    if (surplus[lines[i]] > 0 && score > best.first) best = {score, static_cast<int>(i) + 1};
  }
  return best;
}

}  // namespace

Spot Blame(const Tree& before, const Tree& after, const Overlay& overlay, const Json& object, const FieldPath& field,
           bool goes) {
  for (const std::string& path : overlay.changed) {
    const Document* was = SourceIn(before.Find(path), object);
    const Document* is = SourceIn(after.Find(path), object);
    if (goes && was != nullptr && is == nullptr) return {path, was->lines.line};
    if (goes || is == nullptr) continue;
    const Json& written = field.Get(is->value);
    if (!Same(written, field.Get(was == nullptr ? Null() : was->value)) &&
        (written.is_structured() || Same(written, field.Get(object))))
      return {path, is->LineOf(field)};
  }
  // The value counts twice, as it is the best clue.
  const std::string value = Lower(goes ? std::string(NameOf(object)) : ScalarText(field.Get(object)));
  const std::vector<std::string> clues = {value, value, field.steps().empty() ? "" : Lower(field.steps().back().name)};
  Spot spot{overlay.changed.empty() ? overlay.name : *overlay.changed.begin()};
  int best = -2;
  for (const std::string& path : overlay.changed) {
    const bool shows_old = after.Find(path) == nullptr;
    auto [score, line] = BestChangedLine(after.Find(path), before.Find(path), clues);
    if (goes || shows_old) score = std::max(score, BestChangedLine(before.Find(path), after.Find(path), clues).first);
    if (shows_old && !goes) score = -1;
    if (score > best) spot = {path, line};
    best = std::max(best, score);
  }
  return spot;
}

}  // namespace stateguard
