#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stateguard {

// Every command that stateguard prints is built here, so that it can be pasted as it is.

// Joins the words into one line for a POSIX shell, and quotes each word that needs it.
std::string ShellCommand(const std::vector<std::string>& words);

// Builds a kubectl command. Pass an empty `ns` for an object that is cluster-scoped or has no namespace yet.
std::string Kubectl(std::string_view ns, const std::vector<std::string>& arguments);

// Builds a command of stateguard's own, in the same way.
std::string OwnCommand(std::string_view ns, std::vector<std::string> arguments);

// Wraps a command in backticks, which is how advice marks it.
std::string AsCode(std::string_view command);

// Works like OneLine, but drops a command that does not fit, because a truncated command might do something else.
std::string OneLineOfAdvice(std::string_view text, size_t max_bytes);

}  // namespace stateguard
