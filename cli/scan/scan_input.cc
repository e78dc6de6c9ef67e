#include "cli/scan/scan_input.h"

#include "cli/common/manifest_files.h"
#include "cli/common/terminal.h"
#include "policies/scan/exposure.h"
#include "policies/scan/scan.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {

ScanInput::ScanInput(const ScanCommand& command) : ns(command.cluster.ns) {
  if (!command.objects.empty()) {
    chosen = ChooseCatalog(command.catalog, nullptr);
    ReadManifests(command.objects,
                  [&](const Document& document) { objects.Add(SlimForScan(*chosen.catalog, document.value)); });
    WithholdWhatDumpsOmit(objects);
    return;
  }
  const ClusterAccess access = command.cluster.Access();
  ns = command.all_namespaces ? "" : access.ns;
  Cluster& source = cluster.emplace(access);
  const ApiReply probe = source.client().Call({.path = "/api"}, Clock::now() + std::chrono::minutes(1));
  if (probe.status == 0 || probe.status == 401)
    throw InputError(Concat("cannot read ", access.server, ": ", probe.error));
  chosen = ChooseCatalog(command.catalog, &source);
  if (!chosen.unread.empty()) unread.insert(chosen.unread);
  for (const ResourceType& type : TypesToScan(*chosen.catalog)) List(source, type, *chosen.catalog);
  // The chart's CronJob may not read these, and that must not make each of its scans incomplete.
  for (const auto& [type, count] : UnguardedOwners(*chosen.catalog, objects, ns)) {
    std::ignore = source.Fetch({.type = type, .ns = ns}, Deadline::max(),
                               [&](const Json& object) { objects.Add(SlimForScan(*chosen.catalog, object)); });
  }
  const auto is_unread = [&](const ResourceType& type) { return objects.Read({.type = type}).unavailable(); };
  if (is_unread(ClaimType()) && is_unread(StatefulSetType()) && custom_objects_ == 0)
    throw InputError(Concat("nothing could be read. ", objects.Read({.type = ClaimType()}).error));
  if (!ns.empty() && objects.Read({.type = NamespaceType(), .name = ns}).absent())
    throw InputError(Concat("there is no namespace ", Printable(ns)));
  if (command.filesystems) ReadVolumeStats(source);
  ShowProgress("");
}

void ScanInput::List(Cluster& source, const ResourceType& type, const Catalog& catalog) {
  constexpr size_t kProgressStep = 250;
  const std::string name = Concat(type.resource, type.group.empty() ? "" : ".", type.group);
  size_t count = 0;
  ShowProgress("Reading " + name);
  Query query{.type = type, .ns = ns, .with_managed_fields = type == ClaimType()};
  if (type == NamespaceType() && !ns.empty()) query.name = ns;
  const auto error = source.Fetch(query, Deadline::max(), [&](const Json& object) {
    custom_objects_ += IsCustomGroup(type.group) ? 1 : 0;
    objects.Add(SlimForScan(catalog, object));
    if (++count % kProgressStep == 0) ShowProgress(Concat("Reading ", name, ": ", std::to_string(count)));
  });
  if (!error) return;
  unread.insert(Concat(name, ": ", *error));
  objects.Withhold(type, {.status = Reading::Status::kUnavailable, .error = *error});
}

void ScanInput::ReadVolumeStats(Cluster& source) {
  for (const Json* node : objects.Read({.type = NodeType()}).objects) {
    const std::string name(NameOf(*node));
    ShowProgress("Reading the volumes of " + name);
    const ApiReply reply =
        source.client().Call({.path = Concat("/api/v1/nodes/", UrlEncoded(name), "/proxy/stats/summary")},
                             Clock::now() + std::chrono::seconds(20));
    if (!reply.ok()) unread.insert(Concat("the volume statistics of node ", name, ": ", reply.error));
    for (const Json* volume : FieldPath::Parse("pods[*].volume[*]").GetAll(reply.body)) {
      if (!At(*volume, "pvcRef").is_object()) continue;
      const ResourceType& type = VolumeStatsType();
      objects.Add({{"apiVersion", type.ApiVersion()},
                   {"kind", type.kind},
                   {"metadata", At(*volume, "pvcRef")},
                   {"capacityBytes", At(*volume, "capacityBytes")}});
    }
  }
}

ScanResult ScanAll(ScanInput& input) {
  const Catalog& catalog = *input.chosen.catalog;
  ScanResult result{.report = {}, .unguarded = {}, .facts = catalog.storage_facts()};
  const auto add = [&](const Decision& decision) { result.report.Add(decision); };
  ScanReport scan = Scan(catalog, input.objects, input.ns, Now(), add);
  result.report.objects = scan.objects;
  result.unguarded = std::move(scan.unguarded);
  // The default settings say nothing about a cluster in which stateguard may not even be installed.
  if (!input.chosen.has_settings) result.facts.trash.reset();
  // A young PV will soon be old enough for the trash to keep it in full, so its age is ignored.
  if (result.facts.trash) result.facts.trash->min_age = {};
  FindReinstallingReleases({&input.objects, &result.facts, Now()}, input.ns, add);
  // One line for each unreadable kind is clearer than one for each lookup that failed on it.
  result.report.unread = input.unread;
  return result;
}

}  // namespace stateguard
