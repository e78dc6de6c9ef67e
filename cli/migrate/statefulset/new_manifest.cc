#include "cli/migrate/statefulset/new_manifest.h"

#include "cli/migrate/statefulset/templates.h"
#include "policies/admit/decide.h"
#include "policies/admit/message.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/storage/workloads.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/kube/live_reader.h"

namespace stateguard {
namespace {

bool AreSameOrEmpty(const Json& a, const Json& b) { return Same(a, b) || (IsEmpty(a) && IsEmpty(b)); }

bool IsSameTemplate(const Json& a, const Json& b) {
  const auto plain_spec = [](const Json& claim_template) {
    Json spec = {{"volumeMode", "Filesystem"}};
    spec.merge_patch(Members(At(claim_template, "spec")));
    spec["resources"].erase("requests");
    return spec;
  };
  const auto agree = [&](const char* key) { return AreSameOrEmpty(At(a, "metadata", key), At(b, "metadata", key)); };
  return std::ranges::all_of(std::array{"name", "labels", "annotations"}, agree) &&
         std::is_eq(CompareSizes(RequestOf(a), RequestOf(b))) && Same(plain_spec(a), plain_spec(b));
}

const Json& TemplateNamed(const Json& statefulset, std::string_view name) {
  const auto found =
      std::ranges::find_if(TemplatesOf(statefulset), [&](const Json& each) { return NameOf(each) == name; });
  return found == TemplatesOf(statefulset).end() ? Null() : *found;
}

// Returns the mounts of all containers.
std::vector<Json> MountsIn(const Json& statefulset) {
  std::vector<Json> mounts;
  for (const Json& container : Items(At(PodSpecOf(statefulset), "containers")))
    std::ranges::copy(Items(At(container, "volumeMounts")), std::back_inserter(mounts));
  return mounts;
}

void CheckNoDataIsLeftBehind(const PlanClient& client, const Json& live, const Json& wanted) {
  for (const Json& old : MountsIn(live)) {
    const auto name = Text(At(old, "name"));
    if (TemplateNamed(live, name).is_null() || !TemplateNamed(wanted, name).is_null()) continue;
    const auto has_its_place = [&](const Json& mount) {
      return At(mount, "mountPath") == At(old, "mountPath") &&
             !ClaimsOfTemplate(client, Text(At(mount, "name"))).empty();
    };
    const std::vector<Json> claims = ClaimsOfTemplate(client, name);
    if (claims.empty() || std::ranges::any_of(MountsIn(wanted), has_its_place)) continue;
    throw InputError(Concat("without the template ", name, ", the pods would start without the data on PVC ",
                            NameOf(claims.front()), ". To rename the template, give each PVC its new name with ",
                            "`stateguard migrate pvc/NAME --rename NEW`. If the data is to go, first apply the ",
                            "StatefulSet without that mount"));
  }
}

void CheckClaimsFollow(const PlanClient& client, const Json& before, const Json& after) {
  const bool has_new_class = ClassOf(after) != ClassOf(before) && !ClassOf(after).is_null();
  const bool has_new_size = !std::is_eq(CompareSizes(RequestOf(before), RequestOf(after)));
  for (const Json& claim : ClaimsOfTemplate(client, NameOf(after))) {
    const auto order = CompareSizes(RequestOf(after), RequestOf(claim));
    const bool must_move = has_new_class && Text(ClassOf(claim)) != Text(ClassOf(after));
    const bool must_resize = has_new_size && !std::is_eq(order);
    if (!must_move && !must_resize) continue;
    const bool grows = !must_move && std::is_gt(order);
    std::vector<std::string> words = {grows ? "grow" : "migrate", "statefulset/" + client.target().name};
    if (must_move) words.insert(words.end(), {"--storage-class", std::string(Text(ClassOf(after)))});
    if (must_resize) words.insert(words.end(), {grows ? "--to" : "--size", ScalarText(RequestOf(after))});
    words.insert(words.end(), {"--template", std::string(NameOf(after))});
    throw InputError(Concat("PVC ", NameOf(claim), " would stay as it is. First run ",
                            AsCode(OwnCommand(client.target().ns, words))));
  }
}

}  // namespace

Json WantedStatefulSet(const Json& live, const Json& manifest) {
  Json wanted = live.is_null() ? manifest : live;
  for (const char* key : {"labels", "annotations"})
    wanted["metadata"][key].merge_patch(Members(At(manifest, "metadata", key)));
  wanted["spec"] = At(manifest, "spec");
  if (At(wanted, "spec", "replicas").is_null() && !live.is_null()) wanted["spec"]["replicas"] = ReplicasOf(live);
  // Without this annotation, the pods would restart once more.
  const FieldPath restarted =
      FieldPath::Parse(R"(spec.template.metadata.annotations["kubectl.kubernetes.io/restartedAt"])");
  if (restarted.Get(wanted).is_null() && !restarted.Get(live).is_null()) restarted.Set(wanted, restarted.Get(live));
  return wanted;
}

std::vector<std::string> ChangedImmutableFields(const Json& live, const Json& wanted) {
  std::vector<std::string> fields;
  for (const auto& [key, absent] : {std::pair("serviceName", Json("")),
                                    {"podManagementPolicy", Json("OrderedReady")},
                                    {"revisionHistoryLimit", Json(10)},
                                    {"selector", Json()}}) {
    const auto value_in = [&, field = key, otherwise = absent](const Json& set) {
      return At(set, "spec", field).is_null() ? otherwise : At(set, "spec", field);
    };
    if (!Same(value_in(live), value_in(wanted))) fields.emplace_back(key);
  }
  if (!std::ranges::equal(TemplatesOf(live), TemplatesOf(wanted), IsSameTemplate))
    fields.emplace_back("volumeClaimTemplates");
  return fields;
}

void CheckTemplatesKeepData(const PlanClient& client, const Json& live, const Json& wanted) {
  CheckNoDataIsLeftBehind(client, live, wanted);
  for (const Json& after : TemplatesOf(wanted)) {
    if (const Json& before = TemplateNamed(live, NameOf(after)); !before.is_null())
      CheckClaimsFollow(client, before, after);
  }
}

bool PassesPolicies(const PlanClient& client, const Catalog& catalog, const Json& live, const Json& wanted) {
  Edit edit = EditBetween(live, wanted);
  edit.time = Now();
  LiveReader reader(client.cluster(), Clock::now() + std::chrono::minutes(1), std::chrono::minutes(1));
  bool passes = true;
  for (const Ruling& ruling : DecideWhole(catalog, std::move(edit), reader).rulings) {
    if (ruling.finding->refused || ruling.verdict == Verdict::kAllow) continue;
    passes = passes && ruling.verdict != Verdict::kDeny;
    client.Say(Concat(ruling.verdict == Verdict::kDeny ? "Denied: " : "Warning: ", InOneLine(ruling)));
  }
  if (reader.failures() > 0) throw std::runtime_error("the cluster could not be read for all policies; run this again");
  return passes;
}

}  // namespace stateguard
