#include "cli/grow/resize.h"

#include <map>

#include "cli/grow/grow_checks.h"
#include "policies/model/fault.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/trash_notes.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Json RequestFor(const GrowRequest& request) {
  return {{"spec", {{"resources", {{"requests", {{"storage", request.size}}}}}}}};
}

// The condition may be left over from an earlier, smaller resize, which the allocated size reveals.
bool AwaitsNode(const Json& claim, const GrowRequest& request) {
  return !TrueCondition(claim, "FileSystemResizePending").is_null() &&
         !std::is_lt(CompareSizes(At(claim, "status", "allocatedResources", "storage"), request.size));
}

std::string ProgressOf(const Json& claim, const GrowRequest& request) {
  if (PhaseOf(claim) != "Bound") return "not bound";
  if (!HasGrown(claim, request)) return Concat(Show(CapacityOf(claim)), ", resizing");
  if (AwaitsNode(claim, request))
    return "the PV has grown; its filesystem follows, with some drivers only when the pod restarts";
  return Show(CapacityOf(claim));
}

}  // namespace

std::vector<Json> ClaimsToGrow(const GrowClient& client, const Json& statefulset) {
  const Json& claim_template = TemplatesOf(statefulset)[ChooseTemplate(statefulset, client.request())];
  std::vector<Json> claims = client.List(ClaimType(), Concat(NameOf(claim_template), "-", NameOf(statefulset), "-#"));
  std::erase_if(claims, [](const Json& claim) { return IsTerminating(claim); });
  return claims;
}

bool IsSmall(const Json& claim, const GrowRequest& request) {
  return std::is_lt(CompareSizes(RequestOf(claim), request.size));
}

bool HasGrown(const Json& claim, const GrowRequest& request) {
  if (IsSmall(claim, request)) return false;
  if (const auto failure = HowResizeFailed(claim))
    throw std::runtime_error(Concat("PVC ", NameOf(claim), " cannot be resized: ", Printable(*failure)));
  // A pending PVC gets what it requests when it is provisioned.
  return PhaseOf(claim) == "Pending" || std::is_gteq(CompareSizes(CapacityOf(claim), request.size)) ||
         AwaitsNode(claim, request);
}

void DryRunResize(const GrowClient& client, const Json& claim) {
  client.Write({.method = "PATCH",
                .type = ClaimType(),
                .name = std::string(NameOf(claim)),
                .body = RequestFor(client.request()),
                .dry_run = true});
}

void ResizeClaims(const GrowClient& client, const Json& statefulset) {
  const GrowRequest& request = client.request();
  std::map<std::string, std::string> shown;
  client.Await(Concat("every PVC to be bound and to have ", request.size), [&] {
    bool all_have_grown = true;
    for (const Json& claim : ClaimsToGrow(client, statefulset)) {
      // Kubernetes refuses to resize a PVC that is not bound yet. After a conflict, the next round tries again.
      if (IsSmall(claim, request) && PhaseOf(claim) == "Bound")
        std::ignore = client.TryWrite(PatchOf(ClaimType(), claim, RequestFor(request)));
      all_have_grown = HasGrown(claim, request) && all_have_grown;
      const std::string progress = ProgressOf(claim, request);
      if (std::exchange(shown[std::string(NameOf(claim))], progress) != progress)
        client.Say(Concat(NameOf(claim), ": ", progress));
    }
    return all_have_grown;
  });
}

}  // namespace stateguard
