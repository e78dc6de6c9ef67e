#pragma once

#include <openssl/types.h>

#include "server/kube/cluster_access.h"

namespace stateguard {

// Sets up a client's trusted CAs, server name and certificate chain as kubectl would. `access` must outlive the
// context.
void ConfigureClientTls(SSL_CTX* context, const ClusterAccess& access, const KeyPair& identity);

}  // namespace stateguard
