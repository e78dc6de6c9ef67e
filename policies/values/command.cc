#include "policies/values/command.h"

#include <cctype>

#include "policies/values/text.h"

namespace stateguard {
namespace {

void AppendWord(std::string& command, const std::string& word) {
  if (!command.empty()) command += ' ';
  const auto is_plain = [](unsigned char c) {
    return c < 0x80 && (std::isalnum(c) != 0 || Contains(std::string_view("_-./=:,@%+"), c));
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) {
    command += word;
    return;
  }
  command += '\'';
  for (const char c : OneLine(word, word.size())) command += c == '\'' ? R"('\'')" : std::string(1, c);
  command += '\'';
}

}  // namespace

std::string ShellCommand(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) AppendWord(command, word);
  return command;
}

std::string Kubectl(std::string_view ns, const std::vector<std::string>& arguments) {
  std::string command = ns.empty() ? "kubectl" : "kubectl -n";
  if (!ns.empty()) AppendWord(command, std::string(ns));
  for (const std::string& word : arguments) AppendWord(command, word);
  return command;
}

std::string OwnCommand(std::string_view ns, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "stateguard");
  if (!ns.empty()) arguments.insert(arguments.end(), {"-n", std::string(ns)});
  return ShellCommand(arguments);
}

std::string AsCode(std::string_view command) { return Concat("`", command, "`"); }

std::string OneLineOfAdvice(std::string_view text, size_t max_bytes) {
  std::string line = OneLine(text, max_bytes);
  if (text.size() > max_bytes && std::ranges::count(line, '`') % 2 == 1)
    line.replace(line.rfind('`'), line.size(), "...");
  return line;
}

}  // namespace stateguard
