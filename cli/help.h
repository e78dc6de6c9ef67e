#pragma once

#include <CLI/CLI.hpp>

namespace stateguard {

// Ends the help of each command with an example.
void AddExamples(CLI::App& app);

// Adds `completion`, and the hidden command that its script asks for the possible words.
void AddCompletion(CLI::App& app);

}  // namespace stateguard
