#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace stateguard {

// Calls a task on its own thread until it is destroyed. The task returns how long to wait before the next call.
class Repeater {
 public:
  explicit Repeater(std::function<std::chrono::milliseconds()> task)
      : thread_([task = std::move(task)](const std::stop_token& stop) {
          std::mutex mutex;
          std::condition_variable_any never;
          std::unique_lock lock(mutex);
          while (!stop.stop_requested()) never.wait_for(lock, stop, task(), [] { return false; });
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace stateguard
