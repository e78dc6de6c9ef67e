#pragma once

#include <cstdint>
#include <functional>
#include <utility>

namespace stateguard {

// Counts how often this thread looks into an object while the meter lives. Every rule does that all the time, so the
// count measures its work, and `check` can end a review whose time is up by throwing.
class WorkMeter {
 public:
  explicit WorkMeter(std::function<void()> check = [] {})
      : check_(std::move(check)), outer_(std::exchange(Current(), this)) {}
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;
  ~WorkMeter() { Current() = outer_; }

  [[nodiscard]] uint64_t steps() const { return steps_; }

  static void Step() {
    // So many steps take about a millisecond, and an ordinary review never gets that far.
    constexpr uint64_t kStepsBetweenChecks = 1 << 14;
    WorkMeter* meter = Current();
    if (meter != nullptr && ++meter->steps_ % kStepsBetweenChecks == 0) meter->check_();
  }

 private:
  static WorkMeter*& Current() {
    thread_local WorkMeter* current = nullptr;
    return current;
  }

  std::function<void()> check_;
  WorkMeter* outer_;
  uint64_t steps_ = 0;
};

}  // namespace stateguard
