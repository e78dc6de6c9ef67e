#include "cli/common/unguarded.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

// An ownerReference can hold any text, and the user is going to paste this into YAML, so unusual text is quoted.
std::string PlainWord(std::string_view text) {
  return FoldToDns(text) == Lower(text) && !Contains(text, ' ') ? std::string(text) : Dump(Printable(text));
}

}  // namespace

std::string HowToGuard(const Json& kinds) {
  std::string text =
      "These kinds own StatefulSets or PVCs and are not guarded. To give them the generic checks and the history, add "
      "to "
      "the chart's values:\n  settings:\n    genericResources:\n";
  for (const Json& kind : kinds) {
    const auto resource = Text(At(kind, "resource"));
    text +=
        Concat("      - {group: ", PlainWord(Text(At(kind, "group"))), ", kind: ", PlainWord(Text(At(kind, "kind"))),
               ", resource: ", resource.empty() ? "ITS-PLURAL" : resource, "}\n");
  }
  return text;
}

}  // namespace stateguard
