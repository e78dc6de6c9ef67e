#include "server/runtime/log.h"

#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>

#include <cstdio>
#include <thread>

#include "server/runtime/clock.h"

namespace stateguard {
namespace {

struct LogState {
  std::shared_ptr<spdlog::details::thread_pool> queue;
  std::shared_ptr<spdlog::logger> logger;
};

LogState& TheLog() {
  static LogState state;
  return state;
}

// Writes everything in the queue in one call, and then sleeps briefly. Waking the thread for each line would cost as
// much as the decision that the line is about.
class BatchingSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  explicit BatchingSink(spdlog::details::thread_pool& queue) : queue_(&queue) {}

 protected:
  void sink_it_(const spdlog::details::log_msg& line) override {
    constexpr size_t kMaxBatchBytes = 1 << 15;
    formatter_->format(line, batch_);
    const bool is_last = queue_->queue_size() == 0;
    if (is_last || batch_.size() > kMaxBatchBytes) flush_();
    if (is_last) std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }

  void flush_() override {
    std::ignore = std::fwrite(batch_.data(), 1, batch_.size(), stdout);
    std::ignore = std::fflush(stdout);
    batch_.clear();
  }

 private:
  spdlog::details::thread_pool* queue_;
  spdlog::memory_buf_t batch_;
};

void WriteObject(spdlog::level::level_enum level, std::string_view object) {
  // The pattern supplies the opening brace, the time and the level.
  if (TheLog().logger) TheLog().logger->log(level, object.substr(1));
}

void WriteLine(spdlog::level::level_enum level, std::string_view message, Json fields) {
  fields["message"] = message;
  WriteObject(level, Dump(fields));
}

}  // namespace

void StartLog() {
  constexpr size_t kQueuedLines = 1024;
  LogState& log = TheLog();
  log.queue = std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1);
  log.logger = std::make_shared<spdlog::async_logger>("stateguard", std::make_shared<BatchingSink>(*log.queue),
                                                      log.queue, spdlog::async_overflow_policy::overrun_oldest);
  log.logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)", spdlog::pattern_time_type::utc);
}

void LogInfo(std::string_view message, Json fields) { WriteLine(spdlog::level::info, message, std::move(fields)); }

void LogError(std::string_view message, Json fields) { WriteLine(spdlog::level::err, message, std::move(fields)); }

void LogWritten(std::string_view message, ObjectWriter fields) {
  WriteObject(spdlog::level::info, fields.Add("message", message).Finish());
}

bool FinishLog() {
  const LogState& log = TheLog();
  if (!log.logger) return true;
  // The second flush leaves the queue only once the first has written every line before it.
  log.logger->flush();
  log.logger->flush();
  const Deadline deadline = Clock::now() + std::chrono::seconds(1);
  while (log.queue->queue_size() > 0) {
    if (Clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace stateguard
