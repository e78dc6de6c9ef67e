#pragma once

#include <ostream>

#include "cli/trash/restore.h"
#include "policies/storage/kept_secret.h"

namespace stateguard {

// The copies of Secrets that the trash holds. Every call is made with the caller's own rights, and throws
// std::runtime_error if the API server fails.
class KeptSecrets {
 public:
  struct Entry {
    std::string copy;  // This is the name of the copy, by which a user chooses a version.
    KeptSecret kept;
  };

  // `ns` is the namespace that the Secrets were in, or "" for all. No value is read here.
  KeptSecrets(TrashClient& client, std::string own_namespace, const std::string& ns);

  // This says why the copies cannot be listed, as for a caller who has no right to. It is empty if they can.
  [[nodiscard]] const std::string& unread() const { return unread_; }
  // The entries are sorted by namespace and name, and the latest version of each Secret comes first.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  // Brings back the Secret `request.claim`, in the version `request.version` or else the latest that differs. Throws
  // InputError for what the user must decide.
  void Restore(const RestoreRequest& request, std::ostream& out) const;
  // Brings back each Secret that was deleted and is still missing. Returns whether all came back.
  bool RestoreMissing(const RestoreRequest& request, std::ostream& out) const;

  // Erases the copies whose time is up, and that no kept PV may need.
  void Expire(const std::vector<Json>& kept_volumes, std::chrono::seconds keep_for, bool dry_run,
              std::ostream& out) const;
  void Erase(const Entry& entry) const;

 private:
  [[nodiscard]] Json SecretOf(const Entry& entry, const RestoreRequest& request) const;
  void Create(const Entry& entry, const RestoreRequest& request, std::ostream& out) const;

  TrashClient* client_;
  std::string own_namespace_;
  std::string unread_;
  std::vector<Entry> entries_;
};

// Returns the NAME in "secret/NAME", or "" for any other word.
std::string SecretNamedBy(std::string_view word);

}  // namespace stateguard
