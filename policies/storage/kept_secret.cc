#include "policies/storage/kept_secret.h"

#include "policies/model/marks.h"
#include "policies/storage/trash_notes.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// A deployer needs these to take a restored Secret for its own. Any other annotation may hold a copy of the values.
bool NamesOwner(std::string_view key) {
  return key.starts_with("meta.helm.sh/") || key == "helm.sh/resource-policy" ||
         key == "argocd.argoproj.io/tracking-id" || key == kProtectSwitch;
}

}  // namespace

Json CopyOfSecret(const Edit& edit, std::chrono::seconds keep_for, Time now) {
  const Json& secret = edit.old_object;
  Json metadata = {{"labels", Members(At(secret, "metadata", "labels"))}, {"annotations", Json::object()}};
  for (const auto& [key, value] : Members(At(secret, "metadata", "annotations"))) {
    if (NamesOwner(key)) metadata["annotations"][key] = value;
  }
  const Json notes = {{"version", KeptSecret::kVersion},
                      {"namespace", edit.ns},
                      {"name", edit.name},
                      {"type", Text(At(secret, "type"))},
                      {"immutable", At(secret, "immutable") == true},
                      {"metadata", std::move(metadata)},
                      {"deleted", edit.operation == Operation::kDelete},
                      {"user", edit.user.name},
                      {"time", FormatTime(now)},
                      {"keepForSeconds", keep_for.count()}};
  const std::string version = Concat(UidOf(secret), "-", Text(At(secret, "metadata", "resourceVersion")));
  return {{"apiVersion", "v1"},
          {"kind", SecretType().kind},
          {"metadata",
           {{"name", "kept-" + FoldToDns(version)},
            {"labels", {{kKeptSecretLabel, edit.ns}}},
            {"annotations", {{kTrashNotes, Dump(notes)}}}}},
          {"type", "stateguard.dev/kept"},
          {"immutable", true},
          {"data", Members(At(secret, "data"))}};
}

std::optional<KeptSecret> ReadKeptSecret(const Json& copy) {
  const Json notes = ParseJson(Annotation(copy, kTrashNotes)).value_or(Json());
  const auto time = ParseTime(Text(At(notes, "time")));
  const auto seconds = Integer(At(notes, "keepForSeconds"));
  constexpr std::chrono::seconds kLongest = std::chrono::years(100);
  if (At(notes, "version") != KeptSecret::kVersion || !time || !seconds || *seconds < 0 ||
      *seconds > kLongest.count() || Text(At(notes, "namespace")) != Label(copy, kKeptSecretLabel))
    return std::nullopt;
  return KeptSecret{.ns = std::string(Text(At(notes, "namespace"))),
                    .name = std::string(Text(At(notes, "name"))),
                    .type = std::string(Text(At(notes, "type"))),
                    .is_immutable = At(notes, "immutable") == true,
                    .metadata = {{"labels", Members(At(notes, "metadata", "labels"))},
                                 {"annotations", Members(At(notes, "metadata", "annotations"))}},
                    .was_deleted = At(notes, "deleted") == true,
                    .user = std::string(Text(At(notes, "user"))),
                    .time = *time,
                    .keep_for = std::chrono::seconds(*seconds)};
}

Json SecretFromCopy(const Json& copy, const KeptSecret& kept) {
  Json secret = {{"apiVersion", "v1"},
                 {"kind", SecretType().kind},
                 {"metadata", kept.metadata},
                 {"type", kept.type},
                 {"data", Members(At(copy, "data"))}};
  secret["metadata"]["name"] = kept.name;
  if (kept.is_immutable) secret["immutable"] = true;
  return secret;
}

std::optional<Time> ExpiryOfSecret(const KeptSecret& kept, const std::vector<Json>& kept_volumes,
                                   std::chrono::seconds keep_for) {
  // When a namespace is deleted, its Secrets can be deleted a little later than its PVCs. A version of the Secret that
  // is newer than that was never used with the data on those PVs.
  constexpr std::chrono::hours kDeleteTakes(1);
  const auto may_need_it = [&](const Json& volume) {
    const auto notes = ReadTrashNotes(volume);
    return NamespaceOf(DeletedClaimOf(volume)) == kept.ns && (!notes || kept.time <= notes->deleted + kDeleteTakes);
  };
  if (std::ranges::any_of(kept_volumes, may_need_it)) return std::nullopt;
  return kept.time + std::max(kept.keep_for, keep_for);
}

}  // namespace stateguard
