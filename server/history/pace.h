#pragma once

#include "server/runtime/sleep.h"

namespace stateguard {

// Keeps one thread of the history at 25 API calls a second, on average. The history has two such threads.
class Pace {
 public:
  // Waits for as long as that many calls may take, or until `stop` is requested.
  void Spend(size_t calls, const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kPerCall(40);
    // A thread that was idle may start with a few calls at once, so that a single change is recorded without delay.
    constexpr std::chrono::seconds kHeadStart(1);
    free_at_ = std::max(free_at_, Clock::now() - kHeadStart) + (kPerCall * calls);
    SleepUntil(free_at_, stop);
  }

 private:
  Deadline free_at_;
};

// No call of the history may keep the server from stopping for longer than this.
inline Deadline NextCallOfHistory() { return Clock::now() + std::chrono::seconds(10); }

}  // namespace stateguard
