#include "policies/document/config.h"

#include <map>
#include <mutex>

#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Lines AllAtLine(const Json& value, int line, std::string key) {
  Lines lines{.line = line, .key = std::move(key)};
  for (const auto& [name, member] : Members(value)) lines.children.push_back(AllAtLine(member, line, name));
  for (const Json& item : Items(value)) lines.children.push_back(AllAtLine(item, line, ""));
  return lines;
}

// Packs repeat the same paths many times, so each is parsed once and its copies share the steps.
FieldPath SharedPath(const std::string& text) {
  constexpr size_t kMaxKnown = 10'000;
  static std::mutex mutex;
  static std::map<std::string, FieldPath> known;
  const std::scoped_lock lock(mutex);
  if (known.size() == kMaxKnown) known.clear();
  const auto found = known.find(text);
  return found != known.end() ? found->second : known.emplace(text, FieldPath::Parse(text)).first->second;
}

}  // namespace

void Config::Expect(const Keys& keys) const {
  if (!value_->is_object()) FailExpecting("a map");
  for (const auto& [name, member] : Map()) {
    const auto key = std::ranges::find(keys, name, &Key::name);
    if (key == keys.end()) {
      std::vector<std::string_view> names;
      names.reserve(keys.size());
      for (const Key& known : keys) names.push_back(known.name);
      member.Fail(Concat("unknown key '", name, "'; accepted: ", Join(names, ", ")));
    }
    if (key->choices.empty() || key->type.starts_with('{')) continue;
    for (const Config& item : member.List()) std::ignore = item.Choice(key->choices);
  }
  for (const Key& key : keys) {
    if (key.required && !(*this)[key.name]) Fail(Concat("'", key.name, "' is missing. ", key.doc));
  }
}

Config Config::operator[](std::string_view key) const {
  return {*this, Concat("'", key, "'"), At(*value_, key), value_->is_object() ? lines_->Member(key) : *lines_};
}

std::string Config::String() const {
  if (!value_->is_string()) FailExpecting(value_->is_primitive() && *this ? "text; put it in quotes" : "text");
  return value_->get<std::string>();
}

std::string Config::StringOr(std::string_view fallback) const { return *this ? String() : std::string(fallback); }

bool Config::BoolOr(bool fallback) const {
  if (!*this) return fallback;
  if (!value_->is_boolean()) FailExpecting("true or false");
  return value_->get<bool>();
}

int64_t Config::Integer() const {
  const auto number = stateguard::Integer(*value_);
  if (!number) FailExpecting("a whole number");
  return *number;
}

FieldPath Config::Path() const {
  const std::string text = String();
  try {
    return SharedPath(text);
  } catch (const InputError& error) {
    Fail(error.what());
  }
}

size_t Config::Choice(std::span<const std::string_view> choices, size_t fallback) const {
  if (!*this) return fallback;
  // YAML 1.1 reads an unquoted `off` as false.
  const std::string text = *value_ == false && Contains(choices, "off") ? "off" : ScalarText(*value_);
  const auto found = std::ranges::find(choices, text);
  if (found == choices.end()) Fail(Concat(name_, " cannot be '", text, "'; accepted: ", Join(choices, ", ")));
  return static_cast<size_t>(found - choices.begin());
}

std::vector<Config> Config::List() const {
  if (!*this) return {};
  if (!value_->is_array()) return {*this};
  std::vector<Config> items;
  items.reserve(value_->size());
  for (size_t i = 0; i < value_->size(); ++i)
    items.push_back({*this, "an item of " + name_, (*value_)[i], lines_->Item(i)});
  return items;
}

std::vector<std::string> Config::Strings() const {
  std::vector<std::string> strings;
  for (const Config& item : List()) strings.push_back(item.String());
  return strings;
}

std::vector<std::pair<std::string, Config>> Config::Map() const {
  if (!*this) return {};
  if (!value_->is_object()) FailExpecting("a map");
  std::vector<std::pair<std::string, Config>> members;
  members.reserve(lines_->children.size());
  for (const Lines& member : lines_->children) {
    members.emplace_back(member.key, Config(*this, Concat("'", member.key, "'"), At(*value_, member.key), member));
  }
  return members;
}

std::optional<Version> Config::AsVersion() const {
  if (!*this) return std::nullopt;
  const auto version = ParseVersion(String());
  if (!version) FailExpecting(R"(a version, such as "2.47.1")");
  return version;
}

Document Config::Derive(Json value) const {
  Lines lines = AllAtLine(value, lines_->line, "");
  return {std::move(value), std::move(lines), *file_};
}

std::string Config::Where() const { return Concat(*file_, ":", std::to_string(lines_->line)); }

void Config::Fail(std::string_view cause) const { FailAt(*file_, lines_->line, cause); }

void Config::FailExpecting(std::string_view what) const { Fail(Concat(name_, " must be ", what)); }

}  // namespace stateguard
