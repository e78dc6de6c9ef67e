#include "cli/trash/kept_secrets.h"

#include <set>

#include "policies/model/marks.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/command.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string PlaceOfSecret(const KeptSecret& kept) { return Printable(Concat("Secret ", kept.ns, "/", kept.name)); }

std::string DescribeVersion(const KeptSecrets::Entry& entry) {
  return Printable(Concat("as it was until ", entry.kept.user, entry.kept.was_deleted ? " deleted" : " changed",
                          " it at ", FormatTime(entry.kept.time)));
}

std::string AdviceForImmutable(const RestoreRequest& request, const KeptSecrets::Entry& entry) {
  std::vector<std::string> flags = {"--version", entry.copy};
  if (request.target() != request.source())
    flags.insert(flags.end(), {"--to-namespace", request.target_ns(), "--as", request.target_name()});
  return Concat("Secret ", request.target(), " has other values, and is immutable. To overwrite them, run ",
                AsCode(Kubectl(request.target_ns(), {"delete", "secret/" + request.target_name()})), ", and then ",
                AsCode(RestoreCommand(request.ns, "secret/" + request.claim, flags)));
}

}  // namespace

std::string SecretNamedBy(std::string_view word) {
  const size_t slash = word.find('/');
  const std::string kind = Lower(word.substr(0, slash));
  return slash != std::string_view::npos && (kind == "secret" || kind == "secrets")
             ? std::string(word.substr(slash + 1))
             : "";
}

KeptSecrets::KeptSecrets(TrashClient& client, std::string own_namespace, const std::string& ns)
    : client_(&client), own_namespace_(std::move(own_namespace)) {
  Query query{.type = SecretType(), .ns = own_namespace_, .metadata_only = true};
  if (!ns.empty()) query.labels[std::string(kKeptSecretLabel)] = ns;
  std::map<std::string, int64_t> order;
  const auto take = [&](const Json& copy) {
    auto kept = ReadKeptSecret(copy);
    if (!kept) return;
    entries_.push_back({std::string(NameOf(copy)), std::move(*kept)});
    order[entries_.back().copy] = ParseInteger(Text(At(copy, "metadata", "resourceVersion"))).value_or(0);
  };
  unread_ = client.cluster().Fetch(query, Clock::now() + std::chrono::minutes(5), take).value_or("");
  // Two versions may be from the same second. A copy never changes, so its resourceVersion tells which came later.
  std::ranges::sort(entries_, [&](const Entry& a, const Entry& b) {
    return std::tie(a.kept.ns, a.kept.name, b.kept.time, order.at(b.copy)) <
           std::tie(b.kept.ns, b.kept.name, a.kept.time, order.at(a.copy));
  });
}

Json KeptSecrets::SecretOf(const Entry& entry, const RestoreRequest& request) const {
  const Json copy = client_->Get(SecretType(), own_namespace_, entry.copy);
  if (copy.is_null()) throw InputError(Concat("the copy ", entry.copy, " has just expired"));
  Json secret = SecretFromCopy(copy, entry.kept);
  if (!request.to_name.empty()) secret["metadata"]["name"] = request.to_name;
  secret["metadata"]["annotations"][std::string(kRestoredAnnotation)] = entry.copy;
  return secret;
}

void KeptSecrets::Create(const Entry& entry, const RestoreRequest& request, std::ostream& out) const {
  if (!client_->Write({"POST", SecretType(), request.target_ns(), "", SecretOf(entry, request)}))
    throw InputError(Concat(PlaceOfSecret(entry.kept), " has just been created by somebody else; run this again"));
  out << "Restored " << PlaceOfSecret(entry.kept) << " " << DescribeVersion(entry) << ".\n" << std::flush;
}

void KeptSecrets::Restore(const RestoreRequest& request, std::ostream& out) const {
  if (!unread_.empty())
    throw InputError(Concat("cannot list the Secrets of namespace ", own_namespace_, ": ", unread_));
  std::vector<Entry> versions = entries_;
  std::erase_if(versions, [&](const Entry& entry) {
    return entry.kept.name != request.claim || (!request.version.empty() && entry.copy != request.version);
  });
  if (versions.empty())
    throw InputError(Concat("the trash holds no such version of Secret ", Printable(request.source()),
                            "; see `stateguard trash list -A`"));
  const Json live = client_->Get(SecretType(), request.target_ns(), request.target_name());
  if (live.is_null()) {
    Create(versions.front(), request, out);
    return;
  }
  // A restore puts the version that it replaces into the trash too, and a second run must not bring that one back.
  for (const Entry& entry : versions) {
    const bool is_meant = &entry == &versions.front() || Annotation(live, kRestoredAnnotation) == entry.copy;
    if (!is_meant || !Same(At(SecretOf(entry, request), "data"), Members(At(live, "data")))) continue;
    out << PlaceOfSecret(entry.kept) << " is already " << DescribeVersion(entry) << ". Nothing was changed.\n";
    return;
  }
  if (At(live, "immutable") == true) throw InputError(AdviceForImmutable(request, versions.front()));
  if (versions.size() > 1 || !request.replace) {
    std::string choices;
    for (const Entry& entry : versions)
      choices += Concat("\n  --replace --version ", entry.copy, "  # ", DescribeVersion(entry));
    if (!request.replace)
      throw InputError(
          Concat("Secret ", request.target(), " exists with other values. To overwrite them, give one of:", choices));
    out << "The trash holds several versions, and this takes the latest:" << choices << "\n";
  }
  Json secret = live;
  secret["data"] = At(SecretOf(versions.front(), request), "data");
  secret["metadata"]["annotations"][std::string(kRestoredAnnotation)] = versions.front().copy;
  if (!client_->Write({"PUT", SecretType(), request.target_ns(), request.target_name(), std::move(secret)}))
    throw InputError(Concat("Secret ", request.target(), " has changed meanwhile; run this again"));
  out << "Restored " << PlaceOfSecret(versions.front().kept) << " " << DescribeVersion(versions.front())
      << ". Restart the pods that have read the other values.\n";
}

bool KeptSecrets::RestoreMissing(const RestoreRequest& request, std::ostream& out) const {
  if (!unread_.empty())
    out << "Secrets were not restored, since those of namespace " << own_namespace_ << " cannot be listed: " << unread_
        << "\n";
  bool all_well = true;
  std::set<std::string> seen;
  for (const Entry& entry : entries_) {
    if (!seen.insert(entry.kept.name).second || !entry.kept.was_deleted) continue;
    try {
      const Json live = client_->Get(SecretType(), request.target_ns(), entry.kept.name);
      if (live.is_null()) {
        Create(entry, request, out);
      } else if (!Same(At(SecretOf(entry, request), "data"), Members(At(live, "data")))) {
        out << PlaceOfSecret(entry.kept) << " exists with other values than it had. To get those back, run `"
            << RestoreCommand(request.ns, "secret/" + entry.kept.name, {"--replace"}) << "`.\n";
      }
    } catch (const WriteRefused& error) {
      out << "Cannot bring back " << PlaceOfSecret(entry.kept) << ": " << error.what() << "\n";
      all_well = false;
    }
  }
  return all_well;
}

void KeptSecrets::Erase(const Entry& entry) const {
  client_->Write({"DELETE", SecretType(), own_namespace_, entry.copy});
}

void KeptSecrets::Expire(const std::vector<Json>& kept_volumes, std::chrono::seconds keep_for, bool dry_run,
                         std::ostream& out) const {
  for (const Entry& entry : entries_) {
    const auto until = ExpiryOfSecret(entry.kept, kept_volumes, keep_for);
    if (!until || client_->ServerTime() < *until) continue;
    if (!dry_run) Erase(entry);
    out << "The copy of " << PlaceOfSecret(entry.kept) << (dry_run ? " would be" : " was")
        << " erased: its time is up\n"
        << std::flush;
  }
}

}  // namespace stateguard
