#include "cli/migrate/statefulset/templates.h"

#include "policies/document/field_path.h"
#include "policies/storage/claims.h"
#include "policies/storage/statefulsets.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {

const Json& ChooseTemplate(const Json& statefulset, std::string_view name) {
  const auto& templates = TemplatesOf(statefulset);
  if (templates.empty())
    throw InputError(Concat(KindAndName(statefulset), " has no volumeClaimTemplate; change its PVCs themselves"));
  std::vector<std::string_view> names;
  for (const Json& each : templates) {
    if (NameOf(each) == name || (name.empty() && templates.size() == 1)) return each;
    names.push_back(NameOf(each));
  }
  throw InputError(Concat("give --template with one of: ", Join(names, ", ")));
}

Json WithDisk(Json claim, std::string_view storage_class, std::string_view size) {
  if (!size.empty()) claim["spec"]["resources"]["requests"]["storage"] = size;
  if (storage_class.empty()) return claim;
  // A VolumeAttributesClass belongs to one driver.
  if (Text(ClassOf(claim)) != storage_class) claim["spec"].erase("volumeAttributesClassName");
  claim["spec"]["storageClassName"] = storage_class;
  const FieldPath annotation = FieldPath::Parse(R"(metadata.annotations["volume.beta.kubernetes.io/storage-class"])");
  if (!annotation.Get(claim).is_null()) annotation.Set(claim, storage_class);
  return claim;
}

Json WithTemplateOn(Json statefulset, std::string_view name, std::string_view storage_class, std::string_view size) {
  const auto index = static_cast<size_t>(&ChooseTemplate(statefulset, name) - TemplatesOf(statefulset).data());
  Json& claim_template = statefulset["spec"]["volumeClaimTemplates"][index];
  claim_template = WithDisk(claim_template, storage_class, size);
  return statefulset;
}

std::vector<Json> ClaimsOfTemplate(const PlanClient& client, std::string_view name) {
  std::vector<Json> claims = client.List(ClaimType(), Concat(name, "-", client.target().name, "-#"));
  std::erase_if(claims, [](const Json& claim) { return IsTerminating(claim); });
  return claims;
}

}  // namespace stateguard
