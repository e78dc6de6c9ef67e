#include "cli/check/repo/moves.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string KindAndNameInGroup(const Json& object) { return Concat(ApiGroupOf(object), " ", KindAndName(object)); }

bool MayShareNamespace(const Json& one, const Json& other) {
  return NamespaceOf(one).empty() || NamespaceOf(other).empty() || NamespaceOf(one) == NamespaceOf(other);
}

// Returns the documents of `side` that `other` lacks.
std::vector<Document*> OnlyIn(std::vector<Document>& side, const std::vector<Document>& other) {
  std::multimap<std::string, const Json*> known;
  for (const Document& document : other) known.emplace(KindAndNameInGroup(document.value), &document.value);
  std::vector<Document*> only;
  for (Document& document : side) {
    const auto [first, end] = known.equal_range(KindAndNameInGroup(document.value));
    if (std::none_of(first, end, [&](const auto& entry) { return MayShareNamespace(*entry.second, document.value); }))
      only.push_back(&document);
  }
  return only;
}

// Counts the path segments that two names share, so that prod is paired with prod when all overlays move at once.
size_t SharedParts(const std::string& one, const std::string& other) {
  const std::vector<std::string> parts = Split(other, '/');
  return static_cast<size_t>(
      std::ranges::count_if(Split(one, '/'), [&](const std::string& part) { return Contains(parts, part); }));
}

}  // namespace

void FollowMoves(std::vector<Overlay>& overlays) {
  struct Leaver {
    const Overlay* overlay;
    Document* document;
  };
  std::multimap<std::string, Leaver> leavers;
  for (Overlay& overlay : overlays) {
    for (Document* document : OnlyIn(overlay.before, overlay.after))
      leavers.emplace(KindAndNameInGroup(document->value), Leaver{&overlay, document});
  }
  std::vector<std::pair<Overlay*, Document>> arrivals;
  std::set<Document*> moved;
  for (Overlay& overlay : overlays) {
    for (const Document* fresh : OnlyIn(overlay.after, overlay.before)) {
      const Leaver* best = nullptr;
      for (auto [it, end] = leavers.equal_range(KindAndNameInGroup(fresh->value)); it != end; ++it) {
        const Leaver& leaver = it->second;
        if (!MayShareNamespace(leaver.document->value, fresh->value)) continue;
        // When a base gains overlays, or loses them, one object can move to or from several places.
        moved.insert(leaver.document);
        if (best == nullptr ||
            SharedParts(leaver.overlay->name, overlay.name) > SharedParts(best->overlay->name, overlay.name))
          best = &leaver;
      }
      if (best != nullptr) arrivals.emplace_back(&overlay, *best->document);
    }
  }
  for (Document* document : moved) document->value = nullptr;
  for (Overlay& overlay : overlays)
    std::erase_if(overlay.before, [](const Document& document) { return document.value.is_null(); });
  for (auto& [overlay, document] : arrivals) overlay->before.push_back(std::move(document));
}

}  // namespace stateguard
