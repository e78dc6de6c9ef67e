#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "policies/rules/binder.h"
#include "policies/rules/context.h"
#include "policies/rules/value_type.h"

namespace stateguard {

// Says where to read the value that is really in effect. After a failed edit, that differs from the old value in the
// spec.
class Evidence {
 public:
  Evidence(const Config& config, Binder& binder, ValueType type);

  // Returns the values in effect for the field at `place`, or an empty list if nothing was found.
  [[nodiscard]] std::vector<Json> Values(const Context& context, const FieldPath& place = {}) const;

 private:
  std::string lookup_;
  std::optional<FieldPath> path_;
  bool is_prefix_ = false;
  bool counts_ = false;
  ValueType type_;
};

const Keys& EvidenceKeys();
std::vector<Evidence> LoadApplied(const Config& config, Binder& binder, ValueType type);

// These serve rules about the entries of a list. The first describes the `applied` key. The second returns the keys of
// the entries that really exist, in DNS form and each with its position.
Key AppliedEntriesKey();
std::map<std::string, size_t> AppliedEntries(const std::vector<Evidence>& applied, const Context& context);

}  // namespace stateguard
