#include "policies/document/json.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "policies/document/json_writer.h"
#include "policies/values/text.h"
#include "policies/values/work_meter.h"

namespace stateguard {
namespace {

// A long double holds every 64-bit integer exactly on x86-64 and AArch64.
using Wide = long double;  // NOLINT(google-runtime-float)

Wide Widened(const Json& number) {
  if (number.is_number_unsigned()) return static_cast<Wide>(number.get<uint64_t>());
  if (number.is_number_integer()) return static_cast<Wide>(number.get<int64_t>());
  return number.get<double>();
}

bool NestsTooDeep(std::string_view text) {
  size_t depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (c == '\\') ++i;
    } else if (c == '[' || c == '{') {
      if (++depth > kMaxDepth) return true;
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
  return false;
}

}  // namespace

const Json& Null() {
  static const Json kNull;
  return kNull;
}

const Json& At(const Json& object, std::string_view key) {
  const auto& members = Members(object);
  const auto found = members.find(key);
  return found == members.end() ? Null() : found->second;
}

std::string_view Text(const Json& value) {
  const auto* text = value.get_ptr<const Json::string_t*>();
  return text != nullptr ? std::string_view(*text) : std::string_view();
}

std::optional<int64_t> Integer(const Json& value) {
  if (!value.is_number()) return std::nullopt;
  const Wide number = Widened(value);
  using Limits = std::numeric_limits<int64_t>;
  if (number != std::floor(number) || number < Limits::min() || number > Limits::max()) return std::nullopt;
  return static_cast<int64_t>(number);
}

int64_t AsCount(const Json& value, int64_t fallback) {
  return std::clamp<int64_t>(Integer(value).value_or(fallback), 0, INT32_MAX);
}

const Json::array_t& Items(const Json& value) {
  static const Json::array_t kNone;
  const auto* items = value.get_ptr<const Json::array_t*>();
  return items != nullptr ? *items : kNone;
}

const Json::object_t& Members(const Json& value) {
  WorkMeter::Step();
  static const Json::object_t kNone;
  const auto* members = value.get_ptr<const Json::object_t*>();
  return members != nullptr ? *members : kNone;
}

std::string ScalarText(const Json& value) {
  if (const auto whole = Integer(value)) return std::to_string(*whole);
  if (value.is_number() || value.is_boolean()) return Dump(value);
  return std::string(Text(value));
}

bool IsEmpty(const Json& value) { return value.empty(); }

bool Same(const Json& a, const Json& b) {
  WorkMeter::Step();
  if (a.is_number() && b.is_number()) return Widened(a) == Widened(b);
  if (a.type() != b.type()) return false;
  if (a.is_array()) return std::ranges::equal(Items(a), Items(b), Same);
  if (a.is_object()) {
    return std::ranges::equal(Members(a), Members(b), [](const auto& x, const auto& y) {
      return x.first == y.first && Same(x.second, y.second);
    });
  }
  return a == b;
}

std::string Dump(const Json& value, int indent) {
  if (indent >= 0) return value.dump(indent, ' ', false, Json::error_handler_t::replace);
  std::string text;
  AppendJson(value, text);
  return text;
}

std::optional<Json> ParseJson(std::string_view text) {
  if (NestsTooDeep(text)) return std::nullopt;
  Json value = Json::parse(text, nullptr, false);
  if (value.is_discarded()) return std::nullopt;
  return std::make_optional(std::move(value));
}

std::string_view VersionOfKind(const Json& object) {
  const auto api_version = Text(At(object, "apiVersion"));
  return api_version.substr(api_version.find('/') + 1);
}

std::string_view ApiGroupOf(const Json& object) {
  const auto api_version = Text(At(object, "apiVersion"));
  const size_t slash = api_version.find('/');
  return slash == std::string_view::npos ? std::string_view() : api_version.substr(0, slash);
}

const Json& ControllerOf(const Json& object) {
  for (const Json& owner : OwnersOf(object)) {
    if (At(owner, "controller") == true) return owner;
  }
  return Null();
}

Json ReferenceTo(const Json& object) {
  // An initializer list would be slower, because it first builds each pair as an array.
  Json::object_t reference;
  reference.emplace("apiVersion", Text(At(object, "apiVersion")));
  reference.emplace("kind", Text(At(object, "kind")));
  reference.emplace("namespace", NamespaceOf(object));
  reference.emplace("name", NameOf(object));
  return reference;
}

std::string KindAndName(const Json& object) {
  constexpr size_t kMaxBytes = 320;
  return OneLine(Concat(Text(At(object, "kind")), " ", NameOf(object)), kMaxBytes);
}

bool IsCustomGroup(std::string_view group) { return Contains(group, '.') && !group.ends_with(".k8s.io"); }

}  // namespace stateguard
