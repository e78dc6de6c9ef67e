#include "cli/migrate/statefulset/resize.h"

#include <map>
#include <ranges>

#include "cli/migrate/plan/quota.h"
#include "cli/migrate/statefulset/templates.h"
#include "policies/model/fault.h"
#include "policies/storage/claims.h"
#include "policies/storage/trash_notes.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/live_reader.h"

namespace stateguard {
namespace {

Json RequestFor(const Growth& growth) {
  return {{"spec", {{"resources", {{"requests", {{"storage", growth.size}}}}}}}};
}

// The condition may be left over from an earlier, smaller resize, which the allocated size reveals.
bool AwaitsNode(const Json& claim, const Growth& growth) {
  return !TrueCondition(claim, "FileSystemResizePending").is_null() &&
         !std::is_lt(CompareSizes(At(claim, "status", "allocatedResources", "storage"), growth.size));
}

std::string ProgressOf(const Json& claim, const Growth& growth) {
  if (PhaseOf(claim) != "Bound") return "not bound";
  if (!HasGrown(claim, growth)) return Concat(Show(CapacityOf(claim)), ", resizing");
  if (AwaitsNode(claim, growth))
    return "the PV has grown; its filesystem follows, with some drivers only when the pod restarts";
  return Show(CapacityOf(claim));
}

}  // namespace

bool IsSmall(const Json& claim, const Growth& growth) {
  return std::is_lt(CompareSizes(RequestOf(claim), growth.size));
}

bool HasGrown(const Json& claim, const Growth& growth) {
  if (IsSmall(claim, growth)) return false;
  if (const auto failure = HowResizeFailed(claim))
    throw std::runtime_error(Concat("PVC ", NameOf(claim), " cannot be resized: ", Printable(*failure)));
  // A pending PVC gets what it requests when it is provisioned.
  return PhaseOf(claim) == "Pending" || std::is_gteq(CompareSizes(CapacityOf(claim), growth.size)) ||
         AwaitsNode(claim, growth);
}

std::optional<Step> StepToResize(const PlanClient& client, const std::vector<Json>& claims, const Growth& growth) {
  if (std::ranges::all_of(claims, [&](const Json& claim) { return HasGrown(claim, growth); })) return std::nullopt;
  Step step{{}, [&client, growth] { ResizeClaims(client, growth); }};
  auto small = claims | std::views::filter([&](const Json& claim) { return IsSmall(claim, growth); });
  LiveReader reader(client.cluster(), Clock::now() + std::chrono::minutes(1), std::chrono::minutes(1));
  StorageDemand demand;
  for (const Json& claim : small) {
    if (PhaseOf(claim) != "Bound") throw InputError(Concat("PVC ", NameOf(claim), " is not bound, so it cannot grow"));
    if (const auto reason = WhyCannotExpand(reader, Text(ClassOf(claim))))
      throw InputError(Concat("PVC ", NameOf(claim), " cannot grow. ", *reason,
                              " `stateguard migrate` copies the data to larger PVs"));
    demand.Add(Text(ClassOf(claim)), AmountOf(growth.size) - AmountOf(RequestOf(claim)), 0);
    step.lines.push_back(Concat("Raise PVC ", NameOf(claim), ": ", Show(RequestOf(claim)), " -> ", growth.size));
  }
  demand.CheckQuotas(client);
  for (const Json& claim : small) {
    client.Write(AsDryRun(
        {.method = "PATCH", .type = ClaimType(), .name = std::string(NameOf(claim)), .body = RequestFor(growth)}));
  }
  step.lines.push_back(Concat("Wait until every PV has ", growth.size));
  return step;
}

void ResizeClaims(const PlanClient& client, const Growth& growth) {
  std::map<std::string, std::string> shown;
  client.Await(Concat("every PVC to be bound and to have ", growth.size), [&] {
    bool all_have_grown = true;
    for (const Json& claim : ClaimsOfTemplate(client, growth.claim_template)) {
      // Kubernetes refuses to resize a PVC that is not bound yet. After a conflict, the next round tries again.
      if (IsSmall(claim, growth) && PhaseOf(claim) == "Bound")
        std::ignore = client.TryWrite(PatchOf(ClaimType(), claim, RequestFor(growth)));
      all_have_grown = HasGrown(claim, growth) && all_have_grown;
      const std::string progress = ProgressOf(claim, growth);
      if (std::exchange(shown[std::string(NameOf(claim))], progress) != progress)
        client.Say(Concat(NameOf(claim), ": ", progress));
    }
    return all_have_grown;
  });
}

}  // namespace stateguard
