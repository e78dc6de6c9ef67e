#pragma once

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>

#include "server/runtime/clock.h"

namespace stateguard {

// Lets only so many reviews run at once as fit into some memory. It is thread-safe.
class MemoryBudget {
 public:
  explicit MemoryBudget(size_t bytes) : all_(bytes), free_(bytes) {}

  struct Refund {
    size_t bytes;
    void operator()(MemoryBudget* budget) const {
      const std::scoped_lock lock(budget->mutex_);
      budget->free_ += bytes;
      budget->freed_.notify_all();
    }
  };
  using Share = std::unique_ptr<MemoryBudget, Refund>;

  // Returns null if the bytes are not free by the deadline. A review that needs more than all of them runs alone.
  Share Take(size_t bytes, Deadline deadline) {
    bytes = std::min(bytes, all_);
    std::unique_lock lock(mutex_);
    if (!freed_.wait_until(lock, deadline, [&] { return free_ >= bytes; })) return {nullptr, {0}};
    free_ -= bytes;
    return {this, {bytes}};
  }

 private:
  size_t all_;
  size_t free_;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace stateguard
