#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "policies/document/pairing.h"

namespace stateguard {

// These functions walk a spec of which only the field names are known.

using Words = std::initializer_list<std::string_view>;

bool MentionsAny(std::string_view name, Words words);

// Returns the name of the last field in the path, in lower case.
std::string LastField(const FieldPath& path);

// Returns the words of all fields in the path, in lower case. For example, walStorage gives "wal" and "storage".
std::vector<std::string> WordsOfFields(const FieldPath& path);

// Reports whether the two sides differ at most in how they spell quantities.
bool MeansTheSame(const Pair& pair);
// Pairs the members of two maps, or the entries of two lists. Either side may be absent.
std::vector<Pair> ChildrenOf(const Pair& pair);

// Visits each field that differs, parents before children. `visit` returns whether to descend.
void WalkChanges(const Pair& pair, const std::function<bool(const Pair&)>& visit);

// Reports whether the name of one of a resource's objects contains that key.
bool IsNamedAfter(const FieldPath::Step& step, std::string_view resource, const Json& object);

// Narrows a resource's objects to those whose names contain the keys in `path`. A key that no name contains is ignored.
std::vector<const Json*> NamedAfter(const FieldPath& path, std::string_view resource, std::vector<const Json*> objects);

}  // namespace stateguard
