#include "server/runtime/log.h"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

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

void WriteLine(spdlog::level::level_enum level, std::string_view message, Json fields) {
  if (!TheLog().logger) return;
  fields["message"] = message;
  // The pattern supplies the opening brace, the time and the level.
  TheLog().logger->log(level, std::string_view(Dump(fields)).substr(1));
}

}  // namespace

void StartLog() {
  constexpr size_t kQueuedLines = 1024;
  LogState& log = TheLog();
  log.queue = std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1);
  log.logger = std::make_shared<spdlog::async_logger>("stateguard", std::make_shared<spdlog::sinks::stdout_sink_st>(),
                                                      log.queue, spdlog::async_overflow_policy::overrun_oldest);
  log.logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)", spdlog::pattern_time_type::utc);
}

void LogInfo(std::string_view message, Json fields) { WriteLine(spdlog::level::info, message, std::move(fields)); }

void LogError(std::string_view message, Json fields) { WriteLine(spdlog::level::err, message, std::move(fields)); }

bool FinishLog() {
  const LogState& log = TheLog();
  if (!log.logger) return true;
  // The flush leaves the queue only once every line before it is written.
  log.logger->flush();
  const Deadline deadline = Clock::now() + std::chrono::seconds(1);
  while (log.queue->queue_size() > 0) {
    if (Clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace stateguard
