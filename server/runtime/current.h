#pragma once

#include <memory>
#include <mutex>

namespace stateguard {

// Holds a value that a reload replaces, while running requests keep the one that they already took.
template <typename T>
class Current {
 public:
  [[nodiscard]] std::shared_ptr<T> Get() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

  void Set(std::shared_ptr<T> value) {
    const std::scoped_lock lock(mutex_);
    value_.swap(value);
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<T> value_;
};

}  // namespace stateguard
