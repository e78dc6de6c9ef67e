#include "policies/engines/container.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

// These start the program that follows them.
constexpr std::array<std::string_view, 15> kWrappers = {"exec",    "env",       "sh",      "bash", "ash",
                                                        "tini",    "dumb-init", "numactl", "nice", "gosu",
                                                        "su-exec", "then",      "else",    "do",   "if"};

// Splits `command` and `args` roughly as a shell would. Returns each statement as its words, without quotes.
std::vector<std::vector<std::string>> StatementsOf(const Json& container) {
  std::string text;
  for (const char* field : {"command", "args"}) {
    for (const Json& word : Items(At(container, field))) text += Concat(ScalarText(word), " ");
  }
  for (size_t at = text.find("\\\n"); at != std::string::npos; at = text.find("\\\n", at))
    text[at] = text[at + 1] = ' ';
  std::erase_if(text, [](char c) { return c == '"' || c == '\''; });
  std::ranges::replace_if(text, [](char c) { return c == ';' || c == '&' || c == '|'; }, '\n');
  std::ranges::replace(text, '\t', ' ');
  std::vector<std::vector<std::string>> statements;
  for (const std::string& line : Split(text, '\n')) {
    if (!line.starts_with('#')) statements.push_back(Split(line, ' '));
  }
  return statements;
}

std::string ProgramOf(const std::vector<std::string>& statement) {
  for (size_t i = 0; i < statement.size(); ++i) {
    std::string name = statement[i].substr(statement[i].rfind('/') + 1);
    // The first argument of gosu and su-exec is a user, not the program.
    if (name == "gosu" || name == "su-exec")
      ++i;
    else if (!Contains(kWrappers, name) && !statement[i].starts_with('-') && !Contains(statement[i], '='))
      return name;
  }
  return "";
}

}  // namespace

Container::Container(const Json& spec) : spec_(&spec) {
  const auto& args = Items(At(spec, "args"));
  // An image's entrypoint passes flags, or a config file, on to the server.
  const auto first = args.empty() ? "-" : Text(args.front());
  const bool leaves_it_to_image =
      Items(At(spec, "command")).empty() && (first.starts_with('-') || first.ends_with(".conf"));
  for (const auto& statement : StatementsOf(spec)) {
    words_.insert(words_.end(), statement.begin(), statement.end());
    if (std::string program = ProgramOf(statement); !program.empty() && !leaves_it_to_image)
      programs_.push_back(std::move(program));
  }
  if (programs_.empty() && !leaves_it_to_image) programs_.emplace_back("sh");
}

const Json& Container::Variable(std::string_view name) const {
  const auto& env = Items(At(*spec_, "env"));
  const auto last =
      std::find_if(env.rbegin(), env.rend(), [&](const Json& entry) { return Text(At(entry, "name")) == name; });
  return last == env.rend() ? Null() : *last;
}

std::string Container::Expand(std::string text) const {
  constexpr size_t kMaxBytes = 4096;
  for (size_t at = text.find("$("); at != std::string::npos && text.size() < kMaxBytes; at = text.find("$(", at + 1)) {
    const size_t end = text.find(')', at);
    if (end == std::string::npos) break;
    const auto value = Text(At(Variable(text.substr(at + 2, end - at - 2)), "value"));
    if (value.empty()) continue;
    text.replace(at, end + 1 - at, value);
    at += value.size() - 1;
  }
  return text;
}

std::optional<std::string> Container::Flag(const std::string& flag) const {
  const std::string joined = flag + "=";
  for (size_t i = words_.size(); i-- > 0;) {
    if (words_[i].starts_with(joined)) return words_[i].substr(joined.size());
    // A `flag` without a leading dash is a subcommand, and its value is the first path after it.
    if (words_[i] == flag && !flag.starts_with('-')) {
      for (size_t next = i + 1; next < words_.size(); ++next) {
        const bool is_value_of_flag = words_[next - 1].starts_with('-') && !Contains(words_[next - 1], '=');
        if (words_[next].starts_with('/') && !is_value_of_flag) return words_[next];
      }
      return "";
    }
    if (words_[i] == flag) return i + 1 < words_.size() && !words_[i + 1].starts_with('-') ? words_[i + 1] : "true";
  }
  return std::nullopt;
}

Container::Value Container::Read(const Setting& setting) const {
  for (const std::string& flag : setting.flags) {
    if (const auto value = Flag(flag)) return {Expand(*value), true};
  }
  for (const std::string& name : setting.env) {
    // A script in `command` or `args` may set the variable, and that wins over `env`.
    const auto exported =
        std::ranges::find_if(words_, [&](const std::string& word) { return word.starts_with(name + "="); });
    if (exported != words_.end()) return {exported->substr(name.size() + 1), true};
    const Json& variable = Variable(name);
    if (!At(variable, "valueFrom").is_null()) return {std::nullopt, true};
    if (!variable.is_null()) return {Expand(ScalarText(At(variable, "value"))), true};
  }
  return {setting.fallback, false};
}

bool Container::Passes(const Setting& test) const {
  const std::string value = Read(test).text.value_or("");
  // Only the empty glob matches an empty or unknown value. `*` does not.
  return std::ranges::any_of(
      test.one_of, [&](const std::string& glob) { return value.empty() ? glob.empty() : MatchesGlob(glob, value); });
}

}  // namespace stateguard
