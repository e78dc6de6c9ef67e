#include "server/runtime/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <array>
#include <csignal>

#include "policies/values/error.h"
#include "policies/values/text.h"
#include "server/runtime/descriptor.h"

namespace stateguard {
namespace {

std::vector<char*> AsPointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void CannotRun(const Program& program, int error) {
  throw InputError(Concat("cannot run ", program.arguments.front(), ": ", std::generic_category().message(error)));
}

// The input is a file, since a pipe would have to be fed while the output is read.
Descriptor InputOf(const Program& program) {
  Descriptor file(memfd_create("input", MFD_CLOEXEC));
  if (!file || pwrite(file.get(), program.input.data(), program.input.size(), 0) != std::ssize(program.input))
    CannotRun(program, errno);
  return file;
}

// `outputs` become the reading ends of the program's standard output and error.
pid_t Spawn(Program& program, std::array<Descriptor, 2>& outputs) {
  const Descriptor input = InputOf(program);
  std::array<Descriptor, 2> writing;
  for (size_t i = 0; i < (program.shows_errors ? 1U : 2U); ++i) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) CannotRun(program, errno);
    outputs.at(i) = Descriptor(ends[0]);
    writing.at(i) = Descriptor(ends[1]);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, writing[0].get(), STDOUT_FILENO);
  if (writing[1]) posix_spawn_file_actions_adddup2(&actions, writing[1].get(), STDERR_FILENO);
  if (!program.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, program.folder.c_str());
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.arguments.front().c_str(), &actions, nullptr,
                                 AsPointers(program.arguments).data(), AsPointers(program.environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) CannotRun(program, error);
  return child;
}

// Returns whether both streams ended in time.
bool ReadOutputs(const std::array<Descriptor, 2>& outputs, Deadline deadline, Finished& result) {
  constexpr size_t kMaxBytes = 256 << 20;
  std::array<pollfd, 2> watched{{{outputs[0].get(), POLLIN, 0}, {outputs[1].get(), POLLIN, 0}}};
  while (watched[0].fd >= 0 || watched[1].fd >= 0) {
    const auto wait = static_cast<int>(std::min<int64_t>(Until(deadline).count(), INT32_MAX));
    if (wait == 0 || result.output.size() + result.errors.size() > kMaxBytes) return false;
    if (poll(watched.data(), watched.size(), wait) <= 0) continue;
    for (const auto& [stream, text] : {std::pair(watched.data(), &result.output), {&watched[1], &result.errors}}) {
      if (stream->revents == 0) continue;
      std::array<char, 16384> buffer{};
      const ssize_t size = read(stream->fd, buffer.data(), buffer.size());
      if (size <= 0) stream->fd = -1;
      text->append(buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0)));
    }
  }
  return true;
}

}  // namespace

std::string Finished::Failure() const {
  constexpr size_t kMaxBytes = 600;
  if (timed_out) return "it did not finish in time";
  std::vector<std::string> lines = Split(errors, '\n');
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("# Warning"); });
  if (lines.empty()) return "it failed";
  // Go programs wrap their errors, so the cause comes last.
  const std::string text = Join(lines, " ");
  if (text.size() <= kMaxBytes) return Printable(text);
  return Concat(OneLine(text, kMaxBytes / 3), " ", Printable(text.substr(text.size() - (kMaxBytes * 2 / 3))));
}

Finished RunProgram(Program program, Deadline deadline) {
  std::array<Descriptor, 2> outputs;
  const pid_t child = Spawn(program, outputs);
  Finished result;
  result.timed_out = !ReadOutputs(outputs, deadline, result);
  while (waitpid(child, &result.status, WNOHANG) == 0) {
    result.timed_out = result.timed_out || Clock::now() > deadline;
    if (result.timed_out) kill(child, SIGKILL);
    poll(nullptr, 0, 1);
  }
  return result;
}

std::vector<std::string> InheritedEnvironment(std::vector<std::string> own) {
  for (char* const* inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view variable = *inherited;
    const auto name = variable.substr(0, variable.find('=') + 1);
    if (std::ranges::none_of(own, [&](const std::string& set) { return set.starts_with(name); }))
      own.emplace_back(variable);
  }
  return own;
}

std::string EnvironmentVariable(const char* name) {
  const char* value = secure_getenv(name);
  return value == nullptr ? "" : value;
}

std::optional<std::string> FindProgram(std::string_view name) {
  for (const std::string& folder : Split(EnvironmentVariable("PATH"), ':')) {
    if (std::string path = Concat(folder, "/", name); folder.starts_with('/') && access(path.c_str(), X_OK) == 0)
      return path;
  }
  return std::nullopt;
}

}  // namespace stateguard
