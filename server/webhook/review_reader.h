#pragma once

#include <stdexcept>
#include <string>

#include "policies/load/catalog.h"

namespace stateguard {

// Real objects have a few thousand values in all. This bounds the memory and time of one decision.
inline constexpr size_t kMaxGuardedValues = 100'000;
// The longest lists that people have, such as the resources of an Argo CD Application, have a few thousand items.
inline constexpr size_t kMaxListItems = 10'000;

class BadReview : public std::runtime_error {
 public:
  BadReview(int status, const std::string& reason) : std::runtime_error(reason), status_(status) {}
  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

struct Review {
  std::string uid;
  Edit edit;
  const GuardedKind* guarded = nullptr;  // This is null for a kind that is not guarded.
  bool changes_spec = false;             // The request is a create, a delete, or an update of any field of the spec.
  bool changes_something = false;        // If this is false, the edit has no objects, and there is nothing to judge.
  size_t values = 0;                     // So many values were copied from the body.
};

// Returns how much memory it can take to read and judge this body.
size_t MemoryForReview(const std::string& body);

// Validates the whole body with simdjson, and copies only what the catalog's policies read. It is thread-safe, and
// throws BadReview.
Review ReadReview(const std::string& body, const Catalog& catalog);

// Returns the edit of a review that ReadReview has accepted, with the whole spec and status of its objects.
Edit ReadWholeEdit(const std::string& body, const Catalog& catalog);

}  // namespace stateguard
