#include "policies/engines/secret_use.h"

#include <cctype>
#include <span>

#include "policies/storage/workloads.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

void AddVolumeUses(const Json& workload, const Json& source, std::vector<SecretUse>& uses) {
  const bool is_optional = At(source, "optional") == true;
  if (Items(At(source, "items")).empty()) uses.push_back({.workload = &workload, .is_optional = is_optional});
  for (const Json& item : Items(At(source, "items")))
    uses.push_back({.workload = &workload, .key = std::string(Text(At(item, "key"))), .is_optional = is_optional});
}

void AddContainerUses(const Json& workload, const Json& container, std::string_view name,
                      std::vector<SecretUse>& uses) {
  for (const Json& variable : Items(At(container, "env"))) {
    const Json& reference = At(variable, "valueFrom", "secretKeyRef");
    if (Text(At(reference, "name")) != name) continue;
    uses.push_back({&workload, std::string(Text(At(reference, "key"))), std::string(Text(At(variable, "name"))),
                    At(reference, "optional") == true});
  }
  for (const Json& source : Items(At(container, "envFrom"))) {
    if (Text(At(source, "secretRef", "name")) == name)
      uses.push_back(
          {&workload, "", std::string(Text(At(source, "prefix"))), At(source, "secretRef", "optional") == true});
  }
}

void AddUses(const Json& workload, std::string_view name, std::vector<SecretUse>& uses) {
  const Json& pod = PodSpecOf(workload);
  for (const char* list : {"containers", "initContainers"}) {
    for (const Json& container : Items(At(pod, list))) AddContainerUses(workload, container, name, uses);
  }
  for (const Json& volume : Items(At(pod, "volumes"))) {
    if (Text(At(volume, "secret", "secretName")) == name) AddVolumeUses(workload, At(volume, "secret"), uses);
    for (const Json& source : Items(At(volume, "projected", "sources"))) {
      if (Text(At(source, "secret", "name")) == name) AddVolumeUses(workload, At(source, "secret"), uses);
    }
  }
}

// Names are compared without case and separators, since keys are written in every style.
bool IsNamedLike(std::string_view name, std::span<const char* const> globs) {
  std::string word = Lower(name);
  std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == '.'; });
  return std::ranges::any_of(globs, [&](const char* glob) { return MatchesGlob(glob, word); });
}

// Lowers the case, and keeps the words of camelCase apart.
std::string LowerWords(std::string_view name) {
  std::string words;
  for (const char c : name) {
    if (!words.empty() && std::islower(static_cast<unsigned char>(words.back())) != 0 &&
        std::isupper(static_cast<unsigned char>(c)) != 0)
      words += '_';
    words += c;
  }
  return Lower(words);
}

// Such a key protects only sessions or traffic, or is a setting and no key at all.
bool MayRotate(std::string_view name) {
  constexpr std::array kRotating = {"*session*", "*cookie*", "*transport*",   "*gossip*", "*keyid",  "*keyname",
                                    "*arn",      "*path",    "*enabled",      "*public*", "*method", "*algorithm",
                                    "*type",     "*mode",    "*letsencrypt*", "meili*"};
  // These are so short that they also arise between two words, as "ssl" does in ACCESS_LOG.
  const auto is_in_a_word = [words = LowerWords(name)](const char* part) {
    return words.find(part) != std::string::npos;
  };
  return IsNamedLike(name, kRotating) ||
         std::ranges::any_of(std::array{"jwt", "csrf", "tls", "ssl", "oauth"}, is_in_a_word);
}

}  // namespace

std::vector<SecretUse> UsesOfSecret(const Storage& storage, std::string_view ns, std::string_view name) {
  std::vector<SecretUse> uses;
  if (name.empty()) return uses;
  for (const Json* workload : WorkloadsIn(storage, ns)) AddUses(*workload, name, uses);
  // Some operators run pods without a workload. Any other pod is on its way out, or follows its workload's template.
  const auto is_an_operators = [](const Json& pod) {
    return IsCustomGroup(ApiGroupOf(ControllerOf(pod))) && !IsTerminating(pod);
  };
  const Query pods{.type = PodType(), .ns = std::string(ns), .filter = {{"of an operator", is_an_operators}}};
  for (const Json* pod : storage.cluster->Read(pods).objects) AddUses(*pod, name, uses);
  return uses;
}

bool EncryptsStoredData(std::string_view name) {
  constexpr std::array kEncrypting = {"*encrypt*",
                                      "*enckey*",
                                      "*cryptkey*",
                                      "*cipherpass*",
                                      "*fernet*",
                                      "*masterkey*",
                                      "*dbkeybase",
                                      "*otpkeybase",
                                      "*secretkeybase",
                                      "*unsealkey*",
                                      "*kmssecretkey",
                                      "*pepper*",
                                      "*passwordsalt",
                                      "resticpassword",
                                      "kopiapassword",
                                      "borgpassphrase",
                                      "repositorypassword",
                                      "*libsodiumkey",
                                      "*pgpkey",
                                      "appkey",
                                      "supersetsecretkey",
                                      "gfsecuritysecretkey",
                                      "*sensitivepropskey",
                                      "*credentialsecret"};
  return IsNamedLike(name, kEncrypting) && !MayRotate(name);
}

bool IsUsedToEncrypt(const SecretUse& use, std::string_view key) {
  if (!use.key.empty() && use.key != key) return false;
  if (use.key.empty()) return EncryptsStoredData(Concat(use.variable, key));
  // The two names are judged together too, so that "cookie" in either lets the key rotate.
  return (EncryptsStoredData(key) && !MayRotate(use.variable)) || (EncryptsStoredData(use.variable) && !MayRotate(key));
}

}  // namespace stateguard
