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
// Reports whether unparsable text was meant to be a manifest, and not a template or some other tool's file.
bool LooksLikeManifest(std::string_view text);
// Reports whether a glob matches the path, or a folder or file name in it.
bool IsExcluded(std::string_view path, const std::vector<std::string>& globs);

// Throws InputError for a document that is not a Kubernetes object.
void CheckManifest(const Document& document);

// Pairs the manifests by group, kind, namespace and name, in the order of `new_side` and then of `old_side`. An object
// without a namespace is paired with the only object of that name. Throws InputError for an object that is given twice.
std::vector<ManifestPair> PairManifests(const std::vector<const Document*>& old_side,
                                        const std::vector<const Document*>& new_side);

// The objects of one kind and name, on the old and on the new side.
using SameNameManifests = std::array<std::vector<const Document*>, 2>;
// Returns the manifests that PairManifests could not tell apart.
std::vector<SameNameManifests> AmbiguousManifests(const std::vector<const Document*>& old_side,
                                                  const std::vector<const Document*>& new_side);

// Returns what `kubectl apply` makes of a stored object. A field is removed only if the last apply had it, or the
// manifest sets it to null.
Json Applied(const Json& stored, const Json& manifest);

}  // namespace stateguard
