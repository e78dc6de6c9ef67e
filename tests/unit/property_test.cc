#include <random>

#include "certs/openssl.h"
#include "policies/admit/decide.h"
#include "policies/admit/message.h"
#include "policies/cases/case_runner.h"
#include "policies/scan/scan.h"
#include "policies/values/quantity.h"
#include "server/webhook/review_reader.h"
#include "server/webhook/review_writer.h"
#include "tests/fuzz/targets.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

bool IsUpdate(const Case& test) { return test.edit.operation == Operation::kUpdate && test.edit.subresource.empty(); }

void ForEachPlace(const Json& value, const FieldPath& path,
                  const std::function<void(const FieldPath&, const Json&)>& visit) {
  if (!path.steps().empty()) visit(path, value);
  for (const auto& [name, member] : Members(value)) ForEachPlace(member, path.Field(name), visit);
  for (size_t i = 0; i < Items(value).size(); ++i)
    ForEachPlace(value[i], path.Then({.kind = FieldPath::Step::Kind::kIndex, .index = i}), visit);
}

std::string Outcome(const Catalog& catalog, const Case& test, const Edit& edit) {
  ObjectStore cluster = test.MakeCluster();
  const Decision decision = DecideWhole(catalog, edit, cluster);
  std::vector<std::string> policies = PoliciesOf(decision);
  std::ranges::sort(policies);
  return Concat(NameOf(decision.verdict), " ", Join(policies, ","));
}

// Stamps on stored objects are digests of this text.
TEST(Property, JsonIsWrittenAsTheLibraryWritesIt) {
  std::vector<Json> values = {Json::array(), Json::object(),
                              Json::array({",", Json::array(), nullptr, -1, 1e30, false})};
  for (int byte = 0; byte < 256; ++byte) {
    const std::string text = Concat("a\"\\\n", static_cast<char>(byte), byte % 2 == 0 ? "\u00e9," : ",");
    values.push_back({{text, text}});
  }
  for (const Case& test : BuiltInCases()) values.push_back(test.edit.latest());
  for (const Json& value : values) ASSERT_EQ(Dump(value), value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

TEST(Property, AnUnchangedSpecHasNoFinding) {
  const Catalog catalog = CatalogWith("{defaultMode: strict, operatorVersions: {cratedb: 2.47.1}}");
  for (const Case& test : BuiltInCases()) {
    // That operator copies the labels into its volumeClaimTemplate.
    if (!test.edit.subresource.empty() || test.policy == "ot-redis/recreate-drops-claims") continue;
    // The label keeps the engine from taking its short cut.
    const Json& object = test.edit.latest();
    EXPECT_EQ(Outcome(catalog, test, EditBetween(object, With(object, "metadata.labels.touched", "yes"))), "allow ")
        << test.where;
  }
}

TEST(Property, ReorderingAKeyedListChangesNoVerdict) {
  const Catalog catalog = CatalogWith("{}");
  std::mt19937 random(3);
  size_t shuffled = 0;
  for (const Case& test : BuiltInCases()) {
    for (const char* text :
         {"spec.nodePools", "spec.storage.volumes", "spec.roles", "spec.configuration.clusters",
          "spec.templates.volumeClaimTemplates", "spec.statefulSet.spec.volumeClaimTemplates", "spec.nodeSets"}) {
      Json::array_t list = Items(FieldPath::Parse(text).Get(test.edit.new_object));
      if (!IsUpdate(test) || list.size() < 2 || test.policy == "opensearch/migrated") continue;
      std::ranges::shuffle(list, random);
      Edit edit = test.edit;
      edit.new_object = With(edit.new_object, text, list);
      EXPECT_EQ(Outcome(catalog, test, edit), Outcome(catalog, test, test.edit)) << test.where;
      ++shuffled;
    }
  }
  EXPECT_GT(shuffled, 50);
}

TEST(Property, RespellingAQuantityChangesNoVerdict) {
  const Catalog catalog = CatalogWith("{}");
  std::mt19937 random(4);
  size_t respelled = 0;
  for (const Case& test : BuiltInCases()) {
    // CrateDB's operator compares text, and a cluster that has moved groups must not be edited at all.
    if (!IsUpdate(test) || test.policy.starts_with("cratedb/") || test.policy == "opensearch/migrated") continue;
    // Stackable's operators cannot read a memory limit in plain bytes.
    if (MatchesGlob("stackable*/memory-unit", test.policy)) continue;
    // These ask whether anything at all changes in a part of the spec that holds a size.
    if (MatchesGlob("*/busy", test.policy) || MatchesGlob("*/repo-layout", test.policy) ||
        test.policy == "ot-redis/recreate-drops-claims")
      continue;
    Edit edit = test.edit;
    ForEachPlace(test.edit.new_object, {}, [&](const FieldPath& path, const Json& value) {
      const auto text = Text(value);
      const auto count = text.ends_with("Gi") ? ParseInteger(text.substr(0, text.size() - 2)) : std::nullopt;
      if (!count) return;
      path.Set(edit.new_object, random() % 2 == 0 ? std::to_string(*count << 10) + "Mi" : std::to_string(*count << 30));
      ++respelled;
    });
    EXPECT_EQ(Outcome(catalog, test, edit), Outcome(catalog, test, test.edit)) << test.where;
  }
  EXPECT_GT(respelled, 200);
}

TEST(Property, APatchAppliesToTheWholeObjectAndIsIdempotent) {
  const Catalog catalog = CatalogWith("repair: true");
  ModeMemory modes;
  size_t patches = 0;
  for (const Case& test : BuiltInCases()) {
    if (test.edit.operation == Operation::kScan) continue;
    ObjectStore cluster = test.MakeCluster();
    const auto patch_for = [&](const Edit& edit) {
      const Review review = ReadReview(Dump(ReviewOf(edit)), catalog);
      if (!review.changes_something) return std::string();
      const Json answer =
          Json::parse(WriteReview(review, Decide(catalog, review.edit, Phase::kMutate, cluster, modes)));
      return FromBase64(Text(At(answer, "response", "patch")));
    };
    const std::string patch = patch_for(test.edit);
    if (patch.empty()) continue;
    ++patches;
    Edit patched = test.edit;
    patched.new_object = patched.new_object.patch(Json::parse(patch));
    EXPECT_TRUE(test.patched.is_null() || Same(patched.new_object, test.patched)) << test.where;
    EXPECT_EQ(patch_for(patched), "") << test.where;
  }
  EXPECT_GT(patches, 5);
}

// What a review is parsed for has to be all that the policies read.
TEST(Property, AReviewGetsTheAnswerOfItsWholeObjects) {
  const Catalog catalog = CatalogWith("{}");
  for (const Case& test : BuiltInCases()) {
    if (test.edit.operation == Operation::kScan) continue;
    Review review = ReadReview(Dump(ReviewOf(test.edit)), catalog);
    review.edit.time = test.edit.time;
    ObjectStore cluster = test.MakeCluster();
    EXPECT_EQ(DenialMessage(review.changes_something ? DecideWhole(catalog, review.edit, cluster) : Decision()),
              DenialMessage(DecideWhole(catalog, test.edit, cluster)))
        << test.where;
  }
}

// `serve` passes over an update that changes no guarded field, and `check` has no such short cut.
TEST(Property, ServeAndCheckGiveOneVerdict) {
  const Packs packs = LoadPacks({AcmePackWith(R"(policies:
  - {id: acme/old, rule: allowed-values, path: spec.a, atMost: 1, evenIfOld: true, harm: h, remedy: r}
  - {id: acme/new, rule: allowed-values, path: spec.b, atMost: 1, when: {path: spec.c, equals: 2}, harm: h, remedy: r}
)")});
  const Catalog catalog = CatalogWith("{}", packs);
  std::vector<Json> objects = {AcmeObject("{a: 2}"), AcmeObject("{a: 1, b: 2}")};
  for (const Case& test : BuiltInCases()) {
    if (IsUpdate(test)) objects.push_back(test.edit.new_object);
  }
  const std::vector<std::string> places = {"spec.b",
                                           "spec.c",
                                           "spec.unguarded",
                                           "metadata.labels.a",
                                           "status.a",
                                           "other",
                                           "metadata.annotations.a",
                                           "metadata.resourceVersion",
                                           Concat("metadata.annotations[\"", kLastApplied, "\"]")};
  std::mt19937 random(8);
  size_t denials = 0;
  for (size_t i = 0; i < 1500; ++i) {
    const Json& stored = objects[i % 3 == 0 ? random() % 2 : random() % objects.size()];
    const Edit edit = EditBetween(stored, With(stored, places[random() % places.size()], random() % 3));
    const Review review = ReadReview(Dump(ReviewOf(edit)), catalog);
    NoCluster none;
    const Verdict checked = DecideWhole(catalog, edit, none).verdict;
    ASSERT_EQ(review.changes_something ? DecideWhole(catalog, review.edit, none).verdict : Verdict::kAllow, checked)
        << edit.new_object;
    denials += static_cast<size_t>(checked == Verdict::kDeny);
  }
  EXPECT_GT(denials, 50);
}

// Only a smaller disk is denied whatever the cluster would have said.
TEST(Property, AFailedLookupTurnsNoPassingEditIntoADenial) {
  const Catalog catalog = CatalogWith("{}");
  for (const Case& test : BuiltInCases()) {
    if (test.edit.operation == Operation::kScan || Outcome(catalog, test, test.edit).starts_with("deny")) continue;
    for (const ResourceType* type : {&ClaimType(), &StatefulSetType(), &StorageClassType()}) {
      ObjectStore cluster = test.MakeCluster();
      cluster.Withhold(*type, {.status = Reading::Status::kUnavailable, .error = "down"});
      for (const Ruling& ruling : DecideWhole(catalog, test.edit, cluster).rulings)
        EXPECT_TRUE(!ruling.denies() || ruling.finding->policy.ends_with("-shrink"))
            << test.where << " " << Headline(ruling);
    }
  }
}

Json RandomJson(std::mt19937& random, int depth) {
  const std::array<Json, 12> scalars = {nullptr,  true, "", "a\"\\\n<é\U0001F600", -1, INT64_MIN, UINT64_MAX, 0.1,
                                        -2.5e300, 1e20, 0,  std::string(1, '\0')};
  if (depth == 0 || random() % 3 == 0) return scalars.at(random() % scalars.size());
  Json container = random() % 2 == 0 ? Json::array() : Json::object();
  for (size_t count = random() % 5; count > 0; --count) {
    Json& child =
        container.is_array() ? container.emplace_back() : container[ScalarText(scalars.at(random() % scalars.size()))];
    child = RandomJson(random, depth - 1);
  }
  return container;
}

TEST(Property, TheFastReaderAgreesWithNlohmann) {
  const Catalog catalog = CatalogWith("{}");
  std::mt19937 random(5);
  std::vector<std::string> bodies;
  for (const auto& file : ListDocumentFiles(STATEGUARD_TESTS_DIR "/reviews")) bodies.push_back(ReadFile(file));
  for (int i = 0; i < 500; ++i) {
    const Json object = With(BuiltInCase("generic/storage-class", "another StorageClass").edit.new_object, "spec",
                             RandomJson(random, 5));
    bodies.push_back(ReviewOf(EditBetween(nullptr, object)).dump((i % 3) - 1, ' ', i % 2 == 0));
  }
  for (const std::string& body : bodies) {
    const Review review = ReadReview(body, catalog);
    const Json sent = Json::parse(body)["request"]["object"];
    if (!review.changes_something) continue;
    const Reads& reads = review.guarded->reads(false);
    const Json& read = review.edit.new_object;
    EXPECT_TRUE(review.edit.subresource.empty() ? Same(read, reads.Of(review.edit.operation).Apply(sent)) ||
                                                      Same(read, reads.update_without_engines.Apply(sent))
                                                : Same(read, sent))
        << body;
  }
}

TEST(Property, TheFastReaderPassesOverOnlyWhatIsUnchanged) {
  const Catalog catalog = CatalogWith("{}");
  const Json& object = BuiltInCase("generic/storage-class", "another StorageClass").edit.new_object;
  std::mt19937 random(7);
  for (int i = 0; i < 3000; ++i) {
    const Json before = With(object, "spec", RandomJson(random, 2));
    const Json after = i % 3 == 0 ? before : With(object, "spec", RandomJson(random, 2));
    EXPECT_EQ(ReadReview(Dump(ReviewOf(EditBetween(before, after))), catalog).changes_something,
              Dump(before) != Dump(after))
        << before << after;
  }
}

// The mutating phase sees an object before its schema is checked.
TEST(Property, AnyFieldOfAnyTypeGetsAWellFormedAnswer) {
  const Catalog catalog = CatalogWith("{repair: true, holdRestarts: true, operatorVersions: {cratedb: 2.47.1}}");
  const std::vector<Json> others = {-7, "x", Yaml("[[1], {}]"), Yaml("{a: [1]}"), true, 1e300};
  std::mt19937 random(6);
  size_t answers = 0;
  std::map<std::string, size_t> cases_by_policy;
  for (const Case& test : BuiltInCases()) {
    // The cases of one policy differ little, and all of them would take minutes under a sanitizer.
    if (++cases_by_policy[test.policy] > 1) continue;
    ObjectStore cluster = test.MakeCluster();
    const auto answer = [&](const Edit& edit) {
      const Decision decision = edit.operation == Operation::kScan
                                    ? ScanObject(catalog, edit.new_object, cluster, edit.time)
                                    : DecideWhole(catalog, edit, cluster);
      const Json written = Json::parse(WriteReview({"1", edit}, decision));
      ASSERT_TRUE(At(written, "response", "allowed").is_boolean()) << test.where;
      ++answers;
    };
    ForEachPlace(test.edit.latest(), {}, [&](const FieldPath& path, const Json& value) {
      // The cases of one pack share most of their fields.
      if (random() % 6 != 0) return;
      const Json* other = &others[random() % others.size()];
      while (other->type() == value.type()) other = &others[random() % others.size()];
      Edit edit = test.edit;
      // Now and then the stored object is the odd one.
      Json& object = edit.new_object.is_null() || (random() % 4 == 0 && !path.Get(edit.old_object).is_null())
                         ? edit.old_object
                         : edit.new_object;
      path.Set(object, *other);
      answer(edit);
      const_cast<Json&>(path.Get(object)) = nullptr;
      answer(edit);
      path.Set(object, *other);
      path.Set(object, nullptr);
      answer(edit);
    });
  }
  EXPECT_GT(answers, 10'000);
}

TEST(Fuzz, KeptInputsReplay) {
  for (const auto& [name, target] : FuzzTargets()) {
    size_t inputs = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(std::filesystem::path(STATEGUARD_TESTS_DIR "/fuzz/inputs") / name)) {
      EXPECT_NO_THROW(target(ReadFile(file.path()))) << file.path();
      ++inputs;
    }
    EXPECT_GT(inputs, 0) << name;
  }
}

}  // namespace

}  // namespace stateguard
