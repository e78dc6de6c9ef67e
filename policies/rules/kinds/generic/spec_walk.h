#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "policies/document/pairing.h"

namespace stateguard {

// Ways through a spec of which nothing is known but the names of its fields.

using Words = std::initializer_list<std::string_view>;

bool MentionsAny(std::string_view name, Words words);

// The last field on the way to a place, in lower case.
std::string LastField(const FieldPath& path);

// The words of all fields on the way, in lower case: "wal" and "storage" for walStorage.
std::vector<std::string> WordsOfFields(const FieldPath& path);

// Whether the sides differ at most in how they spell quantities.
bool MeansTheSame(const Pair& pair);
// The members of two maps, or the entries of two lists. Either side may be absent.
std::vector<Pair> ChildrenOf(const Pair& pair);

// Visits each place that differs, before what lies in it. `visit` says whether to look inside.
void WalkChanges(const Pair& pair, const std::function<bool(const Pair&)>& visit);

// Of a resource's objects, those whose names have the keys that lead to a place, as far as any has them.
std::vector<const Json*> NamedAfter(const FieldPath& path, std::string_view resource, std::vector<const Json*> objects);

}  // namespace stateguard
