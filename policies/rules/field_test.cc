#include "policies/rules/field_test.h"

#include <set>

#include "policies/model/fault.h"
#include "policies/rules/lookup.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

class FieldTest {
 public:
  FieldTest(const Config& config, Binder& binder)
      : type_(LoadValueType(config, ValueType::kExact)), all_(config["all"].BoolOr(false)), test_(config, binder) {
    if (config["lookup"]) {
      lookup_ = binder.LookupName(config["lookup"]);
      for (const Config& path : config["path"].List()) paths_.push_back(path.Path());
      if (paths_.empty()) paths_.emplace_back();
      if (config["changed"]) config["changed"].Fail("'changed' does not go with 'lookup'");
    } else {
      paths_ = binder.Paths(config["path"]);
    }
    if (config["in"]) side_ = static_cast<Side>(config["in"].Choice(kSideNames));
    if (config["changed"]) change_ = config["changed"].BoolOr(true) ? Change::kWanted : Change::kUnwanted;
    if (paths_.empty()) config.Fail("a condition needs 'path', 'lookup', 'some', 'none', 'anyOf' or 'allOf'");
    if (change_ == Change::kAny && test_.empty())
      config.Fail("a condition needs a test, such as 'equals', 'present' or 'changed'");
  }

  Condition::Outcome operator()(const Context& context, Side side, Condition::Skipped skipped) const {
    side = side_.value_or(side);
    if (!lookup_.empty()) return OfLookup(context, side, skipped);
    if (change_ != Change::kAny && !HasWantedChange(context)) return {};
    const auto decides = [&](const FieldPath& path) {
      if (const auto found = FindInIndex(path, context, side)) return *found;
      return Decisive(path, context.Base(path, side), context, side) != nullptr;
    };
    return {TruthOf(test_.empty() || std::ranges::any_of(paths_, decides) != all_)};
  }

  [[nodiscard]] bool reads_entry() const {
    return !lookup_.empty() || test_.reads_entry() || !std::ranges::all_of(paths_, &FieldPath::rooted);
  }
  [[nodiscard]] bool reads_outer() const { return test_.reads_outer(); }

 private:
  enum class Change : uint8_t { kAny, kWanted, kUnwanted };

  [[nodiscard]] bool Differs(const Pair& pair) const {
    if (test_.extracts()) return !Equal(type_, test_.Subject(*pair.old_value), test_.Subject(*pair.new_value));
    return !Equal(type_, *pair.old_value, *pair.new_value);
  }

  // An entry that the edit adds or removes is neither changed nor unchanged.
  [[nodiscard]] bool HasWantedChange(const Context& context) const {
    const auto differs = [&](const Pair& pair) { return Differs(pair); };
    const bool some_differ = std::ranges::any_of(
        paths_, [&](const FieldPath& path) { return std::ranges::any_of(Changes(context.Base(path), path), differs); });
    if (change_ == Change::kUnwanted) return !some_differ;
    if (!some_differ || !all_) return some_differ;
    return std::ranges::all_of(paths_, [&](const FieldPath& path) {
      return std::ranges::all_of(Expand(context.Base(path), path),
                                 [&](const Pair& pair) { return !pair.OnBothSides() || Differs(pair); });
    });
  }

  // Packs often ask, for each entry, whether a list of the whole object has its name. Returns nothing for any other
  // test.
  [[nodiscard]] std::optional<bool> FindInIndex(const FieldPath& path, const Context& context, Side side) const {
    if (all_ || !path.rooted() || !path.HasWildcard() || test_.exact_match() == nullptr) return std::nullopt;
    const std::vector<Json> wanted = test_.exact_match()->Values(context, side);
    if (wanted.size() != 1 || !(wanted.front().is_string() || wanted.front().is_null())) return std::nullopt;
    const auto names = context.Once(&path, side, [&] {
      std::set<std::string_view> found;
      for (const Json* value : path.GetAll(context.Base(path, side))) {
        if (value->is_string()) found.insert(Text(*value));
      }
      return found;
    });
    return wanted.front().is_string() && names->contains(Text(wanted.front()));
  }

  // Returns the first value that fails if `all` is set, and otherwise the first that passes. An absent field is tested
  // once, as null.
  [[nodiscard]] const Json* Decisive(const FieldPath& path, const Json& base, const Context& context, Side side) const {
    std::vector<const Json*> values = path.GetAll(base);
    if (values.empty()) values.push_back(&Null());
    const auto found = std::ranges::find_if(
        values, [&](const Json* value) { return (test_.Passes(*value, context, side) == Truth::kTrue) != all_; });
    return found == values.end() ? nullptr : *found;
  }

  [[nodiscard]] Condition::Outcome OfLookup(const Context& context, Side side, Condition::Skipped skipped) const {
    const LookupResult result = Look(context, lookup_);
    if (!HasAnswered(result, skipped)) return {Truth::kUnknown};
    if (!result.found()) {
      const bool asks_for_object = paths_.front().steps().empty();
      return {TruthOf(asks_for_object && test_.Passes(Null(), context, side) == Truth::kTrue),
              Concat("There is no ", result.kind, " named ", result.name, ".")};
    }
    for (const Json* object : result.objects) {
      for (const FieldPath& path : paths_) {
        const Json* value = Decisive(path, *object, context, side);
        if (value == nullptr) continue;
        const std::string fact =
            path.steps().empty() ? " exists." : Concat(" has ", path.ToString(), ": ", Show(*value), ".");
        return {TruthOf(!all_), Concat(result.kind, " ", NameOf(*object), fact)};
      }
    }
    return {TruthOf(all_)};
  }

  std::string lookup_;
  std::vector<FieldPath> paths_;
  std::optional<Side> side_;
  Change change_ = Change::kAny;
  ValueType type_;
  bool all_;
  Predicate test_;
};

std::string DescribeFieldTest(const Config& config) {
  const std::string lookup = config["lookup"].StringOr("");
  if (!config["path"])
    return Concat("the lookup '", lookup, "' finds ", config["present"].BoolOr(true) ? "something" : "nothing");
  const bool all = config["all"].BoolOr(false);
  std::vector<std::string> tests = DescribeTests(config);
  if (config["changed"]) tests.insert(tests.begin(), config["changed"].BoolOr(true) ? "changes" : "does not change");
  return Concat(config["extract"] ? Concat("the part /", config["extract"].String(), "/ of ") : "", all ? "every " : "",
                config["in"] ? Concat(all ? "" : "the ", config["in"].String(), " ") : "",
                Join(config["path"].Strings(), all ? ", " : " or "),
                lookup.empty() ? "" : Concat(" of the lookup '", lookup, "'"), " ", Join(tests, " and "));
}

}  // namespace

bool HasAnswered(const Reading& reading, Condition::Skipped skipped) {
  return reading.found() || reading.absent() ||
         (!reading.unavailable() && skipped == Condition::Skipped::kFindsNothing);
}

const Keys& FieldTestKeys() {
  static const Keys kKeys = WithPredicateKeys({
      {"path", "string[]", "The field to test. With several, or with a wildcard, one value that passes is enough."},
      {"in",
       "string",
       "The side to read. By default the new one, or the old one of what is removed.",
       false,
       {"old", "new"}},
      {"lookup", "string", "Test what this lookup finds. Without `path`, `present` asks whether it finds anything."},
      {"all", "boolean", "Every value must pass, and not just one. With `changed: true`, every value must change."},
      {"changed", "boolean", "Whether the edit changes the field. An entry that it adds or removes does not count."},
  });
  return kKeys;
}

Condition LoadFieldTest(const Config& config, Binder& binder) {
  config.Expect(FieldTestKeys());
  const FieldTest test(config, binder);
  return {test, static_cast<bool>(config["lookup"]), DescribeFieldTest(config), test.reads_entry(), test.reads_outer()};
}

}  // namespace stateguard
