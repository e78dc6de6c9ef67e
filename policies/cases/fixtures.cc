#include "policies/cases/fixtures.h"

#include <map>

#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// Returns the NAME of "$NAME", or else "". A path that starts with "$." is not a fixture.
std::string_view FixtureNameIn(std::string_view text) {
  const auto is_of_name = [](unsigned char c) { return std::isalnum(c) != 0; };
  return text.starts_with('$') && std::ranges::all_of(text.substr(1), is_of_name) ? text.substr(1) : "";
}

size_t NodesIn(const Lines& lines) {
  size_t count = 1;
  for (const Lines& child : lines.children) count += NodesIn(child);
  return count;
}

class FixtureExpander {
 public:
  void Define(const std::string& name, const Config& value) {
    if (FixtureNameIn("$" + name).empty()) value.Fail("the name of a fixture has only letters and digits");
    Document expanded = Expand(value);
    fixtures_.emplace(name, std::move(expanded));
  }

  Document Expand(const Config& config) {
    if (const Document* fixture = Find(Text(config.value()), config)) return *fixture;
    if (const auto text = Text(config.value()); text.starts_with('$') && !FixtureNameIn(text.substr(1)).empty())
      return config.Derive(text.substr(1));
    Document result = config.Derive(config.value().is_structured() ? Json(config.value().type()) : config.value());
    if (config.value().is_array()) {
      for (const Config& item : config.List()) {
        Document expanded = Expand(item);
        result.value.push_back(std::move(expanded.value));
        result.lines.children.push_back(std::move(expanded.lines));
      }
    }
    if (!config.value().is_object()) return result;
    for (const auto& [key, member] : config.Map()) {
      const Document* fixture = Find(key, member);
      Document expanded = Expand(member);
      if (fixture != nullptr && !fixture->value.is_string()) {
        if (config.value().size() > 1) member.Fail(Concat(key, " is no path, so it must be the only key of its map"));
        return config.Derive(WithChanges(fixture->value, Config(expanded)));
      }
      expanded.lines.key = fixture != nullptr ? Text(fixture->value) : key;
      if (result.value.contains(expanded.lines.key)) member.Fail(Concat(expanded.lines.key, " is set twice"));
      result.value[expanded.lines.key] = std::move(expanded.value);
      result.lines.children.push_back(std::move(expanded.lines));
    }
    return result;
  }

 private:
  const Document* Find(std::string_view text, const Config& at) {
    const std::string_view name = FixtureNameIn(text);
    if (name.empty()) return nullptr;
    const auto found = fixtures_.find(name);
    if (found == fixtures_.end()) at.Fail(Concat("no fixture named '", name, "' stands above this line"));
    nodes_ += NodesIn(found->second.lines);
    if (nodes_ > kMaxNodes) at.Fail("the fixtures add more than 1,000,000 values");
    return &found->second;
  }

  std::map<std::string, Document, std::less<>> fixtures_;
  size_t nodes_ = 0;
};

}  // namespace

Document WithFixtures(const Document& cases) {
  const Config file(cases);
  if (!file["fixtures"]) return cases;
  FixtureExpander expander;
  for (const auto& [name, value] : file["fixtures"].Map()) expander.Define(name, value);
  return expander.Expand(file);
}

Json WithChanges(Json object, const Config& changes) {
  if (changes.value().is_array()) {
    for (const Config& item : changes.List()) object = WithChanges(std::move(object), item);
    return object;
  }
  for (const auto& [text, value] : changes.Map()) {
    bool done = false;
    try {
      const FieldPath path = FieldPath::Parse(text);
      done = !path.HasWildcard() && path.Set(object, value.value());
    } catch (const InputError& error) {
      value.Fail(error.what());
    }
    if (!done)
      value.Fail(Concat("cannot set ", text, ": it must name one place, with maps and lists where it expects them"));
  }
  return object;
}

}  // namespace stateguard
