#pragma once

#include <simdjson.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

namespace stateguard {

// A parser's buffers are many times the size of its largest input. So connections borrow from a few, and a
// large body gets one of its own, one at a time.
class ParserLoan {
 public:
  using Parser = simdjson::dom::parser;

  explicit ParserLoan(size_t bytes) {
    constexpr size_t kLargeBody = 1 << 18;
    constexpr size_t kMaxLoans = 16;
    Shelf& shelf = TheShelf();
    if (bytes > kLargeBody) {
      large_turn_ = std::unique_lock(shelf.large);
    } else {
      std::unique_lock lock(shelf.mutex);
      shelf.returned.wait(lock, [&] { return shelf.loans < kMaxLoans; });
      ++shelf.loans;
      if (!shelf.parsers.empty()) {
        parser_ = std::move(shelf.parsers.back());
        shelf.parsers.pop_back();
      }
    }
  }
  ParserLoan(const ParserLoan&) = delete;
  ParserLoan& operator=(const ParserLoan&) = delete;

  ~ParserLoan() {
    if (large_turn_) return;
    Shelf& shelf = TheShelf();
    const std::scoped_lock lock(shelf.mutex);
    shelf.parsers.push_back(std::move(parser_));
    --shelf.loans;
    shelf.returned.notify_one();
  }

  Parser& parser() {
    if (!parser_) parser_ = std::make_unique<Parser>();
    return *parser_;
  }

 private:
  struct Shelf {
    std::mutex large;
    std::mutex mutex;
    std::condition_variable returned;
    std::vector<std::unique_ptr<Parser>> parsers;
    size_t loans = 0;
  };

  static Shelf& TheShelf() {
    static Shelf shelf;
    return shelf;
  }

  std::unique_lock<std::mutex> large_turn_;
  std::unique_ptr<Parser> parser_;
};

}  // namespace stateguard
