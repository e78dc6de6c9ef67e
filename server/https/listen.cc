#include "server/https/listen.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <memory>
#include <system_error>

#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Descriptor ListenOn(const std::string& host, const std::string& port, std::string& error) {
  addrinfo hints{};
  hints.ai_flags = AI_PASSIVE | AI_NUMERICSERV;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int status = getaddrinfo(host.c_str(), port.c_str(), &hints, &found); status != 0) {
    error = gai_strerror(status);
    return Descriptor();
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  Descriptor listener(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int on = 1;
  const int off = 0;
  // SO_REUSEPORT is not set, because it would let a second server silently bind the same port.
  if (listener) setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  if (listener && found->ai_family == AF_INET6) setsockopt(listener.get(), IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off);
  if (listener && bind(listener.get(), found->ai_addr, found->ai_addrlen) == 0 &&
      listen(listener.get(), SOMAXCONN) == 0)
    return listener;
  error = std::generic_category().message(errno);
  return Descriptor();
}

}  // namespace

Descriptor Listen(const std::string& address) {
  const size_t colon = address.rfind(':');
  const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
  if (const auto number = ParseInteger(port); !number || *number < 0 || *number > UINT16_MAX) {
    throw InputError(Concat("cannot listen on '", address, "': write HOST:PORT"));
  }
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  std::string error;
  Descriptor listener = ListenOn(host.empty() ? "::" : host, port, error);
  if (!listener && host.empty()) listener = ListenOn("0.0.0.0", port, error);
  if (!listener) throw InputError(Concat("cannot listen on ", address, ": ", error));
  return listener;
}

int PortOf(const Descriptor& socket) {
  // The port has the same offset in IPv4 and IPv6 addresses.
  sockaddr_in6 address{};
  socklen_t size = sizeof address;
  getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin6_port);
}

}  // namespace stateguard
