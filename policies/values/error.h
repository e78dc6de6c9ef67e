#pragma once

#include <stdexcept>

namespace stateguard {

// An error in input that a person must correct, such as a pack, a manifest, a flag or a key file. The text names the
// cause, and the file and line if there is one. It is caught in main, in a reload, or in the request handler.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace stateguard
