#pragma once

#include "cli/migrate/plan/plan_client.h"

namespace stateguard {

// Returns the volumeClaimTemplate of that name, or the only one if the name is empty. Throws InputError.
const Json& ChooseTemplate(const Json& statefulset, std::string_view name);

// Returns the StatefulSet with that StorageClass and size in one template. An empty value leaves the old one.
Json WithTemplateOn(Json statefulset, std::string_view name, std::string_view storage_class, std::string_view size);
// This does the same for a PVC or a volumeClaimTemplate.
Json WithDisk(Json claim, std::string_view storage_class, std::string_view size);

// Returns the PVCs of one template of the client's StatefulSet. PVCs of replicas that do not run are included, because
// a later scale-up finds them.
std::vector<Json> ClaimsOfTemplate(const PlanClient& client, std::string_view name);

}  // namespace stateguard
