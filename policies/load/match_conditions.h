#pragma once

#include <string>
#include <string_view>

#include "policies/load/settings.h"

// These functions build the CEL by which the API server chooses among our webhooks. An error in a match condition
// refuses the request if the webhook fails closed, so each expression tests for a field before it reads it.
namespace stateguard::cel {

// Fills an expression's placeholders from the settings. The chart's template does the same.
std::string FilledIn(std::string expression, const Settings& settings);

std::string Not(std::string_view expression);

// This expression is false for cluster-scoped objects other than Namespaces. Every namespace selector matches those.
std::string HasNamespace();

// These expressions select the requests that are worth a call.
std::string SendsAnnotated();
std::string SendsDeployment();
std::string SendsSecret();
std::string SendsProtected();
std::string SendsProtectedSecret();
std::string SendsKeptVolume();
std::string SendsNewVolume();

// What the labels of a namespace say about its PVCs.
enum class NamespaceSays : uint8_t { kNothing, kProtect, kLetGo };

// These expressions select the requests that must not pass while stateguard is down.
std::string HoldsSpecEdit();
std::string HoldsProtected();
std::string HoldsClaim(NamespaceSays says);
std::string HoldsKeptVolume();

}  // namespace stateguard::cel
