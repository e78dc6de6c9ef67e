#pragma once

#include <string>
#include <string_view>

#include "policies/load/settings.h"

// The CEL by which the API server chooses among our webhooks. An error in a match condition refuses the request if
// the webhook fails closed, so each expression tests for a field before it reads it.
namespace stateguard::cel {

// An expression may hold placeholders for the settings. The chart fills them in as this does.
std::string FilledIn(std::string expression, const Settings& settings);

std::string Not(std::string_view expression);

// False for cluster-scoped objects other than Namespaces, which every namespace selector matches.
std::string HasNamespace();

// Which requests are worth a call.
std::string SendsDeployment();
std::string SendsSecret();
std::string SendsProtected();
std::string SendsProtectedSecret();
std::string SendsKeptVolume();
std::string SendsNewVolume();

// What the labels of a namespace say about its PVCs.
enum class NamespaceSays : uint8_t { kNothing, kProtect, kLetGo };

// Which requests must not slip through while stateguard is down.
std::string HoldsSpecEdit();
std::string HoldsProtected();
std::string HoldsClaim(NamespaceSays says);
std::string HoldsKeptVolume();

}  // namespace stateguard::cel
