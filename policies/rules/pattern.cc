#include "policies/rules/pattern.h"

#include <regex.h>

#include <array>
#include <mutex>
#include <span>

#include "policies/values/text.h"

namespace stateguard {

// This uses POSIX regex because std::regex recurses once for each character of its input.
struct Pattern::Regex {
  std::string source{};
  int flags = 0;
  std::once_flag once{};
  std::shared_ptr<regex_t> compiled{};

  [[nodiscard]] std::shared_ptr<regex_t> Compile() const {
    auto regex = std::make_unique<regex_t>();
    if (regcomp(regex.get(), source.c_str(), REG_EXTENDED | flags) != 0) return nullptr;
    return {regex.release(), [](regex_t* done) { regfree(std::unique_ptr<regex_t>(done).get()); }};
  }

  bool Search(const std::string& text, std::span<regmatch_t> groups) {
    constexpr size_t kMaxBytes = 4096;
    // A pattern is compiled on first use, since a compiled one is large and a cluster runs few of the operators.
    std::call_once(once, [&] {
      compiled = Compile();
      if (!compiled) throw std::bad_alloc();
    });
    return text.size() <= kMaxBytes && !Contains(text, '\0') &&
           regexec(compiled.get(), text.c_str(), groups.size(), groups.data(), 0) == 0;
  }
};

Pattern::Pattern(std::string source, int flags) : regex_(std::make_shared<Regex>()) {
  regex_->source = std::move(source);
  regex_->flags = flags;
}

Pattern Pattern::ForWholeText(const Config& config) {
  Pattern pattern(Concat("^(", config.String(), ")$"), REG_NOSUB);
  if (!pattern.regex_->Compile()) config.Fail("'matches' must be a POSIX extended regular expression");
  return pattern;
}

Pattern Pattern::ForExtracting(const Config& config) {
  Pattern pattern(config.String(), 0);
  const auto compiled = pattern.regex_->Compile();
  if (!compiled || compiled->re_nsub == 0)
    config.Fail("'extract' must be a POSIX extended regular expression with a group in parentheses");
  return pattern;
}

bool Pattern::Matches(const std::string& text) const { return regex_->Search(text, {}); }

Json Pattern::Extract(const Json& value) const {
  const std::string text = ScalarText(value);
  std::array<regmatch_t, 2> groups{};
  if (value.is_null() || !regex_->Search(text, groups) || groups[1].rm_so < 0) return nullptr;
  return text.substr(static_cast<size_t>(groups[1].rm_so), static_cast<size_t>(groups[1].rm_eo - groups[1].rm_so));
}

Key ExtractKey() {
  return {"extract", "string",
          "Take only the text that the first group of this regular expression matches. Without a match, the value is "
          "absent. To compare it with a number, add `as: number`."};
}

}  // namespace stateguard
