#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "server/runtime/sleep.h"

namespace stateguard {

// A queue between threads that holds at most so many bytes. It is thread-safe.
template <typename Item>
class BoundedQueue {
 public:
  explicit BoundedQueue(size_t max_bytes) : room_(max_bytes) {}

  // Never blocks. Returns false if there is no room.
  [[nodiscard]] bool Push(Item item, size_t bytes, bool is_urgent = false) {
    const std::scoped_lock lock(mutex_);
    if (bytes > room_) return false;
    room_ -= bytes;
    items_.emplace(is_urgent ? items_.begin() : items_.end(), std::move(item), bytes);
    return true;
  }

  // Waits for an item, and returns nothing once `stop` is requested. It polls, because waking a thread would cost the
  // caller of Push more than all else that the history adds to a review.
  std::optional<Item> Pop(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kPoll(50);
    for (; !stop.stop_requested(); SleepUntil(Clock::now() + kPoll, stop)) {
      const std::scoped_lock lock(mutex_);
      if (items_.empty()) continue;
      auto [item, bytes] = std::move(items_.front());
      items_.pop_front();
      room_ += bytes;
      return std::move(item);
    }
    return std::nullopt;
  }

 private:
  std::mutex mutex_;
  std::deque<std::pair<Item, size_t>> items_;  // `mutex_` guards this and `room_`.
  size_t room_;
};

}  // namespace stateguard
