#pragma once

#include <array>
#include <string>
#include <vector>

#include "policies/document/document.h"

namespace stateguard {

// One object on both sides of a comparison. Either side may be null.
struct ManifestPair {
  const Document* old_side = nullptr;
  const Document* new_side = nullptr;
};

bool IsManifest(const Json& value);
// Whether text that cannot be read was meant to be one, and not a template or some other tool's file.
bool LooksLikeManifest(std::string_view text);
// Whether a glob matches the path, or a folder or file in it.
bool IsExcluded(std::string_view path, const std::vector<std::string>& globs);

// Throws InputError for a document that is no Kubernetes object.
void CheckManifest(const Document& document);

// By group, kind, namespace and name, in the order of `new_side` and then of `old_side`. An object without a
// namespace pairs with its only namesake. Throws InputError for an object that is given twice.
std::vector<ManifestPair> PairManifests(const std::vector<const Document*>& old_side,
                                        const std::vector<const Document*>& new_side);

// The objects of one kind and name, on the old and on the new side.
using SameNameManifests = std::array<std::vector<const Document*>, 2>;
// Those that PairManifests could not tell apart.
std::vector<SameNameManifests> AmbiguousManifests(const std::vector<const Document*>& old_side,
                                                  const std::vector<const Document*>& new_side);

// What `kubectl apply` makes of a stored object: a field goes away only if the last apply had it, or the
// manifest sets it to null.
Json Applied(const Json& stored, const Json& manifest);

}  // namespace stateguard
