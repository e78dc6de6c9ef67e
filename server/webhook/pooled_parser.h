#pragma once

#include <simdjson.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

namespace stateguard {

// A parser's buffers are many times the size of its largest input. So connections borrow from a small pool, and a large
// body gets a parser of its own, one body at a time.
class PooledParser {
 public:
  using Parser = simdjson::dom::parser;

  explicit PooledParser(size_t bytes) {
    constexpr size_t kLargeBody = 1 << 18;
    constexpr size_t kMaxLoans = 16;
    ParserPool& pool = ThePool();
    if (bytes > kLargeBody) {
      large_turn_ = std::unique_lock(pool.large);
    } else {
      std::unique_lock lock(pool.mutex);
      pool.returned.wait(lock, [&] { return pool.loans < kMaxLoans; });
      ++pool.loans;
      if (!pool.parsers.empty()) {
        parser_ = std::move(pool.parsers.back());
        pool.parsers.pop_back();
      }
    }
  }
  PooledParser(const PooledParser&) = delete;
  PooledParser& operator=(const PooledParser&) = delete;

  ~PooledParser() {
    if (large_turn_) return;
    ParserPool& pool = ThePool();
    const std::scoped_lock lock(pool.mutex);
    pool.parsers.push_back(std::move(parser_));
    --pool.loans;
    pool.returned.notify_one();
  }

  Parser& parser() {
    if (!parser_) parser_ = std::make_unique<Parser>();
    return *parser_;
  }

 private:
  struct ParserPool {
    std::mutex large;
    std::mutex mutex;
    std::condition_variable returned;
    std::vector<std::unique_ptr<Parser>> parsers;
    size_t loans = 0;
  };

  static ParserPool& ThePool() {
    static ParserPool pool;
    return pool;
  }

  std::unique_lock<std::mutex> large_turn_;
  std::unique_ptr<Parser> parser_;
};

}  // namespace stateguard
