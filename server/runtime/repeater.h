#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "server/runtime/sleep.h"

namespace stateguard {

// Calls a task on its own thread until it is destroyed. The task returns how long to wait before the next call.
class Repeater {
 public:
  explicit Repeater(std::function<std::chrono::milliseconds()> task)
      : thread_([task = std::move(task)](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
            const auto pause = task();
            SleepUntil(Clock::now() + pause, stop);
          }
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace stateguard
