#include "policies/rules/kinds/generic/placement.h"

#include <cmath>
#include <map>
#include <set>

#include "policies/model/selector.h"
#include "policies/storage/claims.h"
#include "policies/storage/workloads.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool MeetsTerms(const Json& required, const Json& node) {
  const auto meets = [&](const Json& term) {
    const auto by_name = [&](const Json& test) { return MeetsExpression(test, At(node, "metadata", "name")); };
    return Selects(term, node) && std::ranges::all_of(Items(At(term, "matchFields")), by_name);
  };
  const auto& terms = Items(At(required, "nodeSelectorTerms"));
  return terms.empty() || std::ranges::any_of(terms, meets);
}

bool Tolerates(const Json& pod, const Json& taint) {
  // Kubernetes sets its own taints only for a while, as during a drain, so they say nothing about the edit.
  if (At(taint, "effect") == "PreferNoSchedule" || Text(At(taint, "key")).starts_with("node.kubernetes.io/"))
    return true;
  return std::ranges::any_of(Items(At(pod, "tolerations")), [&](const Json& toleration) {
    const auto agrees = [&](const char* key) { return Text(At(toleration, key)) == Text(At(taint, key)); };
    const auto is_open = [&](const char* key) { return Text(At(toleration, key)).empty(); };
    return (is_open("effect") || agrees("effect")) &&
           (At(toleration, "operator") == "Exists" ? is_open("key") || agrees("key")
                                                   : agrees("key") && agrees("value"));
  });
}

bool Admits(const Json& node, const PodToPlace& candidate) {
  const Json& pod = candidate.spec;
  const auto has_label = [&](const auto& label) { return At(node, "metadata", "labels", label.first) == label.second; };
  const auto reaches = [&](const Json* volume) {
    return MeetsTerms(At(*volume, "spec", "nodeAffinity", "required"), node);
  };
  const auto named = Text(At(pod, "nodeName"));
  if (candidate.is_template && !named.empty() && named != NameOf(node)) return false;
  return std::ranges::all_of(Members(At(pod, "nodeSelector")), has_label) &&
         std::ranges::all_of(candidate.volumes, reaches) &&
         MeetsTerms(At(pod, "affinity", "nodeAffinity", kRequiredTerms), node) &&
         std::ranges::all_of(Items(At(node, "spec", "taints")),
                             [&](const Json& taint) { return Tolerates(pod, taint); });
}

// Returns how many such pods the node could hold if it ran nothing else, up to `most`.
size_t RoomFor(const Json& pod, const Json& node, const Json& largest, size_t most) {
  auto room = static_cast<double>(most);
  for (const char* resource : kComputeResources) {
    double wanted = 0;
    for (const Json& container : Items(At(pod, "containers")))
      wanted += AmountOf(ComputeRequest(At(container, "resources"), resource));
    const Json& own = At(node, "status", "allocatable", resource);
    const double offered = AmountOf(own.is_null() ? At(largest, resource) : own);
    if (wanted > 0 && offered > 0) room = std::min(room, std::floor(offered / wanted));
  }
  return static_cast<size_t>(room);
}

// A node that has not reported its size yet is taken to be as large as the largest that has.
Json LargestAllocatable(const std::vector<const Json*>& nodes) {
  Json largest = Json::object();
  for (const char* resource : kComputeResources) {
    for (const Json* node : nodes) {
      const Json& offered = At(*node, "status", "allocatable", resource);
      if (AmountOf(offered) > AmountOf(At(largest, resource))) largest[resource] = offered;
    }
  }
  return largest;
}

// A seat is room for one pod, either on a node or in a zone that may have only one.
using Seats = std::vector<std::string>;

// The search stops early, because a pod never needs more choices than there are pods.
Seats SeatsFor(const PodToPlace& candidate, const std::vector<const Json*>& nodes, const Json& largest, size_t pods) {
  std::set<std::string> seats;
  for (const Json* node : nodes) {
    if (seats.size() >= pods) break;
    const size_t room = Admits(*node, candidate) ? RoomFor(candidate.spec, *node, largest, pods) : 0;
    const auto domain = Label(*node, candidate.apart_by);
    for (size_t i = 0; i < room; ++i)
      seats.insert(domain.empty() ? Concat(NameOf(*node), "/", std::to_string(i))
                                  : Concat(candidate.apart_by, "=", domain));
  }
  return {seats.begin(), seats.end()};
}

// This is one step of a bipartite matching. It seats the pod, and moves other pods that have another choice.
bool Seat(size_t pod, const std::vector<Seats>& choices, std::map<std::string, size_t>& taken,
          std::set<std::string>& tried) {
  for (const std::string& seat : choices[pod]) {
    if (!tried.insert(seat).second) continue;
    if (const auto holder = taken.find(seat); holder == taken.end() || Seat(holder->second, choices, taken, tried)) {
      taken[seat] = pod;
      return true;
    }
  }
  return false;
}

}  // namespace

const Json& ComputeRequest(const Json& resources, const char* name) {
  const Json& request = At(resources, "requests", name);
  return request.is_null() ? At(resources, "limits", name) : request;
}

std::string ApartBy(const Json& spec, const Json& pod) {
  for (const Json& term : Items(At(spec, "affinity", "podAntiAffinity", kRequiredTerms))) {
    const Json& selector = At(term, "labelSelector");
    if (!IsEmpty(selector) && Selects(selector, pod)) return std::string(Text(At(term, "topologyKey")));
  }
  return "";
}

std::vector<const Json*> TiedVolumesOf(const Storage& storage, std::string_view ns,
                                       const std::vector<std::string_view>& claims) {
  std::vector<const Json*> volumes;
  for (const std::string_view name : claims) {
    const Json& volume =
        storage.Get(VolumeType(), "", Text(At(storage.Get(ClaimType(), ns, name), "spec", "volumeName")));
    if (!At(volume, "spec", "nodeAffinity").is_null()) volumes.push_back(&volume);
  }
  return volumes;
}

bool IsHardToPlace(const Json& pod) {
  constexpr double kManyCores = 4;
  constexpr double kMuchMemory = 8.0 * (1U << 30U);
  const auto is_large = [](const Json& container) {
    return AmountOf(ComputeRequest(At(container, "resources"), "cpu")) >= kManyCores ||
           AmountOf(ComputeRequest(At(container, "resources"), "memory")) >= kMuchMemory;
  };
  // Charts select the operating system by default, which rules out nothing.
  const auto narrows = [](const auto& label) { return !label.first.ends_with("kubernetes.io/os"); };
  return std::ranges::any_of(Members(At(pod, "nodeSelector")), narrows) || !Text(At(pod, "nodeName")).empty() ||
         !IsEmpty(At(pod, "affinity", "nodeAffinity", kRequiredTerms)) ||
         !IsEmpty(At(pod, "affinity", "podAntiAffinity", kRequiredTerms)) ||
         std::ranges::any_of(Items(At(pod, "containers")), is_large);
}

bool MakesNodesToOrder(const std::vector<const Json*>& nodes) {
  return std::ranges::any_of(nodes, [](const Json* node) {
    return !Label(*node, "karpenter.sh/nodepool").empty() || NameOf(*node).starts_with("gk3-");
  });
}

size_t CountPlaceable(const std::vector<PodToPlace>& candidates, const std::vector<const Json*>& nodes) {
  std::vector<Seats> choices;
  choices.reserve(candidates.size());
  const Json largest = LargestAllocatable(nodes);
  for (const PodToPlace& candidate : candidates)
    choices.push_back(SeatsFor(candidate, nodes, largest, candidates.size()));
  std::map<std::string, size_t> taken;
  for (size_t pod = 0; pod < choices.size(); ++pod) {
    std::set<std::string> tried;
    Seat(pod, choices, taken, tried);
  }
  return taken.size();
}

}  // namespace stateguard
