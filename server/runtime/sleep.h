#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "server/runtime/clock.h"

namespace stateguard {

// Returns early once `stop` is requested.
inline void SleepUntil(Deadline time, const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  never.wait_until(lock, stop, time, [] { return false; });
}

}  // namespace stateguard
