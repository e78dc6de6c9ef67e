#pragma once

#include <string>
#include <string_view>

namespace stateguard {

struct Url {
  std::string scheme{};
  std::string user{};
  std::string password{};
  std::string host{};
  int port = 0;
  std::string prefix{};  // This is the URL's path, with no slash at the end.
};

// Throws an InputError, whose text says that this is not the URL of `what`.
Url ParseUrl(std::string_view text, std::string_view what, std::string_view default_scheme = "https");

}  // namespace stateguard
