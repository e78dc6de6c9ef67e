#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "server/kube/api_client.h"
#include "server/runtime/metrics.h"

namespace stateguard {

struct Event {
  Json involved;  // This is an ObjectReference.
  std::string reason;
  std::string message;
  std::string gist{};  // If set, this is the message without the parts that vary, and is used to recognize a repeat.
};

// Writes Events on a thread of its own, so that no review waits for one. An operator retries many times a
// minute, so an Event is not repeated for ten minutes.
class EventWriter {
 public:
  EventWriter(ApiClient& client, Metrics& metrics);

  // Never blocks. Drops the Event if too many are waiting.
  void Post(Event event);

 private:
  void Run(const std::stop_token& stop);
  bool Write(const Event& event);

  ApiClient* client_;
  Metrics* metrics_;
  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<Event> waiting_;
  std::map<size_t, Deadline> quiet_until_;
  std::jthread thread_;
};

}  // namespace stateguard
