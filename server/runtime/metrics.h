#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "server/runtime/clock.h"

namespace stateguard {

// The server's Prometheus metrics. It is thread-safe. Label values must come from fixed sets or from loaded packs, and
// the only text from a client that callers may pass is a namespace.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  struct Request {
    std::string_view phase;
    std::string_view kind;
    std::string_view operation;
  };
  void CountReview(const Request& request, std::string_view verdict, Clock::duration took);
  void CountFinding(const Request& request, std::string_view policy, std::string_view verdict);
  // `enforce` is the verdict that enforce mode would give. Past a limit of series, all further namespaces count as one.
  void CountInNamespace(std::string_view ns, std::string_view policy, std::string_view verdict,
                        std::string_view enforce);
  void CountBadRequest(int status);
  void CountLookups(size_t made, size_t failed);
  // `what` is "policies", "certificate" or "rotation".
  void CountReloadFailure(std::string_view what);
  void CountDroppedEvent();
  void CountDroppedChange();
  void CountFailedChange(std::string_view outcome);
  // `counts` has the number of changes with a bad outcome in each namespace that has any.
  void SetFailingChanges(const std::map<std::string, size_t>& counts);
  void CountTrashing(bool kept);
  void SetTrash(size_t volumes, double bytes, size_t overdue);
  void SetCertificateExpiry(Time expiry);
  [[nodiscard]] Time certificate_expiry() const;

  // Returns the metrics in the Prometheus text format.
  [[nodiscard]] std::string Render() const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace stateguard
