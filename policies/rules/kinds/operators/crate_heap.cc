// The CrateDB operator ignores a new `heapRatio` unless CPU or memory changes with it. This reads a pool's resources,
// and the heap in its StatefulSet.

#include <cmath>

#include "policies/rules/kinds/operators/crate_size.h"
#include "policies/rules/lookup.h"
#include "policies/rules/rule.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// The operator hands each node its heap in bytes: the memory limit times the ratio.
bool RunsWithHeapOf(const Json& pool, const Json& statefulset) {
  static const FieldPath kHeap =
      FieldPath::Parse("spec.template.spec.containers[name=crate].env[name=CRATE_HEAP_SIZE].value");
  const Json& limit = At(pool, "resources", "limits", "memory");
  const auto memory = ParseCrateSize(ScalarText(limit.is_null() ? At(pool, "resources", "memory") : limit));
  const auto heap = ParseInteger(Text(kHeap.Get(statefulset)));
  const Json& ratio = At(pool, "resources", "heapRatio");
  if (!memory || !heap || !ratio.is_number()) return false;
  const auto gives_heap = [&](const Decimal& bytes) {
    return std::abs((bytes.Approximate() * ratio.get<double>()) - static_cast<double>(*heap)) <= 1;
  };
  return gives_heap(memory->bytes) || gives_heap(memory->bytes_before_2_63);
}

Rule LoadCrateHeap(const Config& policy, Binder& binder) {
  binder.Reads("resources");
  return [ratio = binder.Reads("resources.heapRatio"),
          set = binder.LookupName(policy["statefulSet"])](const Context& context) {
    Faults faults;
    for (const Pair& change : Changes(*context.entry, ratio)) {
      if (!RunsWithHeapOf(*context.entry->new_value, Look(context, set).first())) faults.push_back(Changed(change));
    }
    return faults;
  };
}

}  // namespace

RuleKind CrateHeapKind() {
  return {"crate-heap",
          "Reports a changed `heapRatio` of a CrateDB pool, unless it gives the heap that the pool runs with.",
          {{"statefulSet", "string", "The lookup that finds the pool's StatefulSet.", true}},
          {Operation::kUpdate},
          LoadCrateHeap};
}

}  // namespace stateguard
